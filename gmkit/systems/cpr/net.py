"""Netrunning: Interface abilities, attacks in the NET, and rolling an architecture."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.reference import Row
from gmkit.reference.spans import row_reaching
from gmkit.rules import (
    ACTOR,
    ROLL,
    SCENE,
    TARGET,
    Calculator,
    Code,
    Combatant,
    Inputs,
    Mean,
    Number,
    Play,
    RowOf,
    Share,
    Situation,
    Stat,
)
from gmkit.systems.cpr import rolls
from gmkit.systems.cpr.checks import Check, Term, contest, defence, difficulty, is_left_open, roll, succeeds, verdict
from gmkit.systems.cpr.dice import Plain, read_d6
from gmkit.systems.cpr.figures import is_dash
from gmkit.systems.cpr.inputs import Opponent, Roller
from gmkit.systems.cpr.rolls import DiceRoll
from gmkit.text import counted

_INTERFACE = Stat("interface")


def _their_interface(situation: Situation, who: Combatant) -> object:
    """A program's DEF or Perception is typed here too, and must not become an NPC's Interface."""
    return _INTERFACE if who.player else _INTERFACE.read(who)


class Running(Roller, Opponent):
    ability = RowOf("Ability", "net-abilities", of=ROLL, example="Backdoor").needed()
    base = Number(
        "Interface", high=30, of=ACTOR, source=_INTERFACE, example=4, also=("interface",), help="No STAT is added"
    ).optional()
    architecture = RowOf(
        "Architecture", "net-architecture", of=SCENE, assumed="Standard", example="Standard", help="Gives the DV"
    )
    dv = Number("DV", of=ROLL, help="In place of the architecture's").optional()
    defense = Number(
        "Perception, DEF or Interface",
        high=30,
        of=TARGET,
        source=_their_interface,
        section="Target",
        help="For Slide and Zap",
    ).optional()


class Hack(NamedTuple):
    success: bool | None
    """None where nothing opposes it."""
    total: int
    damage: int


def _damage(play: Play, inputs: Inputs, dice: int) -> Chance[int]:
    def dealt(damage: int) -> int:
        play.explain(f"{damage} off REZ, or straight off HP")
        return play.harm(TARGET, damage, "hp")

    if not dice:
        return Chance.sure(0)
    damage = DiceRoll("damage", "damage", Plain(dice), inputs, f"roll {dice}d6 damage", rolls.more_is_better)
    return rolls.throw(play, damage).map(dealt)


def _opposition(play: Play, check: Check, run: Running, ability: Row) -> int | Check | None:
    against = ability.text("Against")
    if run.dv is not None:
        return difficulty(play, check, Term("As given", run.dv))
    if against.lower() in ("nothing", "gm's call"):
        return None
    if against.lower() != "dv":
        return defence(run, against)
    if run.architecture is None:
        raise Running.dv.refuse(f"{ability.label} needs a value or an architecture.")
    return difficulty(play, check, Term(run.architecture.label, run.architecture.number("DV"), run.architecture, "DV"))


def use_ability(play: Play, run: Running) -> Chance[Hack]:
    ability = run.ability
    assert ability is not None
    cost = ability.text("NET Actions")
    play.note("NET Actions that it takes", cost, row=ability, column="NET Actions")
    if run.base:
        turn = row_reaching(play.table("net-actions"), run.base)
        play.note("NET Actions a turn", turn.number(), row=turn)
        play.detail(net_actions=turn.number())
    play.note("On a success", ability.text("Success"), row=ability, column="Success")
    check = Check("check", "Interface", run)
    against = _opposition(play, check, run, ability)
    if against is None:
        return roll(play, check).map(lambda mine: Hack(None, mine.total, 0))
    dice = 0 if is_dash(ability.text("Damage")) else ability.read("Damage", read_d6)

    def judge(total: int, need: int) -> Hack:
        if play.live and is_left_open(play, check, against):
            return Hack(False, total, 0)
        if play.live:
            play.explain(verdict(total, need, isinstance(against, int)))
        return Hack(total > need, total, 0)

    def with_damage(hack: Hack) -> Chance[Hack]:
        return _damage(play, run, dice if hack.success else 0).map(lambda damage: hack._replace(damage=damage))

    return contest(play, check, against).map(lambda pair: judge(pair[0].total, pair[1])).then(with_damage)


def _hacked(hack: Hack) -> str:
    if hack.success is None:
        return f"Total {hack.total}"
    if hack.damage:
        return f"{hack.damage} damage"
    return "Success" if hack.success else "Failure"


class Clash(Roller, Opponent):
    base = Running.base.but(help="0 for Black ICE")
    atk = Number("ATK", high=30, of=ACTOR, example=2, help="The program's; or SPEED, as Black ICE is met")
    damage = Code("Damage", read_d6, of=ACTOR, example="2d6")
    defense = Number(
        "DEF or Interface", high=30, of=TARGET, source=_their_interface, example=3, section="Target"
    ).optional()


class Strike(NamedTuple):
    hit: bool
    damage: int


def attack(play: Play, clash: Clash) -> Chance[Strike]:
    check = Check("attack", "Interface", clash, terms=(Term("ATK", clash.atk),), title="Attack")
    hits = succeeds(play, check, defence(clash, "DEF or Interface"))
    return hits.then(lambda hit: _damage(play, clash, (clash.damage or 0) if hit else 0).map(lambda d: Strike(hit, d)))


class Planning(Inputs):
    architecture = Running.architecture


class Layout(NamedTuple):
    floors: int
    branches: int


def lay_out(play: Play, plan: Planning) -> Chance[Layout]:
    table = play.table("net-layout")
    branch = table.row("Branch")
    need = branch.number()
    play.note("A branch on", branch.text(), row=branch)
    if plan.architecture:
        play.note("Passwords, files and nodes, DV", plan.architecture.number("DV"), row=plan.architecture)
        play.detail(dv=plan.architecture.number("DV"))
    dice = table.row("Floors").read("", read_d6)

    def another(state: tuple[int, bool], number: int) -> Chance[tuple[int, bool]]:
        die = play.throw("branch" if number == 1 else f"branch.{number}", Plain(1, 10))
        return die.map(lambda face: (state[0] + 1, False) if face >= need else (state[0], True))

    floors = play.throw("floors", Plain(dice))
    # There cannot be more branches than the most floors, which also ends a table that always branches.
    branches = Chance.until((0, False), another, lambda state: state[1] or state[0] >= 6 * dice)
    return floors.both(branches, lambda count, state: Layout(count, state[0]))


CALCULATORS = [
    Calculator(
        "cpr.net",
        "Interface ability",
        Running,
        use_ability,
        about="Interface + 1d10: Backdoor, Control, Slide, Zap and the rest.",
        subject="Netrunning",
        aliases=["netrun", "hack"],
        steps=["check", "defense", "damage"],
        headline=_hacked,
        chart="total",
        summary=[Share("succeeds", lambda hack, _: hack.success), Mean("total on average", lambda hack, _: hack.total)],
        roles={ACTOR: "Netrunner", TARGET: "Target"},
    ),
    Calculator(
        "cpr.net-attack",
        "NET attack",
        Clash,
        attack,
        about="A program's or Black ICE's attack, or the ICE's strike as it is met.",
        subject="Netrunning",
        aliases=["black ice", "program"],
        steps=["attack", "defense", "damage"],
        headline=lambda strike: f"{strike.damage} damage" if strike.damage else "Hit" if strike.hit else "Miss",
        chart="damage",
        summary=[Share("hits", lambda strike, _: strike.hit), Mean("damage on average", lambda s, _: s.damage)],
        roles={ACTOR: "Attacker", TARGET: "Target"},
    ),
    Calculator(
        "cpr.architecture",
        "NET architecture",
        Planning,
        lay_out,
        about="Roll its floors and branches.",
        subject="Netrunning",
        steps=["floors", "branch"],
        headline=lambda layout: f"{counted(layout.floors, 'floor')}, {counted(layout.branches, 'branch', 'branches')}",
        chart="floors",
        summary=[Mean("floors on average", lambda o, _: o.floors), Mean("branches", lambda o, _: o.branches)],
    ),
]
