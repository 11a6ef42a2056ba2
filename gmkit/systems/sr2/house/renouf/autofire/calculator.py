"""The calculator `sr2.autofire`: one roll of full auto, walked across several targets."""

from typing import Any

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.rules import ACTOR, ROLL, TARGET, Decimal, Field, Group, Number, Play
from gmkit.systems.sr2.house.renouf.autofire.volley import rounds_grid, rounds_hit
from gmkit.systems.sr2.house.renouf.dodge.roll import Dodging
from gmkit.systems.sr2.ranged.attack import STEPS, fire
from gmkit.systems.sr2.ranged.carried import Armed, weapon_field
from gmkit.systems.sr2.ranged.fields import band_field, range_to_area
from gmkit.systems.sr2.ranged.firing import walked_rounds
from gmkit.systems.sr2.ranged.inputs import Firing, Person
from gmkit.systems.sr2.ranged.several import SHARED_MODIFIERS, ShotAt, as_shot, at_several, one_roll, somebody
from gmkit.systems.sr2.ranged.shot import Salvo, Shot, aim, ready, with_dice
from gmkit.systems.sr2.resistance import Wound
from gmkit.text import counted


class Sprayed(ShotAt):
    name = Person.name
    rounds = Number("Rounds", of=TARGET, low=1, high=60, help="By default, an even share of those left").optional()
    walk = Decimal("Gap", of=TARGET, high=60, help="Metres from the last target, over which the fire is walked")
    body, armor, dodge = Person.body, Person.armor, Person.dodge


class WalkingFire(Firing):
    weapon = weapon_field("AK-97", "firearms", mode="fa")
    dice, pool, range = Firing.dice, Firing.pool, range_to_area().optional()
    targets = Group(
        "Targets",
        Sprayed,
        of=TARGET,
        also=("target",),
        example=[
            {"name": "First", "rounds": 4, "body": 4, "armor": 4},
            {"name": "Second", "rounds": 4, "walk": 2, "body": 4, "armor": 4},
        ],
    )
    modifiers = SHARED_MODIFIERS
    dodge_modifier, dodge_disasters = Dodging.dodge_modifier.but(of=ROLL), Dodging.dodge_disasters
    carried, band = Armed.carried_for("fa"), band_field(ROLL)

    @classmethod
    def fields(cls) -> dict[str, Field[Any]]:  # type: ignore[override]
        left_out = ("mode", "rounds", "quick_draw", "reaction")
        return {name: field for name, field in super().fields().items() if name not in left_out}


def walk_fire(play: Play, inputs: WalkingFire) -> Chance[Wound]:
    people = somebody(inputs.targets)
    walks = [walked_rounds(inputs, person.walk) for person in people]
    allotted = [person.rounds for person in people]
    total = None if None in allotted else sum(filter(None, allotted))
    salvo = ready(play, inputs.but(mode="fa", rounds=total), sum(walks))
    shots = with_dice(play, _aim_at_each(play, inputs, salvo, _shares(allotted, salvo.burst.rounds), walks))

    def resolve() -> Chance[Wound]:
        wound = one_roll(play, people, shots, {"tn": "First TN", "rounds_hit": "Rounds hit", "resist": "Resists"})
        if play.live:
            names = [person.title(place) for place, person in enumerate(people, 1)]
            play.record.figures.insert(0, rounds_grid(play, list(zip(names, shots, strict=True))))
            hits = [count for shot in shots if (count := rounds_hit(play, shot)) is not None]
            if len(hits) == len(shots):
                strays = salvo.burst.rounds + salvo.burst.walked - sum(hits)
                play.detail(all_strays=strays)
                play.explain(counted(strays, "stray round"))
        return wound

    return fire(play, inputs, salvo, len(shots), resolve)


def _shares(allotted: list[int | None], total: int) -> list[int]:
    """Those without an allotment share what is left, the first of them taking any odd rounds."""
    sharing, left = allotted.count(None), total - sum(filter(None, allotted))
    if left < sharing:
        raise InputError(f"Targets: {total} rounds are too few to go round. Allot them.", "targets")
    shares = iter(left // sharing + (at < left % sharing) for at in range(sharing))
    return [rounds or next(shares) for rounds in allotted]


def _aim_at_each(play: Play, inputs: WalkingFire, salvo: Salvo, shares: list[int], walks: list[int]) -> list[Shot]:
    each = play.table("ranged-modifiers").row("Earlier target this phase").number()
    shots: list[Shot] = []
    fired = inputs.fired
    for place, (person, rounds, walked) in enumerate(zip(inputs.targets, shares, walks, strict=True), 1):
        burst = salvo.burst._replace(rounds=rounds, earlier=fired + walked, walked=walked)
        extra = {"Target's movement": person.movement, f"Earlier targets ×{place - 1}": each * (place - 1)}
        shots.append(aim(play, as_shot(inputs, person), salvo._replace(burst=burst), place, extra))
        fired += walked + rounds
    return shots


WALKING_FIRE = at_several(
    "sr2.autofire",
    "Autofire",
    WalkingFire,
    walk_fire,
    about="Allot rounds to several targets and enter one roll: see which rounds hit whom, and what each dodge does.",
    steps=STEPS[1:],
    aliases=("full auto", "walking fire", "spray"),
    roles={ACTOR: "Attacker", TARGET: "Targets"},
)
