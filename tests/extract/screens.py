"""Seeded GM screens with known answers: what is on them. `producers.py` sets them."""

from dataclasses import dataclass, field
from random import Random

NOUNS = """armor blade cover drone guard rifle pistol spirit ward wall door lock rope torch swamp forest desert storm
target shield potion scroll wand horse wagon barge signal firewall poison disease trap ladder bridge tower camp
ritual omen crowd market harbor engine sensor reflex threshold modifier difficulty affliction""".split()  # noqa: SIM905
ADJECTIVES = """light heavy partial total hidden armed wounded prone flying frozen simple complex rare common ancient
swift silent burning fortified shallow hostile friendly extreme minor major""".split()  # noqa: SIM905
VERBS = ["takes", "loses", "gains", "ignores", "breaks", "halves", "doubles", "blocks", "finds", "drops"]
LINKS = ["until the next", "for each", "against a", "with any", "after one", "near the", "unless the", "and every"]
HEADS = {
    "name": ["Situation", "Type", "Item", "Condition", "Action", "Terrain", "Weapon Type", "Kind of Target"],
    "die": ["d20", "Roll", "2d6", "d100"],
    "signed": ["Modifier", "Mod", "Bonus", "Dice Pool Modifier", "AP", "Check Penalty"],
    "number": ["DC", "Rating", "Hit Points", "TN", "Armor Rating", "Threshold"],
    "range": ["Short", "Medium", "Long", "Range", "Extreme Range"],
    "dice": ["Damage", "Dice", "Base Damage"],
    "unit": ["Cost", "Time", "Distance", "Weight", "Travel Time"],
    "word": ["Skill", "Size", "Class", "Resisted By"],
    "prose": ["Effect", "Notes", "Result", "Description", "Example"],
}
LOOKS = ["ruled", "banded", "bare", "booktabs", "bars", "lined", "framed"]


@dataclass
class Table:
    title: str
    kinds: list[str]
    columns: list[str]
    rows: list[list[str]]
    span: tuple[int, str] | None = None
    """A head over the columns from this one on."""
    note: str = ""
    intro: str = ""

    def truth(self):
        if self.span is None:
            return {"title": self.title, "columns": self.columns, "rows": self.rows}
        first, text = self.span
        top = [*self.columns[:first], text] + [""] * (len(self.columns) - first - 1)
        return {"title": self.title, "columns": top, "rows": [[""] * first + self.columns[first:], *self.rows]}


@dataclass
class Prose:
    title: str
    paragraphs: list[str]
    marker: str = ""
    """"ol" or "ul" for a list."""


@dataclass
class Screen:
    look: str
    page_columns: int
    size: float
    family: str
    title_place: str
    title_scale: float
    title_align: str
    figure_align: str
    vertical_align: str
    padding: tuple[float, float]
    spacing: float
    gutter: float
    leading: float
    justified: bool
    full_width: bool
    page_references: bool
    banner: bool
    quirks: tuple[str, ...] = ()
    """Keys of `producers.QUIRKS`, and "intro", "lower" and "sentences"."""
    blocks: list[list[Table | Prose | tuple[Table, Table]]] = field(default_factory=list)
    """For each page column."""

    def tables(self):
        blocks = [block for column in self.blocks for block in column]
        return [t for b in blocks for t in (b if isinstance(b, tuple) else [b]) if isinstance(t, Table)]


def sentence(dice, clauses):
    words = [dice.choice(ADJECTIVES), dice.choice(NOUNS), dice.choice(VERBS), dice.choice(NOUNS)]
    for _ in range(clauses - 1):
        words += [dice.choice(LINKS), dice.choice([*NOUNS, "2 rounds", "Agility test"])]
    return " ".join(words).capitalize()


def cell(dice, kind, row):
    low = dice.randint(0, 60)
    return {
        "name": lambda: " ".join(
            [dice.choice(ADJECTIVES)] * dice.randint(0, 1) + dice.sample(NOUNS, dice.choice([1, 1, 2]))
        ).capitalize(),
        "die": lambda: f"{2 * row + 1}–{2 * row + 2}",
        "signed": lambda: dice.choice(["+1", "+2", "–1", "–2", "–4", "+6", "0", "—", "–3*"]),
        "number": lambda: str(dice.choice([low, low * 5, low // 8])),
        "range": lambda: f"{low}–{low + dice.randint(4, 90)}",
        "dice": lambda: f"{dice.randint(1, 4)}d{dice.choice([4, 6, 10])}{dice.choice(['', '+1', '+2'])}",
        "unit": lambda: f"{low + 1} {dice.choice(['ft.', 'gp', 'min', 'km', 'days'])}",
        "word": lambda: dice.choice(ADJECTIVES).capitalize(),
        "prose": lambda: sentence(dice, dice.choice([1, 1, 2, 3])),
    }[kind]()


def title(dice):
    words = f"{dice.choice(ADJECTIVES)} {dice.choice(NOUNS)}{dice.choice(['', '', ' table'])}"
    return words.title()


def table(dice, ems):
    kinds = [dice.choice(["name", "name", "name", "die"])]
    room = ems - 9
    if room > 12 and dice.random() < 0.4:
        room -= 12
        last = ["prose"]
    else:
        last = []
    figures = dice.randint(0 if last else 1, max(0 if last else 1, min(5, int(room // 6))))
    kinds += [dice.choice(["signed", "number", "range", "dice", "unit", "word"]) for _ in range(figures)]
    kinds.insert(dice.choice([len(kinds), len(kinds), 1]), last[0]) if last else None
    rows = [[cell(dice, kind, row) for kind in kinds] for row in range(dice.randint(3, 9))]
    for row in rows[1:]:
        if len(kinds) > 3 and dice.random() < 0.12:
            row[dice.randrange(1, len(kinds))] = ""
    columns = [dice.choice(HEADS[kind]) for kind in kinds] if dice.random() < 0.85 else []
    if columns and len(rows) > 5 and kinds[0] == "name" and dice.random() < 0.3:
        for at in (3, 0):
            rows.insert(at, [title(dice)] + [""] * (len(kinds) - 1))
    spanned = columns and len(kinds) > 3 and not last and dice.random() < 0.4
    span = (
        (len(kinds) - dice.randint(2, len(kinds) - 1), dice.choice(["Speed", "Range in Meters"])) if spanned else None
    )
    note = f"* {sentence(dice, dice.randint(1, 3))}." if dice.random() < 0.25 else ""
    return Table(title(dice), kinds, columns, rows, span, note)


def prose(dice):
    marker = dice.choice(["", "", "ol", "ul"])
    count = dice.randint(3, 4) if marker else dice.randint(1, 2)
    return Prose(title(dice), [f"{sentence(dice, dice.randint(1, 3) if marker else 6)}." for _ in range(count)], marker)


def screen(seed, look=None, quirks=()):
    dice = Random(seed)
    look = look or LOOKS[seed % len(LOOKS)]
    made = Screen(
        look=look,
        page_columns=dice.choice([1, 2, 2, 3, 3]),
        size=dice.choice([5.5, 6.5, 7, 8, 9]),
        family=dice.choice(["sans-serif", "serif"]),
        title_place="inside" if look in ("ruled", "bars") and dice.random() < 0.5 else "above",
        title_scale=dice.choice([1, 1.15, 1.3, 1.6]),
        title_align=dice.choice(["left", "left", "center"]),
        figure_align=dice.choice(["left", "center", "center", "right"]),
        vertical_align=dice.choice(["top", "top", "middle"]),
        padding=(dice.choice([0, 0.1, 0.2, 0.35]), dice.choice([0.3, 0.4, 0.6])),
        spacing=dice.choice([0.3, 0.8, 1.5]),
        gutter=dice.choice([1, 1.5, 3]),
        leading=dice.choice([1.1, 1.2, 1.35]),
        justified=dice.random() < 0.3,
        full_width=dice.random() < 0.75,
        page_references=dice.random() < 0.2,
        banner=dice.random() < 0.5,
        quirks=tuple(quirks),
    )
    ems = 740 / made.page_columns / made.size - made.gutter
    for _ in range(made.page_columns):
        blocks = []
        for _ in range(dice.randint(2, 4)):
            chance = dice.random()
            if chance < 0.25:
                blocks.append(prose(dice))
            elif chance < 0.5 and ems > 44:
                blocks.append((table(dice, ems / 2 - 2), table(dice, ems / 2 - 2)))
            else:
                blocks.append(table(dice, ems))
        made.blocks.append(blocks)
    for each in made.tables():
        if "intro" in quirks and made.title_place == "above":
            each.intro = f"{sentence(dice, dice.randint(1, 4))}."
        for row in each.rows:
            for at, kind in enumerate(each.kinds):
                if "lower" in quirks and any(row[1:]):
                    row[at] = row[at].lower()
                if "sentences" in quirks and kind == "prose" and row[at]:
                    row[at] = " ".join(f"{sentence(dice, dice.randint(1, 3))}." for _ in range(dice.randint(1, 3)))
    return made
