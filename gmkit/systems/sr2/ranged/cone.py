"""The calculator `sr2.shotgun`: one roll against everyone in a cone of shot."""

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.rules import ACTOR, TARGET, Bout, Calculator, Group, Number, Play, Plot, Shape
from gmkit.systems.sr2.acting import Acting
from gmkit.systems.sr2.ranged import fills
from gmkit.systems.sr2.ranged.attack import STEPS, fire
from gmkit.systems.sr2.ranged.fields import WeaponOrClass, metres_field
from gmkit.systems.sr2.ranged.inputs import Firing, Person
from gmkit.systems.sr2.ranged.resolve import read_again, roll_attack, strike
from gmkit.systems.sr2.ranged.several import (
    FIRST_SUMMARY,
    ShotAt,
    as_shot,
    drops_first,
    first_headline,
    in_turn,
    somebody,
)
from gmkit.systems.sr2.ranged.shot import Shot, aim, ready, role
from gmkit.systems.sr2.resistance import Wound
from gmkit.systems.sr2.visibility import Seeing


class InCone(ShotAt):
    name = Person.name
    range = metres_field().optional()
    body, armor, dodge = Person.body, Person.armor, Person.dodge
    in_front = Number("People in front", high=20, rare=True, help="By default, every nearer target").optional()


class Cone(Firing):
    weapon = WeaponOrClass("Weapon", "firearms", example="Defiance T-250")
    dice, pool = Firing.dice, Firing.pool
    choke = Number("Choke", low=1, high=20, example=3).optional()
    targets = Group(
        "Targets",
        InCone,
        also=("target",),
        example=[
            {"name": "Near", "range": 5, "body": 4, "armor": 0},
            {"name": "Far", "range": 11, "body": 4, "armor": 0, "impact": 2},
        ],
    )
    range = metres_field(rare=True, keep="once", help="For a target without one").optional()

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        shooter = Acting.fill(bout) | Seeing.fill(bout) | fills.shooter(bout, shot=True)
        return shooter | {"targets": fills.people(bout, InCone.fields())}


def spray(play: Play, inputs: Cone) -> Chance[Wound]:
    people = somebody(inputs.targets, "name=Guard,range=8,body=4,armor=3")
    salvo = ready(play, inputs, shot=True)
    if "spreads" not in salvo.ammo.special:
        raise InputError("Ammunition (--ammo): only shot spreads. Fire these rounds as a ranged attack.", "ammo")
    each = [as_shot(inputs, person) for person in people]
    shots: list[Shot] = []
    for place, (person, one) in enumerate(zip(people, each, strict=True), 1):
        if person.in_front is None:
            one = one.but(in_front=sum((other.range or 0) < (one.range or 0) for other in each))
        shot = aim(play, one, salvo, place, {"Target's movement": person.movement})
        shots.append(shot._replace(rolled_tn=(shots[0] if shots else shot).rolled_tn))
    if play.live:
        play.show(_drawing(people, shots))

    def resolve() -> Chance[Wound]:
        attack = roll_attack(play, shots[0])

        def one(place: int) -> Chance[Wound]:
            shot = shots[place - 1]
            return strike(play, shot, attack.then(lambda first: read_again(play, shot, first)) if place > 1 else attack)

        return in_turn(play, people, one, {"width": "Width", "tn": "TN", "resist": "Resists"})

    return fire(play, inputs, salvo, [role(place)[0] for place in range(1, len(people) + 1)], resolve)


def _drawing(people: tuple[InCone, ...], shots: list[Shot]) -> Plot:
    shapes = [Shape("point", 0, 0, "Shooter", tone="accent")]
    for place, (person, shot) in enumerate(zip(people, shots, strict=True), 1):
        metres, half = shot.inputs.range or 0, shot.spread.width / 2 if shot.spread else 0
        shapes.append(Shape("line", metres, -half, to=(metres, half)))
        shapes.append(Shape("point", metres, 0, f"{person.title(place)}: {shot.blow.damage}", tone="harm"))
    edge = max(shapes[1::2], key=lambda line: line.x)
    return Plot("The cone", (*shapes, Shape("line", 0, 0, to=(edge.x, edge.y)), Shape("line", 0, 0, to=edge.to)))


CALCULATORS = [
    Calculator(
        "sr2.shotgun",
        "Shotgun cone",
        Cone,
        spray,
        about="One blast of shot at several people, each with their own spread, target number and Body roll.",
        steps=STEPS,
        headline=first_headline,
        chart="boxes",
        danger=drops_first,
        summary=FIRST_SUMMARY,
        subject="Ranged combat",
        aliases=("choke", "buckshot", "spread"),
        roles={ACTOR: "Attacker", TARGET: "Targets"},
        targets="targets",
    )
]
