"""What each side brings to the exchange. House rules reshape it through `declare`."""

from __future__ import annotations

from typing import NamedTuple, TypeVar

from gmkit.reference import Row
from gmkit.rules import Play, staged_hook
from gmkit.systems.sr2.damage import Damage, raise_level, read_damage
from gmkit.systems.sr2.hooks import Kind, Test
from gmkit.systems.sr2.melee.inputs import MODIFIERS, Exchange, Fighter
from gmkit.systems.sr2.melee.sides import Side
from gmkit.systems.sr2.melee.weapons import WEAPONS, weapon_tags
from gmkit.systems.sr2.resistance import melee_dodge

T = TypeVar("T")
CALLED_SHOT = "Called shot (+1 level)"


class Term(NamedTuple):
    """A figure for the working, with the play of the rule that is credited with it."""

    play: Play
    label: str
    value: int
    row: Row | None = None
    column: str = ""

    @staticmethod
    def of(play: Play, row: Row, column: str = "", label: str = "") -> Term:
        return Term(play, label or row.label, row.number(column), row, column)

    def is_from(self, row_name: str) -> bool:
        return self.row is not None and self.row.name == row_name


class DamageStep(NamedTuple):
    """The damage code as one rule left it; None is no damage."""

    play: Play
    label: str
    damage: Damage | None
    row: Row | None = None
    column: str = ""


class Move(NamedTuple):
    side: Side
    use: str
    """"attack", or the defense: "counter", "full", "parry", "dodge" or "none"."""
    name: str
    skill: Term
    base: Term
    """The target number before modifiers."""
    reach: int
    damage_steps: tuple[DamageStep, ...]
    weapon: Row | None
    """None with bare hands."""
    tags: frozenset[str]
    """The weapon's notes, and what house rules add. The core also reads "no-reach-penalty" and "avoids-armor"."""
    terms: tuple[Term, ...] = ()
    """Modifiers of its target number."""
    state: tuple[Term, ...] = ()
    """Modifiers of every test that its owner makes in this exchange."""
    speed: int = 0
    track: str = ""
    """In place of the damage code's own."""
    parts: tuple[object, ...] = ()
    """Records that house rules keep with it."""

    @property
    def damage(self) -> Damage | None:
        return self.damage_steps[-1].damage

    @property
    def rolls(self) -> bool:
        return self.use not in ("dodge", "none")

    @property
    def fighter(self) -> Fighter:
        return self.side.read(Fighter)

    def test(self, kind: Kind = "melee") -> Test:
        return Test(kind, self.side.role, self.side.inputs, self.fighter)

    def chose(self, modifier: str) -> bool:
        return any(chosen.row.name == modifier for chosen in self.fighter.modifiers)

    def plus(self, *terms: Term) -> Move:
        return self._replace(terms=(*self.terms, *terms))

    def tagged(self, *tags: str) -> Move:
        return self._replace(tags=self.tags.union(tags))

    def doing(self, play: Play, label: str, damage: Damage | None, row: Row | None = None, column: str = "") -> Move:
        """With its damage changed."""
        return self._replace(damage_steps=(*self.damage_steps, DamageStep(play, label, damage, row, column)))

    def based_on(self, play: Play, label: str, damage: Damage | None, row: Row | None = None) -> Move:
        """With another code to start from, unless the GM typed one."""
        if self.fighter.damage:
            return self
        return self._replace(damage_steps=(DamageStep(play, label, damage, row, "Damage" if row else ""),))

    def keeping(self, part: object) -> Move:
        return self._replace(parts=(part, *self.parts))

    def part(self, kind: type[T]) -> T | None:
        return next((part for part in self.parts if isinstance(part, kind)), None)


def ready(play: Play, side: Side) -> Move:
    move = declare(play, side)
    if move.chose(CALLED_SHOT) and move.damage:
        move = move.doing(play, "Called shot", raise_level(play, move.damage, 1))
    if move.chose("Subduing (Stun only)") and not (move.damage and move.damage.stun):
        play.refuse(f"Subduing needs a weapon that does Stun; the {side.title.lower()}'s {move.name} does not.")
    return move


@staged_hook(
    weapon="What is wielded, and whether it attacks, counters or parries.",
    skill="Which of the fighter's ratings is rolled.",
    technique="A named technique, with its own dice, target number and reach.",
    defaulting="Another rating in place of the one chosen so far.",
    style="What follows from the rating rolled: a technique's damage, a style's bonus.",
    damage="Changes to the damage code.",
    usual="Modifiers of the target number, and called shots.",
    hold="Being held or grabbing, which can set aside the weapon and technique.",
)
def declare(play: Play, side: Side) -> Move:
    """Return the `Move` that one side makes, before any dice. The book's is a weapon or bare hands.

    Wrap it, and change the move that `inner` gives with `plus`, `doing`, `tagged` or `keeping`. Throw no dice here.
    """
    fighter = side.read(Fighter)
    row = fighter.weapon or play.table(WEAPONS).row("Unarmed")
    tags = weapon_tags(row)
    if fighter.damage:
        damage = DamageStep(play, "Damage", fighter.damage)
    else:
        damage = DamageStep(play, row.label, row.read("Damage", read_damage), row, "Damage")
    skill = fighter.dice or 0
    if fighter.dice is None and play.is_player(side.role):
        skill = side.figure(play, "dice", "skill")
    return Move(
        side,
        "attack" if side.attacks else _response(play, side),
        row.label if fighter.weapon or not fighter.damage else "attack",
        Term(play, "Skill", skill),
        Term.of(play, play.table(MODIFIERS).row("Base")),
        row.number("Reach"),
        (damage,),
        None if "unarmed" in tags else row,
        tags,
    )


def _response(play: Play, side: Side) -> str:
    return "dodge" if melee_dodge(play.exact(), side.inputs) is not None else side.inputs.as_(Exchange).response
