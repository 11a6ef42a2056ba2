"""Grenades and rockets: the throw, the scatter, and then the blast, now or in the next pass."""

import re
from math import cos, floor, hypot, pi, sin
from typing import NamedTuple

from gmkit.dice import Chance, Sum
from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import (
    ACTOR,
    SCENE,
    TARGET,
    Bout,
    Calculator,
    Decimal,
    Flag,
    Forget,
    Group,
    Mean,
    Number,
    Play,
    Plot,
    RowOf,
    Ruleset,
    Shape,
    Share,
    Spend,
    Timer,
)
from gmkit.systems.sr4 import marks
from gmkit.systems.sr4.blast import Caught, Charge, Explosive
from gmkit.systems.sr4.damage import Wound
from gmkit.systems.sr4.defense import defend, helps_defender
from gmkit.systems.sr4.roller import Roller, Seeing, chosen, pool_input, present, roller, seeing
from gmkit.systems.sr4.rolling import DicePool, edge_choice, net_hits, with_edge
from gmkit.systems.sr4.shooting import ShotModifiers
from gmkit.systems.sr4.skills import ranged_skill
from gmkit.systems.sr4.targets import Dodging, Target, dodging, each_target, target_row
from gmkit.systems.sr4.weapons import GRENADE, in_hand, range_band
from gmkit.text import counted, plain

_RANGE_CLASSES = {"Rocket": "Missile launcher", "Missile": "Missile launcher", "Airburst": "Grenade launcher"}
_ON_IMPACT = ("Rocket", "Missile", "Airburst")
_STANDARD = "Standard grenade"


class Placed(Caught, Dodging):
    name = Target.name
    right = Number("Right", low=-500, high=500, help="Metres right of the aim point; left is negative")
    beyond = Number("Beyond", low=-500, high=500, help="Metres past the aim point; short of it is negative")
    body, armor, defense = Target.body, Target.armor, Dodging.defense


class Lob(Explosive, Roller, Seeing):
    grenade = Explosive.grenade
    delivery = RowOf("Delivery", "scatter", example=_STANDARD, help="Left out, a standard grenade")
    range = Decimal("Metres", example=12, keep="pair").optional()
    pool = pool_input(example=7)
    strength = Number("Strength", high=50, example=4).optional()
    spot = Flag("At a spot", keep="once", help="Unopposed; otherwise the first target defends, if they have a defense")
    targets = Group(
        "Targets",
        Placed,
        example=[{"name": "Guard", "body": 4, "armor": 6}, {"name": "Ganger", "right": 3, "body": 5, "armor": 2}],
    )
    modifiers = ShotModifiers(rare=True)
    sensor = Number("Sensor", high=20, rare=True)
    timed = Flag("Goes off next pass", rare=True, help="Sets a timer, and leaves the damage until then")
    thrown_in = Number("Thrown in pass", 1, low=1, high=9, rare=True)
    score = Number("Thrower's score", low=-300, high=300, rare=True).optional()
    edge_after = edge_choice("Edge after the roll", "attack")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        rows = [target_row(bout, who, impact=True) | dodging(bout, who) for who in bout.targets]
        filled: dict[str, object] = {"targets": rows}
        if who := bout.actor:
            weapon, _, own = in_hand(bout, cls, GRENADE)
            table = bout.rules.table("scatter")
            usual = table.find(weapon.figures.get("range_class", "")) if weapon else None
            delivery = chosen(bout, cls.delivery) or usual or table.row(_STANDARD)
            filled |= {name: value for name, value in own.items() if value or name != "grenade"}
            filled |= roller(bout, ranged_skill(bout.rules, _range_class(bout.rules, delivery))) | seeing(bout)
            counts = {"Aiming": who.number(marks.AIM), "Attacker running": marks.RUNNING in who.marks}
            filled |= {"delivery": delivery.label, "modifiers": present(bout.rules, "ranged-modifiers", counts)}
            now = bout.fight.current
            filled["timed"] = bool(now and delivery.name not in _ON_IMPACT)
            filled |= {"thrown_in": now.phase, "score": now.score} if now else {}
        return filled


class Landing(NamedTuple):
    scatter: int
    dv: int
    """What reaches the first target."""
    hit: bool
    boxes: int
    track: str
    drops: bool
    timed: bool = False

    def __str__(self) -> str:
        place = f"Lands {self.scatter} m off" if self.scatter else "On target"
        if self.timed:
            return f"{place}; goes off next pass"
        return f"{place}: {Wound(self.hit, self.boxes, self.track, self.drops)}" if self.hit else place


def _range_class(rules: Ruleset, delivery: Row) -> Row | None:
    return rules.table("weapon-ranges").find(_RANGE_CLASSES.get(delivery.name, delivery.name))


def _read_scatter(text: str) -> tuple[int, bool]:
    """How many dice, and whether the Sensor comes off."""
    found = re.fullmatch(r"([0-9]{1,2})d6(-sensor)?", plain(text).lower().replace(" ", ""))
    if not found:
        raise InputError(f"'{text}' is not a scatter such as 2D6, or 2D6 - Sensor.")
    return int(found[1]), bool(found[2])


def lob(play: Play, throw: Lob) -> Chance[Landing]:
    charge = throw.charge(play)
    delivery = throw.delivery or play.table("scatter").row(_STANDARD)
    attack = _attack_pool(play, throw, delivery).hits("attack")
    guard = _defense_pool(play, throw)
    net = net_hits(play, attack, defend(play, guard)) if guard else attack
    throw.keep_in_hand(play, GRENADE, throw.grenade)
    play.effect(Spend(ACTOR, "actions", 2 if delivery.name in ("Rocket", "Missile") else 1), Forget(ACTOR, marks.AIM))
    dice, sensed = delivery.read("Metres", _read_scatter)
    if throw.sensor and not sensed:
        raise InputError(f"Sensor (--sensor): it does not count for this delivery, {delivery.label}.", "sensor")

    def distance(net: int, rolled: int) -> int:
        metres = play.tally("Scatter")
        metres.start("Scatter dice", rolled, delivery, "Metres")
        metres.add("Sensor", -throw.sensor)
        metres.add(counted(net, "net hit"), -net * abs(delivery.number("Per net hit")), delivery, "Per net hit")
        return metres.total("Metres off", least=0)

    scatter = net.both(play.throw("scatter", Sum(dice), SCENE), distance)
    return scatter.then(lambda metres: _land(play, throw, charge, metres))


def _attack_pool(play: Play, throw: Lob, delivery: Row) -> DicePool:
    kind = _range_class(play.rules, delivery)
    pool = throw.dice_pool(play, "Attack pool", ranged_skill(play.rules, kind), purpose="attack")
    if throw.range is not None and kind and throw.strength is None and play.is_player(ACTOR):
        pool.name += f", at {throw.range:g} m"
    elif throw.range is not None and kind:
        band = range_band(play, kind, throw.range, throw.strength)
        pool.add_row(band, label=f"{band.label} range")
    pool.add_all(modifier for modifier in throw.modifiers if not helps_defender(modifier))
    throw.add_visibility(pool)
    return pool


def _defense_pool(play: Play, throw: Lob) -> DicePool | None:
    if throw.spot or not throw.targets or (throw.targets[0].defense is None and not play.is_player(TARGET)):
        return None
    pool = throw.targets[0].defense_pool(play, 1)
    if pool:
        pool.add_row(play.table("defense-modifiers").row("Area weapon"))
        pool.add_all(filter(helps_defender, throw.modifiers))
    return pool


def _land(play: Play, throw: Lob, charge: Charge, metres: int) -> Chance[Landing]:
    def place(face: int) -> tuple[float, float]:
        row = play.table("scatter-diagram").row(str(face))
        play.note("Direction", row.text("Lands"), row=row, column="O'clock")
        play.explain(f"scatters {row.text('Lands')}")
        play.detail(direction=row.text("Lands"))
        angle = row.number("O'clock") * pi / 6
        return metres * sin(angle), metres * cos(angle)

    spots = play.throw("direction", Sum(1), SCENE).map(place) if metres else Chance.sure((0.0, 0.0))
    if play.live:
        landed = spots.then(lambda at: _go_off(play, throw, charge, *at))
    elif throw.targets:
        values = spots.map(lambda at: charge.reach(play, throw.targets[0], 1, _away(throw.targets[0], *at)))
        landed = values.then(lambda value: _hurt(play, throw, charge, 1, value).map(lambda wound: (value, wound)))
    else:
        landed = Chance.sure((0, charge.nothing))
    return landed.map(lambda first: Landing(metres, first[0] if charge.blow else 0, *first[1], throw.timed))


def _away(target: Placed, x: float, y: float) -> float:
    return hypot(target.right - x, target.beyond - y)


def _hurt(play: Play, throw: Lob, charge: Charge, number: int, value: int) -> Chance[Wound]:
    if throw.timed:
        return Chance.sure(charge.nothing._replace(hit=value > 0))
    return charge.hurt(play, throw.targets[number - 1], number, value)


def _go_off(play: Play, throw: Lob, charge: Charge, x: float, y: float) -> Chance[tuple[int, Wound]]:
    """The DV that reaches the first target, and their wound."""
    people = [(each.title(number), each.right, each.beyond) for number, each in enumerate(throw.targets, 1)]
    drift = (Shape("arrow", 0, 0, to=(x, y), tone="accent"),) if x or y else ()
    play.show(Plot("Scatter and blast", (*charge.shapes(x, y, people), Shape("point", 0, 0, tone="accent"), *drift)))
    values = [charge.reach(play, each, number, _away(each, x, y)) for number, each in enumerate(throw.targets, 1)]
    if throw.timed:
        _set_timer(play, throw, x, y)
    if not throw.targets:
        return Chance.sure((0, charge.nothing))
    if throw.timed:
        wounds = _hurt(play, throw, charge, 1, values[0])
    else:
        wounds = each_target(
            play, throw.targets, lambda _, number: _hurt(play, throw, charge, number, values[number - 1])
        )
    return wounds.map(lambda wound: (values[0], wound))


def _set_timer(play: Play, throw: Lob, x: float, y: float) -> None:
    """Each grenade keeps its own distances, as several can be in the air."""
    rows = [
        {"name": each.title(number), "metres": floor(_away(each, x, y) * 10 + 1e-6) / 10}
        | {name: each.values[name] for name in ("body", "armor") if each.given(name)}
        | ({"bounces": " ".join(map(str, each.bounces))} if each.bounces else {})
        for number, each in enumerate(throw.targets, 1)
    ]
    inputs = {
        "grenade": throw.grenade.label if throw.grenade else None,
        "damage": str(throw.damage) if throw.damage else None,
        "ap": throw.ap,
        "blast": str(throw.blast) if throw.blast else None,
        "metres": round(hypot(x, y)),
        "targets": rows,
    }
    label = f"{throw.grenade.label} grenade" if throw.grenade else "Grenade"
    play.effect(Timer(label, 0, throw.thrown_in + 1, throw.score, "sr4.blast", tuple(inputs.items())))


CALCULATORS = [
    Calculator(
        "sr4.grenade",
        "Grenade",
        Lob,
        lob,
        about="Throw or launch a grenade: the scatter, drawn, and the blast on each target.",
        subject="Ranged combat",
        aliases=["throw", "scatter", "rocket", "missile", "launcher"],
        steps=[*with_edge("attack", "soak"), "defense", "scatter", "direction", "shock"],
        headline=str,
        chart="dv",
        summary=[
            Share("catches the target", lambda landing, throw: landing.hit if throw.targets else None),
            Mean("boxes on average", lambda landing, throw: None if throw.timed else landing.boxes),
            Share("drops the target", lambda landing, throw: None if throw.timed else landing.drops),
            Mean("metres of scatter", lambda landing, _: landing.scatter),
        ],
        roles={ACTOR: "Thrower", TARGET: "Targets"},
        targets="targets",
    )
]
