"""Attacks on several targets: shotgun shells, explosives and suppressive fire.

Each target is read as the target of a single shot: the attack's inputs with that target's row laid over them. On the
command line, an input named like `each_evasions` holds a value for each target, in order, and reaches that target as
`evasions`.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import (
    ACTOR,
    ROLL,
    TARGET,
    Calculator,
    Decimal,
    Flag,
    Group,
    Harm,
    Inputs,
    Number,
    Play,
    RowOf,
    Share,
    Text,
    numbered,
)
from gmkit.systems.cpr import afflictions, harm, sources, weapons
from gmkit.systems.cpr.checks import Check, Term, contest, defence, difficulty, roll, verdict, whose
from gmkit.systems.cpr.dice import Roll
from gmkit.systems.cpr.harm import MISS, Blow, Struck, Wound
from gmkit.systems.cpr.inputs import Roller, base_field
from gmkit.systems.cpr.ranged import dodge_check, would_dodge
from gmkit.systems.cpr.sources import ArmorLeft
from gmkit.systems.cpr.weapons import RANGED_TAGS, Armed, Firing, Guided, Loaded, is_gun

T = TypeVar("T", Wound, "Pinned")
_AS_TARGET = ("bonus", "luck", "wounds", "conditions", "ref")


class Person(Inputs):
    """The order of the inputs is that in which a target is typed by position."""

    name = Text("Name", of=TARGET)
    defense = Number(
        "Concentration base", low=-20, high=60, of=TARGET, source=sources.base_in("Concentration")
    ).optional()
    bonus = Number("Modifier", low=-50, high=50, of=TARGET, kept_as="target_bonus", rare=True)
    luck = Number("LUCK spent", high=30, of=TARGET, kept_as="target_luck", rare=True)
    wounds = Roller.wounds.but(of=TARGET, kept_as="target_wounds")
    conditions = Roller.conditions.but(of=TARGET, kept_as="target_conditions")
    vehicle = Struck.vehicle.but(section="")


class Caught(Person):
    name = Person.name
    sp = Number("SP", of=TARGET, source=ArmorLeft("body")).optional()
    dodge = Flag("Dodges", of=TARGET, lasts="fight", source=would_dodge)
    defense = Number("Evasion base", low=-20, high=60, of=TARGET, source=sources.base_in("Evasion")).optional()
    cover = RowOf("Cover", "cover", of=TARGET, lasts="fight", rare=True)
    cover_hp = Struck.cover_hp.but(section="")
    hp_left = Struck.hp_left.but(section="")
    ref = Number("REF", high=30, of=TARGET, source=sources.reflexes, rare=True).optional()
    resist = Number("Base to resist ammunition", high=60, of=TARGET, source=weapons.resist_base, rare=True).optional()


def _weapon_with(mode: str, example: str) -> RowOf:
    """Each fire mode remembers its own weapon."""
    carried = weapons.first_carried(partial(is_gun, mode=mode))
    return Armed.weapon.but(source=carried, example=example, kept_as=f"{mode} weapon")


def _each_target(attack: Inputs) -> list[tuple[str, Struck]]:
    """Every target's role and inputs. With none listed there is one, without armour."""
    rows = attack.values.get("targets") or (Inputs({}),)
    each = {name.removeprefix("each_"): values for name, values in attack.values.items() if name.startswith("each_")}
    for name, values in each.items():
        if len(values) > len(rows):
            label = f"Each {name}".replace("_", " ")
            raise InputError(f"{label}: there are {len(values)} values for {len(rows)} targets.", f"each_{name}")
    found = []
    for place, row in enumerate(rows):
        own = {f"target_{name}" if name in _AS_TARGET else name: value for name, value in row.values.items()}
        own |= {name: values[place] for name, values in each.items() if place < len(values)}
        role = numbered(TARGET, place + 1)
        found.append((role, Struck({**attack.values, **own, "row": role})))
    return found


def for_each(
    play: Play, attack: Inputs, resolve: Callable[[str, Struck], Chance[T]], tell: Callable[[T], str]
) -> Chance[T]:
    """The first target's outcome, which the odds are for. A run lists them all."""
    targets = _each_target(attack)
    if not play.live:
        return resolve(*targets[0])
    chances = [resolve(role, target) for role, target in targets]
    done = []
    for (role, target), chance in zip(targets, chances, strict=True):
        if outcome := chance.only():
            done.append((role, target.values.get("name") or role.replace(".", " ").capitalize(), outcome))
    play.detail(targets=[{"name": name} | dict(outcome._asdict()) for _, name, outcome in done])
    if len(targets) > 1 and len({outcome for _, _, outcome in done}) == 1:
        everyone = "Both" if len(targets) == 2 else f"All {len(targets)}"
        play.headline(f"{everyone}: {_uncapitalised(tell(done[0][2]))}")
    elif len(targets) > 1:
        play.headline("; ".join(f"{name}: {_uncapitalised(tell(outcome))}" for _, name, outcome in done))
    # Once anyone is hurt, a fight shows a line for each person in place of the headline.
    told = [proposal.effect.who for proposal in play.record.proposals if isinstance(proposal.effect, Harm)]
    told += [role for role, _ in targets if play.is_left_open(role)]
    for role, _, outcome in done:
        if told and role not in told:
            play.tell(role, _uncapitalised(tell(outcome)))
    return chances[0]


def _uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


def _check(play: Play, inputs: Armed, skill: str, tags: tuple[str, ...] = ()) -> Check:
    terms = tuple(weapons.attack_terms(play, inputs))
    return Check("attack", skill, inputs, (*RANGED_TAGS, *tags), terms=terms, title="Attack")


def _attack(play: Play, inputs: Armed, check: Check, dv: int | None) -> Chance[int]:
    """The total of the one check, which each target then faces."""
    weapons.ready(play, inputs)
    weapons.take_action(play, inputs)

    def total(attack: Roll) -> int:
        if play.live:
            play.detail(total=attack.total)
            play.explain(f"attack {attack.total}" if dv is None else verdict(attack.total, dv))
            weapons.check_jam(play, inputs, attack)
        return attack.total

    if play.live and dv is not None:
        return contest(play, check, dv).map(lambda pair: total(pair[0]))
    # Beating the DV is not yet a hit, so the odds have no mark at which to keep a roll that could be thrown again.
    return roll(play, check).map(total)


def _mode(play: Play, inputs: Armed, name: str, needs: str) -> Row:
    mode = play.table("fire-modes").row(name)
    if inputs.weapon and not is_gun(inputs.weapon, needs):
        play.refuse(f"{mode.label}: the {inputs.weapon.label} has no such mode.")
    play.note("Reach", mode.text("Reach"), row=mode, column="Reach")
    return mode


_TWO = [{"name": "Guard", "sp": 11}, {"name": "Solo", "sp": 7, "dodge": True, "defense": 13}]


class Spray(Firing):
    base = base_field(weapons.attack_base)
    weapon = _weapon_with("shells", "Shotgun")
    targets = Group("Everyone in front", Caught, of=TARGET, example=_TWO)
    # A shotgun's own damage and ammunition are those of its slugs.
    damage = Firing.damage.but(source=sources.nothing)
    ammo = Firing.ammo.but(source=sources.nothing, kept_as="shells")


def spray(play: Play, shells: Spray) -> Chance[Wound]:
    mode = _mode(play, shells, "Shells", "shells")
    weapons.fire(play, shells, mode)
    dice, ammo = weapons.damage_dice(play, shells, mode), weapons.load(play, shells, "shell")
    dv = mode.number("DV")
    check = _check(play, shells, shells.weapon.text("Skill") if shells.weapon else "Shoulder Arms", ("shot",))
    attack = _attack(play, shells, check, dv)

    def resolve(role: str, target: Struck) -> Chance[Wound]:
        def to_beat(total: int) -> Chance[int]:
            if target.values.get("dodge"):
                dodge = dodge_check(play, target, role)._replace(ties_at=total)
                return roll(play, dodge).map(lambda rolled: max(dv, rolled.total))
            at_them = check._replace(inputs=target, at=role)
            return Chance.sure(difficulty(play, at_them, Term(mode.label, dv, mode, "DV"), whose(target, role, "DV")))

        def hit() -> Chance[Wound]:
            return weapons.land(play, harm.attack_damage(play, Blow(dice, target, role, ammo=ammo)))

        landed = attack.then(lambda total: to_beat(total).map(lambda need: total > need) if total > dv else _NO)
        return landed.then(lambda lands: hit() if lands else Chance.sure(MISS))

    return for_each(play, shells, resolve, harm.headline)


_NO = Chance.sure(False)


class Blast(Guided):
    base = base_field(weapons.attack_base)
    weapon = _weapon_with("explosive", "Grenade launcher")
    range = Decimal("Range", of=ROLL, assumed=20, example=20).optional()
    ammo = Firing.ammo.but(lasts="roll", rare=False, help="Left out, armour-piercing")
    targets = Group("Everyone in the blast", Caught, of=TARGET, example=_TWO)
    dv = Number("DV", of=ROLL, rare=True, help="In place of the range table's").optional()
    still_caught = Flag(
        "Scatter still catches them", of=ROLL, after="attack", help="List only those in the area where it lands"
    )


def blast(play: Play, shot: Blast) -> Chance[Wound]:
    weapons.fire(play, shot, _mode(play, shot, "Explosive", "explosive"))
    dice = weapons.damage_dice(play, shot, shot.weapon)
    ammo = weapons.load(play, shot, "" if shot.weapon else "grenade")
    if shot.dv is not None:
        start = Term("As given", shot.dv)
    elif shot.weapon and shot.range is not None:
        band = weapons.range_band(play, shot.weapon.text("Range"), shot.range)
        start = Term(f"{band.row.label}, {band.column} m", band.row.number(band.column), *band)
    else:
        raise (Blast.range if shot.weapon else Blast.weapon).refuse("a value is needed, or else the DV.")
    check = _check(play, shot, shot.weapon.text("Skill") if shot.weapon else "Heavy Weapons")
    dv = difficulty(play, check, start)
    attack = _attack(play, shot, check, dv)
    near = weapons.smart_reach(play.rules, ammo)
    attack = attack.then(lambda t: weapons.smart_retry(play, shot, dv) if 0 <= dv - t <= near else Chance.sure(t))
    if play.live and (thrown := attack.only()) is not None and thrown <= dv:
        play.explain("the GM moves the centre to somewhere in the area that was meant")

    def resolve(role: str, target: Struck) -> Chance[Wound]:
        def caught(total: int) -> Chance[bool]:
            if total <= dv and not shot.still_caught:
                return _NO
            if not target.values.get("dodge"):
                return Chance.sure(True)
            dodge = dodge_check(play, target, role, shot_at=False)._replace(dv=total)
            return roll(play, dodge).map(lambda leap: leap.total <= total)

        def hit() -> Chance[Wound]:
            return weapons.land(play, harm.attack_damage(play, Blow(dice, target, role, ammo=ammo, explosive=True)))

        return attack.then(caught).then(lambda lands: hit() if lands else Chance.sure(MISS))

    return for_each(play, shot, resolve, harm.headline)


class Suppressing(Loaded):
    base = base_field(sources.base_in("Autofire"), "Autofire base")
    weapon = _weapon_with("autofire", "Heavy SMG")
    targets = Group("Everyone out of cover", Person, of=TARGET, example=[{"name": "Guard", "defense": 8}]).needed()


class Pinned(NamedTuple):
    suppressed: bool


def suppress(play: Play, burst: Suppressing) -> Chance[Pinned]:
    weapons.fire(play, burst, _mode(play, burst, "Suppressive", "autofire"))
    attack = _attack(play, burst, _check(play, burst, "Autofire", ("autofire",)), None)

    def resolve(role: str, target: Struck) -> Chance[Pinned]:
        def pinned(total: int, nerve: Roll) -> Pinned:
            if play.is_left_open(role):
                play.leave_open(role, f"must move to cover unless their Concentration is {total} or more")
            elif play.live and total > nerve.total:
                play.effect(afflictions.inflict(role, afflictions.condition(play.rules, "Suppressed"), "action-end"))
            return Pinned(total > nerve.total)

        nerve = defence(target, "Concentration", role=role)._replace(ties_at=attack.only() if play.live else None)
        return attack.both(roll(play, nerve), pinned)

    return for_each(play, burst, resolve, _pinned)


def _pinned(outcome: Pinned) -> str:
    return "Must move to cover" if outcome.suppressed else "Stands firm"


CALCULATORS = [
    Calculator(
        "cpr.shells",
        "Shotgun shells",
        Spray,
        spray,
        about="One check and one damage roll for everyone close in front. The odds are for the first target.",
        subject="Ranged combat",
        aliases=["buckshot"],
        steps=["attack", "defense", "resist", *harm.HARM_STEPS],
        headline=harm.headline,
        chart="hp_lost",
        danger=harm.drops,
        summary=harm.SUMMARY,
        roles={ACTOR: "Attacker", TARGET: "Targets"},
        targets="targets",
    ),
    Calculator(
        "cpr.explosive",
        "Explosive",
        Blast,
        blast,
        about="A grenade or rocket, on everyone in its area. The odds are for the first target.",
        subject="Ranged combat",
        aliases=["grenade", "rocket", "blast"],
        steps=["attack", "smart", "defense", "resist", *harm.HARM_STEPS],
        headline=harm.headline,
        chart="hp_lost",
        danger=harm.drops,
        summary=harm.SUMMARY,
        roles={ACTOR: "Attacker", TARGET: "Targets"},
        targets="targets",
    ),
    Calculator(
        "cpr.suppress",
        "Suppressive fire",
        Suppressing,
        suppress,
        about="Autofire against each target's Concentration. The odds are for the first target.",
        subject="Ranged combat",
        steps=["attack", "defense"],
        headline=_pinned,
        chart="suppressed",
        summary=[Share("suppressed", lambda outcome, _: outcome.suppressed)],
        roles={ACTOR: "Attacker", TARGET: "Targets"},
        targets="targets",
    ),
]
