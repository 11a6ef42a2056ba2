"""Brings the forms of a word together, so that "Armours" finds "armor" and "buy" finds "buying"."""

import re
from functools import lru_cache

from gmkit.text import plain, slug

FILLER = frozenset({"a", "an", "and", "at", "by", "do", "for", "how", "i", "in", "is", "of", "on", "or", "the", "to"})
FILLER |= {"what", "with", "chart", "tabl"}
SLANG = {
    "dmg": "damage",
    "init": "initiative",
    "ini": "initiative",
    "mod": "modifier",
    "crit": "critical",
    "ammo": "ammunition",
    "ammunition": "ammo",
    "nad": "grenade",
    "frag": "fragmentation",
    "gun": "firearm weapon",
    "dist": "range",
    "distanc": "range",
    "vis": "visibility",
    "soak": "resist",
    "botch": "glitch fumble",
    "hth": "melee",
    "regen": "healing",
    "thresh": "threshold",
    "pric": "cost",
    "mook": "npc",
}
"""What tables of any game say, by its stem. A game's own slang is in its entries' aliases."""

_WORD = re.compile(r"[^\W_]+")
_SPELLINGS = [
    (re.compile(pattern), american)
    for pattern, american in (
        (r"(?<=\w{3})our(?=$|s$|ed$|er|ing$|y$)", "or"),
        (r"(?<=\w{3})is(?=e$|es$|ed$|er|ing$|ation)", "iz"),
        (r"(?<=\w{2})([tb])re(?=s?$)", r"\1er"),
        (r"(?<=[de][ef][fe])nce", "nse"),
        (r"^aluminium", "aluminum"),
        (r"^grey", "gray"),
        (r"^tyre", "tire"),
    )
]
_ENDINGS = (("ies", "y"), ("ves", "f"), ("ing", ""), ("ed", ""), ("es", ""), ("s", ""), ("e", ""))


@lru_cache(maxsize=50_000)
def stems(text: str) -> tuple[str, ...]:
    return tuple(map(_stem, _WORD.findall((text if text.isascii() else plain(text)).lower())))


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    word = word if word.isascii() else slug(word)
    if len(word) < 4:
        return word
    if "our" in word or "is" in word or "re" in word or "nce" in word or "ium" in word:
        for pattern, american in _SPELLINGS:
            word = pattern.sub(american, word)
    for ending, replacement in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= 3 and not word.endswith("ss"):
            word = word.removesuffix(ending) + replacement
            break
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] and word[-1] in "dgmnpt" else word
