"""A widget's script must be one text. This packs an ES module with those it imports, and their style sheets."""

import json
import re
from functools import cache
from hashlib import sha1
from pathlib import Path

_IMPORT = re.compile(r'(?<=from ")\.[\w./-]+\.js(?=")')
_STYLE_IMPORT = re.compile(r'@import "([\w./-]+)";')
_LOADER = Path(__file__).with_name("kit") / "loader.js"


@cache
def linked(*scripts: Path) -> str:
    """The widget of the last script. Any others are only loaded."""
    modules: dict[str, tuple[str, str]] = {}
    for script in scripts:
        _add(script.resolve(), modules)
    return f"const MODULES = {json.dumps(modules)};\n{_LOADER.read_text('utf-8')}"


def _add(script: Path, modules: dict[str, tuple[str, str]]) -> str:
    """Add a module after those that it imports. Its key follows its text, so a page loads each just once."""
    source = _IMPORT.sub(lambda found: _add((script.parent / found[0]).resolve(), modules), _text(script))
    style = _text(script.with_suffix(".css")) if script.with_suffix(".css").exists() else ""
    style = _STYLE_IMPORT.sub(lambda found: _text(script.parent / found[1]), style)
    key = f"gmkit:{script.stem}-{sha1((source + style).encode()).hexdigest()[:8]}"
    modules.setdefault(key, (source, style))
    return key


@cache
def _text(file: Path) -> str:
    return file.read_text("utf-8")
