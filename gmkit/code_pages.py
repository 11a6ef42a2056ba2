"""Which of the old one-byte encodings a text is in: the one in which its accented words look like words."""

import re

TITLES = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp1250": "Windows-1250"}
_ALPHABETS = (
    "àâæçéèêëîïôœùûü",  # French
    "äöüßé",  # German
    "áéíóúüñ",  # Spanish
    "áâãàçéêíóôõú",  # Portuguese
    "àèéìòù",  # Italian
    "åäöæøé",  # Scandinavian
    "áðéíóúýþæö",  # Icelandic
    "ąćęłńóśźż",  # Polish
    "áäčďéěíĺľňóôŕřšťúůýž",  # Czech and Slovak
    "áéíóöőúüű",  # Hungarian
    "ăâîşţ",  # Romanian
    "čćđšž",  # Croatian
)
_SIGNS = frozenset("“”‘’„–—…•×÷°¥€£§½¼¾«»\xa0")
_SAMPLE = 200_000


def likeliest(data: bytes) -> str:
    """Windows-1252 unless another reads better."""
    return min(TITLES, key=lambda encoding: _oddness(data[:_SAMPLE].decode(encoding, "replace")))


def _oddness(text: str) -> int:
    oddness = 0
    for word in re.findall(r"[A-Za-z]*[^\0-\x7f][A-Za-z\x80-\uffff]*", text):
        accented = {letter.lower() for letter in word if letter.isalpha() and not letter.isascii()}
        oddness += not any(accented <= set(alphabet) for alphabet in _ALPHABETS)
        for at, letter in enumerate(word):
            before, after = word[max(0, at - 1) : at], word[at + 1 : at + 2]
            if letter.isascii():
                continue
            if letter.isalpha():
                oddness += 2 * (letter.isupper() and before.islower())
                oddness += letter.islower() and after.isupper()
            elif letter not in _SIGNS:
                oddness += 2
            elif after.isalpha() and letter not in "’–—\xa0":
                oddness += before.isalpha() or letter not in "“‘„«"
    return oddness
