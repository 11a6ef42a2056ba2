"""What all attacks share: the weapon, its ammunition, the aim, and the Action that they cost."""

from collections.abc import Callable
from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.errors import InputError, TableError
from gmkit.reference import Row
from gmkit.reference.spans import span_of
from gmkit.rules import (
    ACTOR,
    Bout,
    Code,
    Field,
    Flag,
    Forget,
    Harm,
    Inputs,
    Modifiers,
    Number,
    Play,
    Remember,
    RowOf,
    Ruleset,
    Spend,
    Weapon,
)
from gmkit.systems.cpr import afflictions, harm, rolls
from gmkit.systems.cpr.checks import Check, Checker, Term, chosen, defence, difficulty, missing, own_fill, roll, verdict
from gmkit.systems.cpr.dice import Plain, Roll, read_d6
from gmkit.systems.cpr.figures import figure, has, is_dash, parts
from gmkit.systems.cpr.harm import STOPPED, Blow, Wound
from gmkit.systems.cpr.rolls import DiceRoll

RANGED, MELEE = "ranged-weapons", "melee-weapons"
JAMMED = "jammed"
FIRST_ATTACK = "first-attack"
RANGED_TAGS = ("attack", "ranged attacks")


class Armed(Checker):
    weapon = RowOf("Weapon", RANGED, keep="actor")
    gear = Modifiers("Weapon bonuses", "attack-bonuses", keep="actor", rare=True)
    poor = Flag("Poor quality", rare=True, help="Jams on a natural 1")
    jammed = Flag("Jammed", rare=True)


class Damaging(Armed):
    damage = Code("Damage dice", read_d6, rare=True, keep="once", help="In place of the weapon's")


class Single(Damaging):
    """An attack on one target."""

    aim = RowOf("Aimed at", "aimed-shots", keep="once")
    second_attack = Flag("Second attack of the Action", rare=True, help="At ROF 2")


class Loaded(Armed):
    loaded = Number("Rounds loaded", high=1000, rare=True, keep="once").optional()


class Firing(Damaging, Loaded):
    ammo = RowOf("Ammunition", "ammunition", rare=True, keep="actor")


class Guided(Firing):
    """Something that can fire smart ammunition."""

    smart_luck = Number("LUCK on a smart round's retry", high=30, rare=True, keep="once")


def weapon_row(rules: Ruleset, name: str) -> Row | None:
    return rules.table(RANGED).find(name) or rules.table(MELEE).find(name)


def is_gun(weapon: Row | None, mode: str = "") -> bool:
    """Whether it is a ranged weapon, with this among its modes."""
    return weapon is not None and weapon.table.id == RANGED and has(weapon, "Modes", mode)


def damage_dice(play: Play, inputs: Damaging, row: Row | None) -> int:
    """`row` gives them unless they are typed."""
    if inputs.damage is not None:
        play.note("Damage", f"{inputs.damage}d6")
        return inputs.damage
    if row is None:
        raise missing(type(inputs), "weapon", "a weapon or its damage dice (--damage) is needed.")
    play.note(f"Damage, {row.label}", row.text("Damage"), row=row, column="Damage")
    return row.read("Damage", read_d6)


def attack_terms(play: Play, inputs: Armed, scoped: Callable[[], bool] = bool) -> list[Term]:
    """The aim and the weapon's bonuses. `scoped` tells whether a sniping scope helps this attack."""
    aim = inputs.as_(Single).aim
    terms = [Term(f"Aimed shot, {aim.label.lower()}", aim.number("Check"), aim, "Check")] if aim else []
    for modifier in inputs.gear:
        if modifier.row.name == "Sniping scope" and not scoped():
            play.note(modifier.row.label, "does not help this attack")
        else:
            terms.append(Term(modifier.row.label, modifier.value, modifier.row))
    return terms


def ready(play: Play, inputs: Armed) -> None:
    """Refuse an attack that the weapon or its wielder is in no state to make."""
    if inputs.jammed:
        play.refuse("Poor quality: the weapon is jammed, and takes an Action to clear.")
    suffered = afflictions.listed(play.rules, inputs.conditions, "conditions")
    barred = afflictions.saying(suffered, "no two-handed")
    if barred and inputs.weapon and is_gun(inputs.weapon) and inputs.weapon.number("Hands") > 1:
        play.refuse(f"{barred.label}: no two-handed weapons, and the {inputs.weapon.label} takes two.")


def take_action(play: Play, inputs: Armed, twice: bool = False) -> None:
    """Spend the Action, unless this is the second of the attacks that it allows. `twice` is ROF 2."""
    single = inputs.as_(Single)
    twice = twice and not single.aim
    if single.second_attack:
        if not twice:
            play.refuse("Rate of fire: a second attack in one Action needs ROF 2, and cannot be an aimed shot.")
        play.effect(Forget(ACTOR, FIRST_ATTACK))
        return
    play.effect(Spend(ACTOR, "actions"))
    if twice:
        play.effect(Remember(ACTOR, FIRST_ATTACK, label="One more ROF 2 attack", until="action-end"))


def check_jam(play: Play, inputs: Armed, attack: Roll) -> None:
    if inputs.poor and attack.fumble:
        play.explain("the weapon jams")
        play.detail(jammed=True)
        play.effect(Remember(ACTOR, JAMMED, str(inputs.weapon.label) if inputs.weapon else "", "Weapon jammed"))


def fire(play: Play, inputs: Loaded, mode: Row | None = None) -> None:
    """Spend the rounds of a fire mode, or one."""
    rounds = mode.number("Rounds") if mode else 1
    if inputs.loaded is not None and inputs.loaded < rounds:
        what = f"{mode.label} takes {rounds} rounds" if mode and rounds > 1 else "A shot takes a round"
        play.refuse(f"{what}, and the weapon holds {inputs.loaded}. Reloading is an Action.")
    if mode and rounds > 1:
        play.note("Rounds spent", rounds, row=mode, column="Rounds")
    if inputs.weapon and is_gun(inputs.weapon) and not is_dash(inputs.weapon.text("Mag")):
        play.effect(Spend(ACTOR, "ammo", rounds, str(inputs.weapon.label)))


def load(play: Play, inputs: Firing, kind: str = "") -> Row | None:
    """The ammunition chosen, or else the first type that fits. `kind` is what the weapon fires, if not its usual."""
    weapon = inputs.weapon
    kind = kind or (weapon.text("Ammo").lower() if weapon and is_gun(weapon) else "")
    if inputs.ammo:
        if weapon and not (kind and has(inputs.ammo, "Comes as", kind)):
            fires = f"fires a {kind}" if kind else "takes none"
            comes = inputs.ammo.text("Comes as")
            play.refuse(f"Ammunition: {inputs.ammo.label} comes as {comes}; the {weapon.label} {fires}.")
        play.note("Ammunition", inputs.ammo.label, row=inputs.ammo, column="Effect")
        return inputs.ammo
    return next((row for row in play.table("ammunition").named_rows() if kind and has(row, "Comes as", kind)), None)


def smart_reach(rules: Ruleset, ammo: Row | None) -> int:
    """The widest miss that this ammunition tries again; -1 if it tries none."""
    smart = ammo is not None and has(ammo, "Effect", "rolls again")
    return figure(rules, "Smart round retries a miss by").number() if smart else -1


def smart_retry(play: Play, shot: Guided, dv: int) -> Chance[int]:
    """The total of the round's own check, to which only LUCK adds."""
    base = figure(play.rules, "Smart round's base").number()
    left = None if shot.luck_left is None else shot.luck_left - shot.luck
    retry = Inputs({"base": base, "luck": shot.smart_luck, "luck_left": left})
    totals = roll(play, Check("smart", "Smart round", retry, title="Smart round", dv=dv, attack=shot))
    if play.live and (again := totals.only()):
        play.explain(f"smart round: {verdict(again.total, dv)}")
    return totals.map(lambda again: again.total)


class Band(NamedTuple):
    row: Row
    column: str


def range_band(play: Play, name: str, metres: float) -> Band:
    """The cell of the range table that holds the DV. Overruled, a shot out of range uses the farthest."""
    table = play.table("range")
    row, reached = table.row(name), ""
    for column, cell in zip(table.columns[1:], row.cells[1:], strict=True):
        span = span_of(column)
        if span is None:
            raise TableError(f"In the table '{table.title}', the column '{column}' must be metres, like 7-12.")
        if metres <= span.high:
            if is_dash(cell):
                break
            return Band(row, column)
        reached = reached if is_dash(cell) else column
    farthest = f"; its farthest band is {reached} m" if reached else ""
    play.refuse(f"Out of range: {row.label} has no DV at {metres:g} m{farthest}.")
    return Band(row, reached or table.columns[1])


def land(play: Play, blow: Blow) -> Chance[Wound]:
    """A hit with ammunition, which may do something other than damage."""
    ammo = blow.ammo
    if ammo and has(ammo, "Effect", "no damage"):
        play.explain(ammo.text("Effect"))
        return Chance.sure(STOPPED)
    if ammo is None or is_dash(ammo.text("Resist DV")):
        return harm.strike(play, blow)
    if harm.cover_left(blow.target) and not blow.explosive:
        play.explain("the cover stops it")
        return Chance.sure(STOPPED)
    skill = resist_skill(ammo)
    # The base and LUCK that the target dodged with are not those of this check.
    resisting = blow.target.but(defense=blow.target.values.get("resist"), target_luck=0, target_bonus=0)
    check = defence(resisting, skill, role=blow.role, step="resist")._replace(attack=blow.inputs)
    dv = difficulty(play, check, Term(ammo.label, ammo.number("Resist DV"), ammo, "Resist DV"), "DV to resist")
    try:
        totals = roll(play, check._replace(dv=dv)).map(lambda resisted: resisted.total)
    except InputError as error:
        if error.field != "defense":
            raise
        raise InputError(f"{ammo.label} needs the target's {skill} base (--resist).", "resist") from None
    if play.live and (total := totals.only()) is not None:
        play.explain(verdict(total, dv))
    failed = totals.map(lambda total: total <= dv)
    return failed.then(lambda fails: _succumb(play, blow, ammo) if fails else Chance.sure(STOPPED))


def resist_skill(ammo: Row | None) -> str:
    return (ammo.text("Resist DV").partition(" ")[2].strip() if ammo else "") or "Resist Torture/Drugs"


def _succumb(play: Play, blow: Blow, ammo: Row) -> Chance[Wound]:
    cell = ammo.text("Effect")
    play.note(ammo.label, cell, row=ammo, column="Effect")
    play.explain(cell)
    for row in afflictions.named_in(play.rules, cell):
        lasting = row.name == "Prone"
        play.effect(
            afflictions.inflict(blow.role, row) if lasting else afflictions.for_a_minute(play.rules, blow.role, row)
        )
    if not cell[:1].isdigit():
        return Chance.sure(STOPPED)

    def poisoned(lost: int) -> Wound:
        play.effect(Harm(blow.role, lost, "hp"))
        return Wound(True, lost)

    dice = ammo.read("Effect", lambda text: read_d6(parts(text)[0]))
    damage = DiceRoll("damage", "damage", Plain(dice), blow.inputs, f"roll {dice}d6 damage", rolls.more_is_better)
    return rolls.throw(play, damage).map(poisoned)


def scope_helps(rules: Ruleset, metres: float | None) -> bool:
    return metres is not None and metres >= figure(rules, "Sniping scope works from").number()


def wielded(bout: Bout, field: Field[Row | None], fits: Callable[[Row], bool]) -> tuple[Row | None, Weapon | None]:
    """The weapon that the GM chose, or else the actor's first that fits; and the actor's own copy of it."""
    rows = [(weapon_row(bout.rules, weapon.name), weapon) for weapon in (bout.actor.weapons if bout.actor else ())]
    carried = [(row, weapon) for row, weapon in rows if row]
    wanted = chosen(bout, field)
    if wanted is None:
        return next(((row, weapon) for row, weapon in carried if fits(row)), (None, None))
    return wanted, next((weapon for row, weapon in carried if row.name == wanted.name), None)


def weapon_fill(bout: Bout, row: Row | None, weapon: Weapon | None, skill: str = "") -> dict[str, object]:
    """The inputs of every kind of `Armed`, from the actor; each calculator keeps those that it has."""
    if not bout.actor:
        return {}
    jam = bout.actor.mark(JAMMED)
    found = own_fill(bout, skill or (row.text("Skill") if row else ""))
    found |= {
        "poor": False,
        "jammed": bool(jam and row and jam.value == row.label),
        "loaded": max(0, weapon.capacity - weapon.fired) if weapon and weapon.capacity else None,
        "second_attack": bout.actor.mark(FIRST_ATTACK) is not None,
    }
    return found | {"weapon": str(row.label) if row else None} | (weapon.figures if weapon else {})
