"""Lines of running text, as paragraphs."""

from gmkit.extract.page.model import Line
from gmkit.extract.page.wording import ends_open, is_footnote, joined, starts_item


def paragraphs_of(lines: list[Line]) -> list[str]:
    paragraphs: list[list[Line]] = []
    right = max((line.x1 for line in lines), default=0)
    for line in lines:
        if paragraphs and not _starts_paragraph(paragraphs[-1][-1], line, right):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [joined(line.text for line in paragraph) for paragraph in paragraphs]


def _starts_paragraph(above: Line, line: Line, right: float) -> bool:
    first = line.phrases[0].words[0]
    if starts_item(line.text) or is_footnote(line.text) or line.baseline - above.baseline > 1.6 * line.size:
        return True
    if line.text[0].islower() or ends_open(above.text):
        return False
    lead_in = first.style.bold and not above.phrases[-1].words[-1].style.bold and ":" in line.text[:40]
    return lead_in or above.x1 + first.width + line.size < right or abs(line.size - above.size) > 0.1 * line.size
