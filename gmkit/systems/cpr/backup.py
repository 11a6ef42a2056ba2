"""A Lawman's call for backup."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import ACTOR, Calculator, Inputs, Number, Play, Share, Spend, Stat, Timer, hook
from gmkit.systems.cpr import rolls
from gmkit.systems.cpr.checks import own_figure, roll_low
from gmkit.systems.cpr.dice import Plain
from gmkit.systems.cpr.rolls import DiceRoll
from gmkit.text import counted


class Call(Inputs):
    rank = Number("Backup rank", low=1, high=10, of=ACTOR, source=Stat("backup"), example=4).optional()


class Answer(NamedTuple):
    answered: bool
    rounds: int = 0
    who: str = ""


@hook
def arrival(play: Play, die: int) -> int:
    """Return in how many rounds backup comes, from the d6. Who comes is still read from the d6 itself."""
    return die


def call(play: Play, inputs: Call) -> Chance[Answer]:
    play.effect(Spend(ACTOR, "actions"))
    tiers = sorted(play.table("backup").named_rows(), key=lambda row: row.number("From rank"))

    def send(rank: int, die: int) -> Answer:
        place = sum(row.number("From rank") <= rank for row in tiers) - 1
        if place < 0:
            raise Call.rank.refuse(f"nobody comes for rank {rank}.")
        row = tiers[min(place + (die == 6), len(tiers) - 1)]
        groups = 2 if die == 6 and place == len(tiers) - 1 else 1
        play.note(row.label + ", for the 6" * (die == 6), row.number("How many") * groups, row=row, column="How many")
        answer = Answer(True, arrival(play, die), f"{row.label} ×{row.number('How many') * groups}")
        play.effect(Timer(f"Backup: {answer.who}", answer.rounds))
        return answer

    def dial(rank: int) -> Chance[Answer]:
        def wait() -> Chance[Answer]:
            die = DiceRoll("arrival", "arrival", Plain(1), inputs, "roll 1d6 for when they come", rolls.less_is_better)
            return rolls.throw(play, die).map(lambda face: send(rank, face))

        play.note("Highest die that gets an answer", rank)
        heard = roll_low(play, inputs, "check", rank, f"roll {rank} or less on 1d10").map(lambda die: 0 < die <= rank)
        return heard.then(lambda answered: wait() if answered else Chance.sure(Answer(False)))

    return own_figure(play, inputs, "rank").then(dial)


CALCULATORS = [
    Calculator(
        "cpr.backup",
        "Call backup",
        Call,
        call,
        about="Whether a Lawman's call is answered, by whom, and how soon.",
        subject="Combat",
        aliases=["lawman"],
        steps=["rank", "check", "arrival"],
        headline=lambda a: f"{a.who}, in {counted(a.rounds, 'round')}" if a.answered else "No answer; try next turn",
        chart="rounds",
        summary=[
            Share("is answered", lambda answer, _: answer.answered),
            Share("comes within 3 rounds", lambda answer, _: answer.answered and answer.rounds <= 3),
        ],
        roles={ACTOR: "Lawman"},
    )
]
