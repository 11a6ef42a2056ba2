"""The smallest .xlsx and .ods files that hold given sheets."""

import io
import zipfile
from xml.sax.saxutils import escape

OFFICE = "http://schemas.openxmlformats.org"


def _zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx(sheets, stray=""):
    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    def sheet(rows):
        lines = [
            "".join(cell(f"{chr(65 + x)}{y}", each) for x, each in enumerate(row)) for y, row in enumerate(rows, 1)
        ]
        body = "".join(f"<row>{line}</row>" for line in [*lines, cell(stray, 1) if stray else ""])
        return f'<worksheet xmlns="{OFFICE}/spreadsheetml/2006/main"><sheetData>{body}</sheetData></worksheet>'

    def links(*targets):
        each = (
            f'<Relationship Id="r{at}" Type="{kinds}/{kind}" Target="{to}"/>' for at, (kind, to) in enumerate(targets)
        )
        return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{"".join(each)}</Relationships>'

    kinds = f"{OFFICE}/officeDocument/2006/relationships"
    listed = "".join(f'<sheet name="{name}" sheetId="{at + 1}" r:id="r{at}"/>' for at, name in enumerate(sheets))
    members = {f"xl/worksheets/sheet{at}.xml": sheet(rows) for at, rows in enumerate(sheets.values())}
    members["xl/_rels/workbook.xml.rels"] = links(*(("worksheet", name.removeprefix("xl/")) for name in members))
    members["_rels/.rels"] = links(("officeDocument", "xl/workbook.xml"))
    members["xl/workbook.xml"] = f'<workbook xmlns:r="{kinds}"><sheets>{listed}</sheets></workbook>'
    return _zipped(members)


def ods(sheets):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    def sheet(name, rows):
        body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{body}</table:table>'

    tables = "".join(sheet(name, rows) for name, rows in sheets.items())
    return _zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content><office:spreadsheet>{tables}</office:spreadsheet>"
            "</office:document-content>",
        }
    )
