"""The picture of an entry, and its size."""

import io
import re
from base64 import b64decode, b64encode
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

_POINTS = {"": 0.75, "px": 0.75, "pt": 1.0, "mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72.0}
_PNG_POINTS = 0.5
"""To a pixel: 144 to the inch."""


class Picture(NamedTuple):
    address: str
    width: float
    height: float


def read_picture(address: str) -> Picture | None:
    """None if the address holds no PNG or SVG image."""
    kind, _, payload = address.partition(",")
    try:
        data = unquote_to_bytes(payload)
        data = b64decode(data) if kind.endswith(";base64") else data
        is_svg = "svg" in kind
        width, height = _svg_size(data) if is_svg else _png_size(data)
    except (ValueError, OSError, SyntaxError):
        return None
    if not (0 < width < 1e6 and 0 < height < 1e6):
        return None
    return Picture(f"data:image/{'svg+xml' if is_svg else 'png'};base64,{b64encode(data).decode()}", width, height)


def _png_size(data: bytes) -> tuple[float, float]:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            image.verify()
            return image.width * _PNG_POINTS, image.height * _PNG_POINTS
    except Image.DecompressionBombError as error:
        raise ValueError(str(error)) from error


def _svg_size(data: bytes) -> tuple[float, float]:
    from defusedxml.ElementTree import fromstring

    root = fromstring(data)
    width, height = (re.fullmatch(r"([\d.]+)(px|pt|mm|cm|in|)", root.get(key, "")) for key in ("width", "height"))
    if width and height:
        return float(width[1]) * _POINTS[width[2]], float(height[1]) * _POINTS[height[2]]
    _, _, across, down = map(float, root.get("viewBox", "0 0 300 150").replace(",", " ").split())
    return across * _POINTS["px"], down * _POINTS["px"]
