"""An aimed shot chooses a place, and the place decides the damage."""

from collections.abc import Callable

from gmkit.errors import InputError
from gmkit.rules import ACTOR, PREFERENCE, TARGET, Example, Flag, HouseRule, Inputs, Number, Play, RowOf, Tally
from gmkit.systems.sr2.damage import LEVELS
from gmkit.systems.sr2.ranged import cells
from gmkit.systems.sr2.ranged.calls import Call, called_shot
from gmkit.systems.sr2.ranged.inputs import Firing
from gmkit.systems.sr2.ranged.modifiers import TARGET_MOVES
from gmkit.systems.sr2.ranged.resolve import after_hit
from gmkit.systems.sr2.ranged.shot import Shot
from gmkit.systems.sr2.resistance import PER_LEVEL


class Located(Inputs):
    location = RowOf("Location", "hit-locations", of=ACTOR)
    limb_staging = Number(
        "Successes per level on a limb",
        of=PREFERENCE,
        low=3,
        high=4,
        rare=True,
        section="Called shot",
        help="3, or 4 if the GM says",
    ).optional()
    aware = Number("Aware target", of=TARGET, high=10, rare=True, section="Called shot", help="Added to the TN")
    unarmored = Flag("The place has no armour", of=TARGET, rare=True, section="Called shot", also=("unarmoured",))


RULE = HouseRule(
    "lemos.hit-locations",
    "Aimed shots by location",
    summary="A called shot picks a place: {hit-locations:Head|TN} for the head, {hit-locations:Hand|TN} for a hand "
    "and {hit-locations:Eye|TN} for an eye. The head stages up with every success and a limb with every "
    "third, in place of the book's extra level.",
    author="Robert A. Lemos",
    subject="Ranged combat",
    details=(
        "A finger takes a Moderate wound at most. Knees and feet double the target's movement modifier.",
        "The GM may add for a target who is aware, waive armour, and ask 4 successes a level on limbs.",
    ),
    rulings=(
        "Arm, leg and knee cost +4, foot and held item +8, finger +12.",
        "An eye stages as the head; hands, knees and feet as limbs. A held item leaves its holder unhurt.",
        "Body stages down a level per 2 successes, as ever. Only a movement penalty doubles, never a bonus.",
    ),
    aliases=("head shot", "kneecap", "called shot"),
    inputs={"sr2.ranged": Located},
    excludes=("lemos.level-per-four",),
    example=Example(
        "sr2.ranged", {"dice": 10, "tn": 3, "damage": "9M", "body": 4, "armor": 3, "location": "Head"}, "dice"
    ),
)


def _most(cell: str) -> int | None:
    word = cell.strip().lower()
    levels = {"-": None, "": None, "none": 0}
    levels |= {name: level for level, full in enumerate(LEVELS, 1) for name in (full.lower(), full[0].lower())}
    if word not in levels:
        raise InputError(f"'{cell}' is not a level such as M, a dash, or none.")
    return levels[word]


@RULE.wraps(called_shot)
def at_a_location(inner: Callable[..., Call | None], play: Play, inputs: Firing, tn: Tally) -> Call | None:
    given = inputs.as_(Located)
    row = given.location
    if row is None:
        if given.aware or given.unarmored:
            raise InputError("Location: an aware target and a place with no armour need one.", "location")
        return inner(play, inputs, tn)
    if inputs.times("Part of a vehicle"):
        raise InputError("Location: give a location or a part of a vehicle, not both.", "location")
    tn.add_row(row, "TN", f"Aimed at: {row.label}", play)
    moving = max((each.value for each in inputs.modifiers if each.row.name in TARGET_MOVES), default=0)
    again = int(max(0, moving) * (row.read("Movement", cells.factor) - 1))
    if again:
        tn.add(f"Movement {row.text('Movement')}", again, row, "Movement", play)
    tn.add("Aware target", given.aware, play=play)
    per_level = row.read("Per level", cells.figure) or PER_LEVEL
    if per_level > PER_LEVEL:
        per_level = given.limb_staging or per_level
    top = row.read("At most", _most)
    if top != 0:
        play.note("Successes for each level up", per_level, row=row, column="Per level")
    return Call(0, max(1, per_level), top, avoids_armor=given.unarmored, located=True, added=again + given.aware)


@RULE.adds_to(after_hit)
def tell_the_place(play: Play, shot: Shot, boxes: int) -> None:
    if row := shot.inputs.as_(Located).location:
        play.detail(location=row.label)
        play.explain(f"struck: {row.label.lower()}")
        play.tell(shot.victim.who, f"struck in the {row.label.lower()}")
