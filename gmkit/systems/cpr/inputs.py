"""The inputs that say who makes a check, and who stands against it."""

from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import ACTOR, ROLL, SCENE, TARGET, Field, Inputs, Modifiers, Number, Play, RowOf, Rules, Text
from gmkit.rules.sources import Source
from gmkit.systems.cpr import afflictions, sources

LIGHT = ("Dim light", "Smoke or darkness")


class Conditions(Text):
    def __init__(self, label: str, of: str, *, rare: bool = True, section: str = "") -> None:
        explained = "Conditions and critical injuries by name, such as: Prone, Broken Leg (fixed)"
        super().__init__(label, of=of, source=sources.conditions, rare=rare, section=section, help=explained)

    def parse(self, typed: object, rules: Rules) -> str:
        text = super().parse(typed, rules)
        try:
            afflictions.listed(rules, text, fixed=True)
        except InputError as error:
            raise InputError(str(error), self.name) from None
        return text


def base_field(source: Source, label: str = "Base", example: int = 12) -> Field[int | None]:
    """It may be left out for a player who calls out their total."""
    explained = "STAT + skill, before any modifier"
    return Number(label, low=-20, high=60, of=ACTOR, source=source, example=example, help=explained).optional()


def defense_field(source: Source, label: str, example: int | None = None) -> Field[int | None]:
    field = Number(label, low=-20, high=60, of=TARGET, source=source, example=example)
    return field.but(section="Target", help="Their STAT + skill").optional()


class Roller(Inputs):
    """Each calculator gives `base` the source of its own skill."""

    base = base_field(sources.nothing)
    bonus = Number("Other modifier", low=-50, high=50, of=ACTOR, rare=True)
    luck = Number("LUCK spent", high=30, of=ACTOR, rare=True, help="Declared before the roll: +1 each")
    luck_left = Number("LUCK left", high=30, of=ACTOR, source=sources.luck_left, rare=True).optional()
    wounds = RowOf("Wounds", "wound-states", of=ACTOR, source=sources.wounds, rare=True)
    conditions = Conditions("Conditions", ACTOR)


class Checker(Roller):
    """Someone whose surroundings count."""

    modifiers = Modifiers(
        "Modifiers",
        "check-modifiers",
        of=ROLL,
        usual=LIGHT,
        exclusive=[LIGHT],
        homes=dict.fromkeys(LIGHT, (SCENE, "fight")),
    )


class Patient(Inputs):
    target_wounds = RowOf(
        "Target's wounds", "wound-states", of=TARGET, source=sources.wounds, rare=True, section="Target"
    )
    target_conditions = Conditions("Target's conditions", TARGET, section="Target")

    def afflicted(self, play: Play, *, fixed: bool = False) -> list[Row]:
        return afflictions.listed(play.rules, self.target_conditions, fixed=fixed)


class Opponent(Patient):
    """The other side of an opposed check: a `Roller` whose inputs start with "target_", and whose base is `defense`."""

    defense = defense_field(sources.nothing, "Target's base")
    target_bonus = Number("Target's modifier", low=-50, high=50, of=TARGET, rare=True, section="Target")
    target_luck = Number("Target's LUCK spent", high=30, of=TARGET, rare=True, section="Target")
    target_luck_left = Number(
        "Target's LUCK left", high=30, of=TARGET, source=sources.luck_left, rare=True, section="Target"
    ).optional()


def row_role(inputs: Inputs) -> str:
    """The role of the target whose row of an area attack these inputs are; empty for any other inputs."""
    role: str = inputs.values.get("row", "")
    return role
