"""Layers that a PDF has switched off. PDFium does not draw them, but it would still give their text."""

from io import BytesIO
from typing import Any

_PAINTS = frozenset({b"Tj", b"TJ", b"Do", b"sh", b"INLINE IMAGE"})
_PAINTS_PATH = frozenset({b"S", b"s", b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*"})
_PAINTS_NEXT_LINE = frozenset({b"'", b'"'})
_DEEPEST_FORM = 12


def has_hidden_layers(reader: Any) -> bool:
    return bool(_hidden_layers(reader))


def _hidden_layers(reader: Any) -> set[int]:
    """Their object numbers, by the default configuration (ISO 32000, 8.11.4.3)."""
    if "/OCProperties" not in reader.root_object:
        return set()
    layers = reader.root_object["/OCProperties"]
    default = layers["/D"]
    off = _numbers(default, "/OFF")
    if default.get("/BaseState") == "/OFF":
        off |= _numbers(layers, "/OCGs") - _numbers(default, "/ON")
    return off


def _numbers(owner: Any, key: str) -> set[int]:
    if key not in owner:
        return set()
    listed = owner[key] if isinstance(owner[key], list) else [owner.raw_get(key)]
    return {item.idnum for item in listed if hasattr(item, "idnum")}


def page_as_shown(reader: Any, number: int) -> bytes | None:
    """A PDF of this one page without what its hidden layers paint. None if they paint nothing there."""
    from pypdf import PdfWriter
    from pypdf.generic import NameObject

    page = reader.pages[number - 1]
    content = page.get_contents()
    eraser = _Eraser(reader)
    if content is None or not eraser.erase(content, page.get("/Resources"), 0):
        return None
    page[NameObject("/Contents")] = content
    writer, data = PdfWriter(), BytesIO()
    writer.add_page(page)
    writer.write(data)
    return data.getvalue()


class _Eraser:
    def __init__(self, reader: Any) -> None:
        self.reader, self.off = reader, _hidden_layers(reader)
        self.forms: dict[int, bool] = {}
        """Those already gone through, and whether anything was erased."""

    def erase(self, content: Any, resources: Any, depth: int) -> bool:
        """Only the painting goes: fonts and positions that hidden content sets still hold after it."""
        kept: list[tuple[Any, bytes]] = []
        marks: list[bool] = []
        erased = False
        for operands, operator in content.operations:
            if operator in (b"BDC", b"BMC"):
                marks.append(operands[0] == "/OC" and self._is_off(_named(resources, "/Properties", operands[-1])))
            elif operator == b"EMC" and marks:
                marks.pop()
            drawn = _named(resources, "/XObject", operands[0]) if operator == b"Do" else None
            hidden = any(marks) or (drawn is not None and self._is_off(drawn.get("/OC")))
            if hidden and operator in _PAINTS | _PAINTS_PATH | _PAINTS_NEXT_LINE:
                erased = True
                if operator not in _PAINTS:
                    kept.append(([], b"n" if operator in _PAINTS_PATH else b"T*"))
                continue
            if drawn is not None and drawn.get("/Subtype") == "/Form" and depth < _DEEPEST_FORM:
                erased = self._erase_in_form(drawn, resources, depth) or erased
            kept.append((operands, operator))
        content.operations = kept
        return erased

    def _erase_in_form(self, form: Any, outer: Any, depth: int) -> bool:
        from pypdf.generic import ContentStream, NameObject

        if id(form) not in self.forms:
            self.forms[id(form)] = False
            content = ContentStream(form, self.reader)
            if self.erase(content, form.get("/Resources", outer), depth + 1):
                self.forms[id(form)] = True
                if "/Filter" in form:
                    form[NameObject("/Filter")] = NameObject("/FlateDecode")
                    form.pop("/DecodeParms", None)
                form.set_data(content.get_data())
        return self.forms[id(form)]

    def _is_off(self, layer: Any) -> bool:
        """`layer` is one layer, or a rule about several."""
        if layer is None:
            return False
        layer = layer.get_object()
        if layer.get("/Type") != "/OCMD":
            return getattr(layer.indirect_reference, "idnum", None) in self.off
        on = [number not in self.off for number in _numbers(layer, "/OCGs")]
        shown = {"/AllOn": all(on), "/AnyOff": not all(on), "/AllOff": not any(on)}.get(layer.get("/P"), any(on))
        return bool(on) and not shown


def _named(resources: Any, kind: str, name: Any) -> Any:
    resources = resources.get_object() if resources is not None else {}
    if not isinstance(name, str) or kind not in resources or name not in resources[kind]:
        return None
    return resources[kind][name]
