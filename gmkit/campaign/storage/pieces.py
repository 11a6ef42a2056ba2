"""A pack's text as pieces named by their content, so that the versions of an edited pack share all but a few."""

import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache
from hashlib import sha256

_USUAL_BYTES = 4096
_FEWEST_BYTES = 512
_DIGEST_LENGTH = 20


@lru_cache(maxsize=16)
def cut(text: str) -> tuple[str, dict[str, bytes]]:
    """The digest of the piece that lists the others, and every piece by its digest."""
    parts = list(_parts(text.encode("utf-8", "surrogatepass")))
    digests = [_digest(part) for part in parts]
    listing = " ".join(digests).encode()
    return _digest(listing), {_digest(listing): listing, **dict(zip(digests, parts, strict=True))}


def join(digest: str, piece: Callable[[str], bytes]) -> str:
    return b"".join(map(piece, piece(digest).decode().split())).decode("utf-8", "surrogatepass")


def _parts(data: bytes) -> Iterator[bytes]:
    """A line's own text decides whether a piece ends after it, so an edit does not move the cuts further on."""
    start = end = 0
    for line in data.splitlines(keepends=True):
        end += len(line)
        if end - start >= _FEWEST_BYTES and zlib.crc32(line) % _USUAL_BYTES < len(line):
            yield data[start:end]
            start = end
    if start < end:
        yield data[start:]


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:_DIGEST_LENGTH]
