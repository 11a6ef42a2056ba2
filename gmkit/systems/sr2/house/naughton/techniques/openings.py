"""What comes before the two rolls: letting go, Kippup and Distract."""

from collections.abc import Callable

from gmkit.dice import Chance
from gmkit.rules import Forget, Play
from gmkit.systems.sr2.house.naughton.techniques.arts import FIGURES, TECHNIQUES, Technique, read_technique
from gmkit.systems.sr2.house.naughton.techniques.choosing import general_skill
from gmkit.systems.sr2.house.naughton.techniques.holds import release
from gmkit.systems.sr2.house.naughton.techniques.martial_artist import MartialArtist, stance_of
from gmkit.systems.sr2.melee.contest import add_state, started
from gmkit.systems.sr2.melee.exchange import Lead, Outcome
from gmkit.systems.sr2.melee.moves import Move, Term
from gmkit.systems.sr2.rolls import roll, successes
from gmkit.systems.sr2.throws import Roll, reaches
from gmkit.systems.sr2.unknown import resting_on

STEPS = ("kippup", "distract", "see-through")


def open_exchange(inner: Callable[..., Chance[Outcome]], play: Play, attack: Move, defense: Move) -> Chance[Outcome]:
    for move in (attack, defense):
        if move.side.read(MartialArtist).let_go and move.side.foe.read(MartialArtist).held in ("grapple", "lock"):
            play.note(f"{move.side.title} lets go")
            release(play, move.side.foe)

    def risen(ups: tuple[str, str]) -> Chance[Outcome]:
        if ups[0] in ("late", "down"):
            return Chance.sure(Outcome("none", effect="the Kippup costs the attack"))
        return inner(play, _after_kippup(attack, ups[0]), _after_kippup(defense, ups[1]))

    return _kippup(play, attack).both(_kippup(play, defense), lambda *ups: ups).then(risen)


def distract_first(inner: Callable[..., Chance[Lead]], play: Play, attack: Move, defense: Move) -> Chance[Lead]:
    hindered = _distract(play, attack, defense).both(_distract(play, defense, attack), lambda *both: both)
    return hindered.then(lambda by: inner(play, _distracted(play, attack, by[1]), _distracted(play, defense, by[0])))


def _kippup(play: Play, move: Move) -> Chance[str]:
    """ "up", "late" or "down"; empty where there is no Kippup."""
    side, styles = move.side, stance_of(move).styles
    if not side.read(MartialArtist).kippup:
        return Chance.sure("")
    if not move.fighter.prone:
        play.refuse(f"Kippup is for someone on the ground, and the {side.title.lower()} is not prone.")
    if not styles and not play.is_player(side.role):
        play.refuse("Kippup needs a concentration in a martial arts style.")
    table = play.table(TECHNIQUES)
    row = next((row for row in table.named_rows() if read_technique(row).does("stands up")), None)
    tally = started(play, f"{side.title}'s Kippup TN", Term.of(play, row or table.row("Kippup"), "TN"))
    add_state(tally, move)
    tn, skill = move.test("manoeuvre").tn(play, tally), styles[0].rating if styles else general_skill(side)

    def settle(rolled: Roll) -> str:
        if rolled.disaster:
            play.explain(f"the {side.title.lower()} stays on the ground")
            return "down"
        play.effect(Forget(side.role, "prone"))
        side.carry(play, prone=False)
        play.explain(f"the {side.title.lower()} is up" + ("" if rolled.successes else ", but too late"))
        return "up" if rolled.successes else "late"

    say = f"Kippup with your style, TN {tn}"
    if not skill and play.is_player(side.role):
        skill = side.figure(play, "dice", "skill")
    dice = move.test("manoeuvre").dice(play, skill + move.fighter.threat)
    return roll(
        play,
        side.step_for(play, "kippup", both=side.foe.read(MartialArtist).kippup),
        dice,
        tn,
        by=side.role,
        say=say,
        skill=skill,
    ).map(settle)


def _after_kippup(move: Move, result: str) -> Move:
    if result in ("up", "late"):
        move = move._replace(side=move.side.but(prone=False))
    return move._replace(use="none") if result in ("late", "down") else move


def _distract(play: Play, move: Move, victim: Move) -> Chance[int]:
    """What this move's distraction adds to the victim's target number."""
    technique = stance_of(move).technique
    if not (technique and technique.does("distracts") and move.rolls and victim.use != "none"):
        return Chance.sure(0)
    side, figures, theirs = move.side, play.table(FIGURES), stance_of(victim).technique
    both = bool(theirs and theirs.does("distracts"))
    base = Term.of(play, figures.row("Distract: TN"), label=technique.row.label)
    tally = started(play, f"{side.title}'s distraction TN", base)
    add_state(tally, move)
    tn = move.test("manoeuvre").tn(play, tally)
    dice = move.test("manoeuvre").dice(play, move.skill.value + move.fighter.threat)
    say = f"distract with your style, TN {tn}"
    tried = successes(play, side.step_for(play, "distract", both), dice, tn, by=side.role, say=say)

    tally = started(play, f"{victim.side.title}'s TN to see through it", base)
    add_state(tally, victim)
    ways = [(label, rating + victim.fighter.threat, price) for label, rating, price in _ways(play, victim, technique)]
    label, dice, price = max(ways, key=lambda way: way[1] * reaches(tally.value + way[2].value))
    dice = resting_on(dice, victim.skill.value)
    tally.add(price.label, price.value, price.row)
    tn, dice = victim.test("manoeuvre").tn(play, tally), victim.test("manoeuvre").dice(play, dice)
    say = f"see through the distraction with {label}, TN {tn}"
    resisted = successes(play, side.step_for(play, "see-through", both), dice, tn, by=victim.side.role, say=say)
    per_point = max(1, figures.row("Distract: net successes per +1 TN").number())
    return tried.both(resisted, lambda mine, theirs: max(0, mine - theirs) // per_point)


def _ways(play: Play, victim: Move, technique: Technique) -> list[tuple[str, int, Term]]:
    """What the victim may roll to see through it, with its rating and its price."""
    figures = play.table(FIGURES)
    other = Term.of(play, figures.row("Resisted by another style or Unarmed"))
    return [
        ("Unarmed Combat", general_skill(victim.side), other),
        ("Willpower", victim.fighter.willpower or 0, Term.of(play, figures.row("Resisted by Willpower"))),
        *(
            (style.row.label, style.rating, Term(play, "", 0) if style.teaches(technique) else other)
            for style in stance_of(victim).styles
        ),
    ]


def _distracted(play: Play, move: Move, by: int) -> Move:
    return move._replace(state=(*move.state, Term(play, "Distracted", by))) if by else move
