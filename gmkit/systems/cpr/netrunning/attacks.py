"""An attacker program's or Black ICE's attack with all that it does, and an unsafe jack out (CP:R 201-207)."""

import re
from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import (
    ACTOR,
    ROLL,
    SCENE,
    TARGET,
    Calculator,
    Choice,
    Combatant,
    FallDue,
    Field,
    Flag,
    GoTo,
    Inputs,
    Mean,
    Number,
    Play,
    Remember,
    Rules,
    Share,
    Situation,
    Spend,
    Stat,
    numbered,
)
from gmkit.systems.cpr import afflictions, rolls
from gmkit.systems.cpr.checks import Check, Term, defence, succeeds
from gmkit.systems.cpr.dice import Plain, read_d6
from gmkit.systems.cpr.figures import has, is_dash, parts
from gmkit.systems.cpr.inputs import Opponent, Roller
from gmkit.systems.cpr.netrunning import programs
from gmkit.systems.cpr.netrunning.programs import NetTurn, Programs, Running, ice_row
from gmkit.systems.cpr.rolls import DiceRoll
from gmkit.text import pick

MOST_ICE = 12
_INTERFACE = Stat("interface")


def _attackers(rules: Rules) -> dict[str, Row]:
    return {row.label: row for table in ("net-attackers", "black-ice") for row in rules.table(table).named_rows()}


def _dice(row: Row, column: str) -> int:
    if column not in row.table.columns or is_dash(row.text(column)):
        return 0
    return row.read(column, read_d6)


def _usual_program(situation: Situation, who: Combatant) -> str | None:
    row = ice_row(situation.rules, who)
    return row.label if row else None


def _their_defence(situation: Situation, who: Combatant) -> object:
    row = ice_row(situation.rules, who)
    return row.number("DEF") if row else _INTERFACE


def _target_is(situation: Situation, who: Combatant) -> str:
    return who.kind if who.kind in (programs.BLACK_ICE, programs.DEMON) else "runner"


class Striking(Roller, Opponent, NetTurn):
    program = Choice(
        "Program",
        lambda rules: list(_attackers(rules)),
        of=ACTOR,
        source=_usual_program,
        lasts="fight",
        assumed="Sword",
        example="Sword",
    ).needed()
    base = Number(
        "Interface", high=30, of=ACTOR, source=_INTERFACE, example=4, also=("interface",), help="Black ICE adds none"
    ).optional()
    meeting = Flag("As the ICE is met", of=ROLL, help="Its SPEED against the runner's, for a free hit")
    target_is = Choice(
        "Target is",
        {"runner": "A runner", programs.BLACK_ICE: "Black ICE", programs.DEMON: "A Demon"},
        "runner",
        of=TARGET,
        source=_target_is,
        example=programs.BLACK_ICE,
        section="Target",
    )
    defense = Number(
        "DEF or Interface", high=30, of=TARGET, source=_their_defence, example=2, section="Target"
    ).optional()
    target_programs = Programs("Target's running programs", TARGET, "Target")


class Struck(NamedTuple):
    hit: bool
    damage: int


class Victim(NamedTuple):
    """A runner whom an effect reaches, and who throws its dice."""

    role: str
    running: tuple[Running, ...]
    thrower: str
    inputs: Inputs
    number: int = 1
    """Which of several effects this is, for the names of its steps."""


def _damage(play: Play, victim: Victim, dice: int) -> Chance[int]:
    step, say = numbered("damage", victim.number), f"roll {dice}d6 damage"
    if victim.thrower == SCENE:
        return play.throw(step, Plain(dice), SCENE)
    return rolls.throw(play, DiceRoll("damage", step, Plain(dice), victim.inputs, say, rolls.more_is_better))


def _one_of(play: Play, victim: Victim, running: list[Running]) -> Chance[Running | None]:
    if len(running) < 2:
        return Chance.sure(running[0] if running else None)
    die = play.throw(numbered("pick", victim.number), Plain(1, len(running)), SCENE)
    return die.map(lambda face: running[max(1, face) - 1])


def _wear(play: Play, row: Row, victim: Victim, program: Running) -> Chance[int]:
    def mark(damage: int) -> int:
        play.tell(victim.role, f"{program.row.label} takes {damage}")
        if damage >= program.rez:
            play.tell(victim.role, "it is destroyed" if row.table.id == "black-ice" else "it is derezzed")
        play.effect(program._replace(rez=program.rez - damage).mark(victim.role))
        return damage

    return _damage(play, victim, _dice(row, "Programs")).map(mark)


def _suffer(play: Play, row: Row, victim: Victim) -> Chance[int]:
    """The effect of a program on a runner's brain. Returns the HP lost."""

    def wound(running: tuple[Running, ...]) -> Chance[int]:
        play.follow_up(lambda: _side_effect(play, row, victim))
        if not _dice(row, "Brain"):
            return Chance.sure(0)
        shield = next((each for each in running if each.row.name == "Shield"), None)
        if shield and row.table.id != "black-ice":
            play.tell(victim.role, "the Shield stops the damage")
            play.effect(shield._replace(rez=0).mark(victim.role))
            return Chance.sure(0)
        rolled = _damage(play, victim, _dice(row, "Brain"))
        return rolled.map(lambda damage: play.harm(victim.role, programs.through_armor(play, running, damage), "hp"))

    def without(lost: Running | None) -> Chance[int]:
        if lost:
            play.effect(lost._replace(rez=0).mark(victim.role))
        return wound(tuple(each for each in victim.running if each != lost))

    defenders = [each for each in victim.running if has(each.row, "Class", "defender")]
    return _one_of(play, victim, defenders if has(row, "Also", "derezzes") else []).then(without)


def _side_effect(play: Play, row: Row, victim: Victim) -> Chance[None]:
    """The Also cell. Each 1d6 in it is rolled, and what is not a known effect is told as it stands."""
    first, *rest = row.text("Also").split("1d6")
    text = Chance.sure(str(first))
    for place, piece in enumerate(rest, 1):
        die = play.throw(f"effect.{victim.number}.{place}", Plain(1), SCENE)
        text = text.both(die, lambda so_far, face, piece=piece: f"{so_far}{face}{piece}")  # type: ignore[misc]
    return text.map(lambda words: _inflict(play, row, victim.role, words))


def _inflict(play: Play, row: Row, role: str, words: str) -> None:
    lower = words.lower()
    if is_dash(words) or "derezzes" in lower:
        return
    if lower == "burn":
        play.effect(afflictions.inflict(role, afflictions.condition(play.rules, "On fire")))
    elif "for an hour" in lower:
        play.effect(Remember(role, f"drained.{row.name.lower()}", label=words, until="day"))
    elif lower.startswith("loses"):
        play.tell(role, words)
    elif role == ACTOR:
        return  # they are leaving the NET, where alone the rest would count
    elif "jack out" in lower:
        play.effect(
            FallDue(role, f"Unsafe jack out, forced by {row.label}", "cpr.jack-out", (("forced_by", row.label),))
        )
    elif "net action" in lower:
        play.effect(Remember(role, programs.SLOWED, label="A NET Action fewer", until="action-end"))
    elif lower.startswith("held"):
        rounds = re.search("[0-9]+", words)
        play.effect(Remember(role, programs.HELD, 1, "Held in the NET", "action-end", int(rounds[0]) if rounds else 1))
    elif lower.startswith("slide") and (less := re.search("-[0-9]+", words)):
        play.effect(Remember(role, programs.SKUNKED, int(less[0]), words, about=ACTOR))
    else:
        play.tell(role, words)


def _attack_check(strike: Striking, row: Row) -> Check:
    column = "SPD" if strike.meeting else "ATK"
    term = Term(f"{row.label}'s {column}", row.number(column), row, column)
    if row.table.id == "black-ice":
        return Check(
            "attack", "Black ICE", strike.but(base=0, wounds=None, conditions=""), terms=(term,), title="Attack"
        )
    if any(each.row.name == "Flak" for each in strike.target_programs):
        term = Term(f"{row.label}'s ATK, against Flak", 0, row, column)
    return Check("attack", "Interface", strike, terms=(term,), title="Attack")


def strike_with(play: Play, strike: Striking) -> Chance[Struck]:
    row = _attackers(play.rules)[strike.program]
    is_ice, at_runner = row.table.id == "black-ice", strike.target_is == "runner"
    if strike.meeting and not is_ice:
        raise Striking.meeting.refuse(f"{row.label} is not Black ICE.")
    if not (at_runner or _dice(row, "Programs")):
        play.refuse(f"{row.label} harms only a runner.")
    if not is_ice:
        strike.spend(play)
    elif not strike.meeting:
        play.effect(Spend(ACTOR, "actions"))
    victim = Victim(TARGET, strike.target_programs, ACTOR, strike)
    at_program = at_runner and bool(_dice(row, "Programs"))

    def land(program: Running | None) -> Chance[int]:
        if program:
            return _wear(play, row, victim, program)
        if at_runner:
            return _suffer(play, row, victim)
        dice = _dice(row, "Black ICE") if strike.target_is == programs.BLACK_ICE else 0
        dice = dice or _dice(row, "Programs")
        return (
            _damage(play, victim, dice).map(lambda damage: play.harm(TARGET, damage, "hp")) if dice else Chance.sure(0)
        )

    def attack(program: Running | None) -> Chance[Struck]:
        if at_program and program is None:
            play.headline(f"No program is running for {row.label} to attack")
            return Chance.sure(Struck(False, 0))
        guard = defence(strike, "Interface" if strike.target_is != programs.BLACK_ICE else "DEF")
        if strike.meeting:
            speed = programs.helping(strike.target_programs, "speed")
            guard = guard._replace(terms=tuple(Term(each.label, bonus, each, "Effect") for each, bonus in speed))
        elif program:
            bare = Striking({"defense": 0})
            guard = Check("defense", program.row.label, bare, by=SCENE, title=f"{program.row.label}'s DEF")
        hits = succeeds(play, _attack_check(strike, row), guard)
        return hits.then(lambda hit: (land(program) if hit else Chance.sure(0)).map(lambda harm: Struck(hit, harm)))

    return _one_of(play, victim, list(strike.target_programs) if at_program else []).then(attack)


def _live_ice(situation: Situation, who: Combatant) -> str | None:
    foes = [each for each in situation.fight.combatants if (each.side == "foe") != (who.side == "foe")]
    rows = [ice_row(situation.rules, each) for each in foes if programs.status(each).state != "out"]
    return ", ".join(row.label for row in rows if row) or None


class IceList(Field[tuple[Row, ...]]):
    def parse(self, typed: object, rules: Rules) -> tuple[Row, ...]:
        rows, names = {row.label: row for row in rules.table("black-ice").named_rows()}, parts(str(typed))
        if len(names) > MOST_ICE:
            raise self.refuse(f"that is more than {MOST_ICE}.")
        try:
            return tuple(rows[pick(name, rows, self.label)] for name in names)
        except InputError as error:
            raise InputError(str(error), self.name) from None


class Leaving(Inputs):
    ice = IceList("Live Black ICE met", (), of=ACTOR, source=_live_ice, example="Hellhound, Wisp")
    forced_by = Choice(
        "Forced by", lambda rules: list(_attackers(rules)), of=ROLL, help="That one does not strike again"
    )
    programs = Programs("Running programs", ACTOR)


class Dumped(NamedTuple):
    damage: int


def jack_out(play: Play, leaving: Leaving) -> Chance[Dumped]:
    """Each ICE has its effect, and no attack is rolled."""
    rows = list(leaving.ice)
    if forcing := next((row for row in rows if row.label == leaving.forced_by), None):
        rows.remove(forcing)
    total = Chance.sure(0)
    for number, row in enumerate(rows, 1):
        victim = Victim(ACTOR, leaving.programs, SCENE, leaving, number)
        play.note(f"Effect {number}", row.label, row=row)
        if not _dice(row, "Programs"):
            total = total.both(_suffer(play, row, victim), lambda so_far, more: so_far + more)
        elif play.live and leaving.programs:
            play.tell(ACTOR, f"{row.label} does {row.text('Programs')} to a random running program")
    play.effect(GoTo(ACTOR, 0))
    return total.map(Dumped)


def _told(struck: Struck) -> str:
    if struck.damage:
        return f"{struck.damage} damage"
    return "Hit" if struck.hit else "Miss"


CALCULATORS = [
    Calculator(
        "cpr.program",
        "Program or Black ICE",
        Striking,
        strike_with,
        about="An attacker program or Black ICE by name, with its damage and its effect.",
        subject="Netrunning",
        aliases=["sword", "banhammer", "hellhound", "speed contest"],
        steps=["pick", "attack", "defense", "damage", "effect"],
        headline=_told,
        chart="damage",
        summary=[Share("hits", lambda struck, _: struck.hit), Mean("damage on average", lambda s, _: s.damage)],
        roles={ACTOR: "Attacker", TARGET: "Target"},
    ),
    Calculator(
        "cpr.jack-out",
        "Unsafe jack out",
        Leaving,
        jack_out,
        about="A runner who is forced out, or leaves range, suffers every live Black ICE that they have met.",
        subject="Netrunning",
        aliases=["dumped", "out of range"],
        steps=["pick", "damage", "effect"],
        headline=lambda dumped: f"{dumped.damage} damage",
        chart="damage",
        summary=[Mean("damage on average", lambda dumped, _: dumped.damage)],
        roles={ACTOR: "Netrunner"},
    ),
]
