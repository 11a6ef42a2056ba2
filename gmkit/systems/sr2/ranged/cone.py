"""The calculator `sr2.shotgun`: one roll against everyone in a cone of shot."""

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.rules import ACTOR, PAIR, ROLL, TARGET, Group, Number, Play, Plot, Shape
from gmkit.systems.sr2.ranged.attack import STEPS, fire
from gmkit.systems.sr2.ranged.carried import Armed, weapon_field
from gmkit.systems.sr2.ranged.fields import band_field, metres_field
from gmkit.systems.sr2.ranged.inputs import Firing, Person
from gmkit.systems.sr2.ranged.several import SHARED_MODIFIERS, ShotAt, as_shot, at_several, one_roll, somebody
from gmkit.systems.sr2.ranged.shot import Shot, aim, ready, with_dice
from gmkit.systems.sr2.resistance import Wound


class InCone(ShotAt):
    name = Person.name
    range = metres_field(of=PAIR).optional()
    body, armor, dodge = Person.body, Person.armor, Person.dodge
    in_front = Number(
        "People in front", of=TARGET, high=20, rare=True, help="By default, every nearer target"
    ).optional()


class Cone(Firing):
    weapon = weapon_field("Defiance T-250", "firearms", mode="shot")
    dice, pool = Firing.dice, Firing.pool
    choke = Firing.choke.but(example=3, rare=False, section="", help="")
    targets = Group(
        "Targets",
        InCone,
        of=TARGET,
        also=("target",),
        example=[
            {"name": "Near", "range": 5, "body": 4, "armor": 0},
            {"name": "Far", "range": 11, "body": 4, "armor": 0, "impact": 2},
        ],
    )
    modifiers = SHARED_MODIFIERS
    range = metres_field(of=ROLL, rare=True, help="For a target without one").optional()

    carried, band = Armed.carried_for("shot"), band_field(ROLL)


def spray(play: Play, inputs: Cone) -> Chance[Wound]:
    people = somebody(inputs.targets)
    salvo = ready(play, inputs, shot=True)
    if "spreads" not in salvo.ammo.special:
        raise InputError("Ammunition: only shot spreads. Fire these rounds as a ranged attack.", "ammo")
    each = [as_shot(inputs, person) for person in people]
    shots: list[Shot] = []
    for place, (person, one) in enumerate(zip(people, each, strict=True), 1):
        if person.in_front is None:
            one = one.but(in_front=sum((other.range or 0) < (one.range or 0) for other in each))
        shots.append(aim(play, one, salvo, place, {"Target's movement": person.movement}))
    shots = with_dice(play, shots)
    if play.live:
        play.show(_drawing(people, shots))
    columns = {"width": "Width", "tn": "TN", "resist": "Resists"}
    return fire(play, inputs, salvo, len(shots), lambda: one_roll(play, people, shots, columns))


def _drawing(people: tuple[InCone, ...], shots: list[Shot]) -> Plot:
    shapes = [Shape("point", 0, 0, tone="accent")]
    for place, (person, shot) in enumerate(zip(people, shots, strict=True), 1):
        metres, half = shot.inputs.range or 0, shot.spread.width / 2 if shot.spread else 0
        shapes.append(Shape("line", metres, -half, to=(metres, half)))
        shapes.append(Shape("point", metres, 0, f"{person.title(place)}: {shot.blow.damage}", tone="harm"))
    far = max(shapes[1::2], key=lambda line: line.x)
    # The edges run on past the last target, to leave room for its label.
    edges = [Shape("line", 0, 0, to=(far.x * 1.4, side * far.y * 1.4)) for side in (1, -1)]
    return Plot("The cone", (*shapes, *edges))


CALCULATORS = [
    at_several(
        "sr2.shotgun",
        "Shotgun cone",
        Cone,
        spray,
        about="One blast of shot at several people, each with their own spread, target number and Body roll.",
        steps=STEPS,
        aliases=("choke", "buckshot", "spread"),
        roles={ACTOR: "Attacker", TARGET: "Targets"},
    )
]
