"""The inputs of whoever makes a test, and the dice pool that they give."""

from collections.abc import Iterable
from typing import Any, TypeVar

from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import Bout, Choice, Combatant, Field, Flag, Inputs, Modifier, Modifiers, Number, Play, Ruleset, Tally
from gmkit.rules.inputs import is_blank
from gmkit.systems.sr4 import marks, stats
from gmkit.systems.sr4.rolling import NO_EDGE, DicePool, Edge, Purpose, edge_choice
from gmkit.systems.sr4.skills import linked

T = TypeVar("T")


def pool_input(label: str = "Dice pool", example: int = 8) -> Field[int | None]:
    return Number(label, example=example, help="Attribute + skill, before modifiers").optional()


class Roller(Inputs):
    pool = pool_input()
    spend_edge = Flag("Edge", keep="once", help="Add the Edge attribute in dice before the roll; sixes explode")
    attribute = Number("Attribute", rare=True, high=50, help="With the skill rating, in place of a pool").optional()
    rating = Number("Skill rating", rare=True, high=50, help="0 is defaulting").optional()
    wounds = Number("Wound modifier", low=-50, high=0, rare=True)
    general = Modifiers("Any test", "test-modifiers", skip=["Defaulting"], rare=True)
    modifier = Number("Other dice", low=-50, high=50, keep="once", rare=True)
    edge = Number("Edge dice", high=30, keep="once", rare=True, help="More dice before the roll; sixes explode")
    edge_after = edge_choice("Edge after the roll", "test")
    edge_rating = Number("Edge attribute", high=30, rare=True).optional()
    edge_left = Number("Edge points left", high=30, keep="once", rare=True).optional()

    def edge_use(self) -> Edge:
        if self.edge_after and (self.edge or self.spend_edge):
            raise InputError("One point of Edge per test: spend it before the roll or after, not both.", "edge_after")
        use = self.edge_after or ("before" if self.edge or self.spend_edge else "")
        return Edge(use, self.edge or self.edge_rating, self.edge_left, bare=self.edge > 0) if use else NO_EDGE

    def dice_pool(
        self, play: Play, section: str, skill: str = "", name: str = "", split: int = 1, purpose: Purpose = "test"
    ) -> DicePool:
        """The pool so far. `name` words it where it is not the skill with its linked attribute."""
        parts = None if self.attribute is None else self.attribute + (self.rating or 0)
        base = parts if self.pool is None else self.pool
        by_parts = parts == base is not None and (self.pool is None or self.rating is not None)
        link = linked(play.rules, skill) if skill and (play.live or by_parts or base is None) else None
        name = name or (f"{link.attribute} + {skill}" if link else "Pool")
        label = name if parts is None else f"{name}, as typed"
        if by_parts:
            first, _, second = (name if " + " in name else "Attribute + skill").partition(" + ")
            label = f"{first} {self.attribute}" + (f" + {second} {self.rating}" if self.rating else "")
        pool = DicePool(play, section, name, base, "pool", label=label, purpose=purpose, inputs=self, skill=skill)
        if by_parts and not self.rating and (link or self.rating == 0):
            if link and not link.defaults:
                play.refuse(f"{link.name} allows no defaulting: it needs a rating of 1 or more.")
            pool.add_row(play.table("test-modifiers").row("Defaulting"))
        if split > 1 and base is None:
            pool.name = f"1/{split} of {name}"
        elif split > 1:
            pool.add(f"Split {split} ways", pool.value // split - pool.value)
        pool.add("Wounds", self.wounds)
        pool.add_all(self.general)
        pool.add("Other", self.modifier)
        pool.edge = self.edge_use()
        return pool


def readiness(bout: Bout, who: Combatant) -> dict[str, object]:
    """What they bring to any test."""
    return {
        "wounds": stats.wound_modifier(bout.rules, who) or None,
        "general": hindrances(bout.rules, who),
        "edge_rating": stats.edge_rating(who),
        "edge_left": stats.edge_left(who, bout.fight),
    }


def roller(bout: Bout, skill: str = "", attribute: str = "") -> dict[str, object]:
    """The `Roller` inputs of the actor, who uses a skill with its linked attribute or the one named."""
    who = bout.actor
    if who is None:
        return {}
    filled = readiness(bout, who)
    if not skill:
        return filled | {"attribute": None, "rating": None, "pool": None}
    rating, value = stats.rating(who, skill), stats.stat(who, attribute or linked(bout.rules, skill).attribute)
    value = None if rating is None else value
    typed = chosen(bout, Roller.attribute), chosen(bout, Roller.rating)
    pool = stats.total(value if typed[0] is None else typed[0], rating if typed[1] is None else typed[1])
    return filled | {"pool": pool, "attribute": value, "rating": rating}


def skilled(bout: Bout, field: Field[str]) -> dict[str, object]:
    """`roller`, for the skill that the GM picks. Filling that input makes the pick a part of this bout."""
    return roller(bout, chosen(bout, field) or "") | {field.name: None}


def hindrances(rules: Ruleset, who: Combatant) -> dict[str, int]:
    sustained = sum(key.startswith(marks.SUSTAINING) for key in who.marks)
    return present(rules, "test-modifiers", {"Sustained spell": sustained, "Shocked": marks.SHOCKED in who.marks})


def present(rules: Ruleset, table: str, counts: dict[str, int]) -> dict[str, int]:
    """Modifiers as a form stores them, without those that do not apply or that the GM has removed."""
    rows = ((rules.table(table).find(name), times) for name, times in counts.items() if times)
    return {row.label: int(times) for row, times in rows if row}


def chosen(bout: Bout, field: Field[T]) -> T | None:
    """What the GM has set in the form, if it can be read; the run reports it if it cannot."""
    typed: Any = bout.chosen.get(field.name)
    try:
        return None if is_blank(typed) else field.parse(typed, bout.rules)
    except InputError:
        return None


def threshold_of(play: Play, typed: int | None, row: Row | None, default: int | None = 1) -> int:
    """A typed threshold overrules that of a table's row."""
    if typed is None and row:
        play.note(f"Threshold: {row.label}", row.number(), row=row)
        return row.number()
    threshold = stats.needed(default if typed is None else typed, "Threshold", "threshold")
    play.note("Threshold" + (f", in place of '{row.label}'" if row else ""), threshold)
    return threshold


def visions(rules: Ruleset) -> list[str]:
    return list(rules.table("visibility-modifiers").columns[1:])


class _Vision(Choice):
    def parse(self, typed: object, rules: Ruleset) -> str:
        """A heading may be short for what people type: "Thermo"."""
        words = str(typed).strip().lower()
        return next((v for v in visions(rules) if words.startswith(v.lower())), "") or super().parse(typed, rules)


class Seeing(Inputs):
    visibility = Modifiers(
        "Visibility",
        "visibility-modifiers",
        exclusive=[("Full darkness", "Partial light"), ("Light fog/rain/smoke", "Heavy fog/rain/smoke")],
        keep="scene",
        rare=True,
    )
    vision = _Vision("Vision", visions, keep="actor", rare=True)

    def add_visibility(self, pool: Tally) -> None:
        for condition in self.visibility:
            row = condition.row
            pool.add_row(row, self.vision, f"{row.label} ({self.vision.lower()})" if self.vision else "")


def seeing(bout: Bout) -> dict[str, object]:
    """The actor's vision: as last chosen, else their own, else their metatype's."""
    who = bout.actor
    if who is None or who.kept.get("vision"):
        return {}
    metatype = bout.rules.table("metatypes").find(who.traits.get("metatype", ""))
    vision = who.traits.get("vision") or (metatype.text("Vision") if metatype else "")
    return {"vision": chosen(bout._replace(chosen={"vision": vision}), Seeing.vision)}


def named(modifiers: Iterable[Modifier], name: str) -> Modifier | None:
    return next((modifier for modifier in modifiers if modifier.row.name == name), None)
