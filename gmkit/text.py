"""Words and numbers as people type them, and as gmkit shows them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from gmkit.errors import InputError

_DASHES = str.maketrans(dict.fromkeys("−–—‐‑", "-"))
_MOST_DIGITS = 12
_WHOLE = re.compile(rf"([+-]?)\s*([0-9]{{1,3}}(?:,[0-9]{{3}}){{1,3}}|[0-9]{{1,{_MOST_DIGITS}}})(?:\.0+)?")
_YES, _NO = ("yes", "y", "true", "on", "1"), ("no", "n", "false", "off", "0")
_SLUG_PART = re.compile(r"(?:(?<![^\s(])[+-](?=\d))?[^\W_]+")


def plain(text: str) -> str:
    """The text with ordinary hyphens, digits and single spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_DASHES)
    return " ".join(text.split())


@lru_cache(maxsize=8192)
def slug(text: str) -> str:
    """A name without its case, accents and punctuation: "Heavy Pistol" is `heavy-pistol`. A number keeps its sign."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", plain(text)) if not unicodedata.combining(c))
    return "-".join(_SLUG_PART.findall(text.casefold()))


@lru_cache(maxsize=1024)
def whole_number(text: str) -> int | None:
    """The value of "3", "+3", "−3" or "1,500"; None for any other text."""
    if text.isdigit() and text.isascii() and len(text) <= _MOST_DIGITS:
        return int(text)
    found = _WHOLE.fullmatch(text.strip() if text.isascii() else plain(text))
    return int(found[1] + found[2].replace(",", "")) if found else None


def truth(typed: object) -> bool | None:
    """True for yes, y, true, on or 1, and False for their opposites, in any case; None for anything else."""
    word = str(typed).strip().lower()
    return word in _YES if word in _YES + _NO else None


def read_yes_or_no(typed: object) -> bool:
    answer = truth(typed)
    if answer is None:
        raise InputError(f"'{typed}' is neither yes nor no.")
    return answer


def yes_or_no(answer: object) -> str:
    return "yes" if answer else "no"


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"


def counted(number: int, one: str, many: str = "") -> str:
    """ "1 hit", "3 hits"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def pick(typed: str, names: Iterable[str], what: str) -> str:
    """The one name that `typed` spells, or else is the start of words in. It never guesses between two."""
    options = list(dict.fromkeys(names))
    if typed in options:
        return typed
    wanted = slug(typed)
    found = [name for name in options if slug(name).replace("-", "") == wanted.replace("-", "")] if wanted else []
    if not found and wanted:
        words = wanted.split("-")
        found = [name for name in options if set(words) <= set(slug(name).split("-"))] or [
            name for name in options if all(f"-{word}" in f"-{slug(name)}" for word in words)
        ]
    if len(found) == 1:
        return found[0]
    if found:
        raise InputError(f"{what}: '{typed}' could be {_listed(found)}.")
    raise InputError(f"{what}: there is no '{typed}'." + (f" Choose {_listed(options)}." if options else ""))


def _listed(names: list[str], most: int = 40) -> str:
    joiner = "; " if any("," in name for name in names) else ", "
    if len(names) > most:
        return f"{joiner.join(names[:most])} or {len(names) - most} more"
    return f"{joiner.join(names[:-1])} or {names[-1]}" if len(names) > 1 else names[0]
