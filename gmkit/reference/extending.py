"""A table that extends another lends it rows: calculators see both as one, while lookup and print keep them apart."""

from collections.abc import Sequence

from gmkit.reference.entry import Entry, is_section
from gmkit.text import slug


def extended(base: Entry, extensions: Sequence[Entry]) -> Entry:
    """Cells go by their column's name, and a missing one is "-". A row of the base wins over one of its name."""
    columns = [*base.columns]
    for table in extensions:
        columns += [column for column in table.columns[1:] if slug(column) not in map(slug, columns)]
    padding = len(columns) - len(base.columns)
    rows = [(*cells, *["" if is_section(cells) else "-"] * padding) for cells in base.rows]
    taken = {slug(name) for row in base.named_rows() for name in (row.name, row.label)}
    for table in extensions:
        places = {slug(column): place for place, column in enumerate(table.columns)}
        order = [places.get(slug(column)) for column in columns[1:]]
        for cells in table.rows:
            if is_section(cells):
                rows.append((cells[0], *[""] * len(order)))
            elif slug(cells[0]) not in taken:
                taken.add(slug(cells[0]))
                rows.append((cells[0], *("-" if place is None else cells[place] for place in order)))
    names = (*base.names, *(cells[0] for cells in rows[len(base.rows) :])) if base.names else ()
    return base._replace(columns=tuple(columns), rows=tuple(rows), names=names)
