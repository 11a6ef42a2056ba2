"""Whether a wounded NPC fights on."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.rules import ACTOR, Calculator, Combatant, Number, Play, Remember, Rules, Share, Stat
from gmkit.systems.sr2 import character, sources
from gmkit.systems.sr2.acting import Acting
from gmkit.systems.sr2.damage import LEVELS, Ladder
from gmkit.systems.sr2.hooks import Test
from gmkit.systems.sr2.rolls import successes
from gmkit.systems.sr2.unknown import needed


def _level(cell: str) -> int | None:
    if cell.lower() == "never":
        return None
    if cell.capitalize() not in LEVELS:
        raise InputError(f"'{cell}' is neither a wound level nor 'never'.")
    return LEVELS.index(cell.capitalize()) + 1


def quits_at(rules: Rules, professional: int) -> int | None:
    """The wound level at which that rating tests its nerve. One below the table's counts as its first."""
    rows = list(rules.table("professional-ratings").named_rows())
    reached = [row for row in rows if row.number("Professional") <= professional]
    return (reached[-1] if reached else rows[0]).read("Quits at", _level)


def worst_track(who: Combatant) -> int:
    return max(who.damage.get(character.PHYSICAL, 0), who.damage.get(character.STUN, 0))


class Nerve(Acting):
    professional = Number("Professional Rating", of=ACTOR, source=Stat("professional"), high=10, example=2).needed()
    willpower = Number("Willpower", of=ACTOR, source=sources.WILLPOWER, high=50, example=3).optional()
    boxes = Number(
        "Boxes on the worse track", of=ACTOR, source=lambda situation, who: worst_track(who), example=3
    ).needed()


class Resolve(NamedTuple):
    quits: bool


def morale(play: Play, nerve: Nerve) -> Chance[Resolve]:
    level, limit = Ladder(play.rules).level(nerve.boxes), quits_at(play.rules, nerve.professional)
    play.note(f"Professional {nerve.professional} quits at", LEVELS[limit - 1] if limit else "no wound")
    if limit is None or level < limit:
        return Chance.sure(Resolve(False))
    row, tally = play.table("standard-numbers").row("Morale"), play.tally("Target number")
    tally.start(row.label, row.number(), row)
    nerve.add_state(play, tally)
    test = Test("morale", inputs=nerve)
    tn = test.tn(play, tally)

    def settle(count: int) -> Resolve:
        if not count:
            play.effect(Remember(ACTOR, "quit", label="Quits the fight"))
        return Resolve(not count)

    dice = test.dice(play, needed(play, nerve, "willpower") + nerve.threat)
    return successes(play, "test", dice, tn, say=f"Willpower, TN {tn}").map(settle)


CALCULATORS = [
    Calculator(
        "sr2.morale",
        "Morale",
        Nerve,
        morale,
        about="Whether a wounded NPC quits, by their Professional Rating.",
        subject="NPCs",
        aliases=("professional rating", "flee", "surrender"),
        steps=["test"],
        headline=lambda outcome: "Quits" if outcome.quits else "Fights on",
        chart="quits",
        summary=[Share("quits", lambda outcome, _: outcome.quits)],
        roles={ACTOR: "Who"},
    )
]
