"""How common a word is in everyday English. It tells a real word from a typo, and a topic from small talk."""

import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from gmkit.reference.wording import american


@lru_cache(maxsize=4096)
def frequency(word: str) -> int:
    """How often pyspellchecker's texts use the word: 50 to many millions, or 0 for one that is no English word."""
    counts = _counts()
    for spelling in dict.fromkeys([word, american(word)]):
        key = f'"{spelling}":'.encode()
        if (place := counts.find(key)) >= 0 and (count := re.compile(rb" ?([0-9]+)").match(counts, place + len(key))):
            return int(count[1])
    return 0


@cache
def _counts() -> bytes:
    """The JSON as it is stored. Searching it for a few words takes a tenth of the time that parsing it would."""
    import gzip

    package = find_spec("spellchecker")
    assert package and package.origin
    return gzip.decompress((Path(package.origin).parent / "resources" / "en.json.gz").read_bytes())
