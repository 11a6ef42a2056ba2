"""The GM's own CSS. The local files that it names are put inside it, so that rendering itself opens nothing."""

import mimetypes
import re
from base64 import b64encode
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from gmkit.files import read_bytes, read_text
from gmkit.printing.layout import Layout

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_ADDRESS = re.compile(r"""url\(\s*(?:"([^"]*)"|'([^']*)'|([^)"']*))\s*\)|(?<=@import)\s*(?:"([^"]*)"|'([^']*)')""")
_DEEPEST_IMPORT = 4


def own_css(layout: Layout) -> str:
    parts = [_from_file(Path(layout.css), 0)] if layout.css else []
    return "\n".join([*parts, _with_files(layout.style, None, 0)]).strip()


def _from_file(path: Path, depth: int) -> str:
    return _with_files(read_text(path, limit_mb=5), path.parent, depth)


def _with_files(css: str, folder: Path | None, depth: int) -> str:
    """Without a folder, only whole paths are followed. Any other address stays, for the renderer to refuse."""

    def inside(found: re.Match[str]) -> str:
        address = next(group for group in found.groups() if group is not None).strip()
        if address.startswith("file:"):
            path = Path(url2pathname(urlsplit(address).path))
        elif address and not re.match(r"\w[\w+.-]+:|//|#", address):
            path = Path(unquote(address))
        else:
            return found[0]
        if depth > _DEEPEST_IMPORT or not (folder or path.is_absolute()):
            return found[0]
        path = (folder or Path()) / path
        data = _from_file(path, depth + 1).encode() if path.suffix.lower() == ".css" else read_bytes(path)
        kind = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
        return f' url("data:{kind};base64,{b64encode(data).decode()}")'

    return _ADDRESS.sub(inside, _COMMENT.sub("", css))
