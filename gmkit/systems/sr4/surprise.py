"""The surprise test."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.rules import TARGET, Bout, Calculator, Choice, Grid, Group, Inputs, Number, Play, Remember, Ruleset, Share
from gmkit.systems.sr4 import marks, stats
from gmkit.systems.sr4.damage import numbered
from gmkit.systems.sr4.rolling import DicePool
from gmkit.systems.sr4.targets import Named
from gmkit.systems.sr4.throws import IN_ROW


def _situations(rules: Ruleset) -> list[str]:
    return [row.label for row in rules.table("surprise").named_rows()]


class Party(Named):
    name = Named.name
    initiative = Number("Initiative").optional()
    situation = Choice("Situation", _situations)
    wounds = Number("Wounds", low=-50, high=0, rare=True)


class Ambush(Inputs):
    targets = Group(
        "Everyone",
        Party,
        example=[{"name": "Ganger", "initiative": 5, "situation": "Ambushing"}, {"name": "Guard", "initiative": 7}],
    )

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        rows = [
            {"name": who.name, "initiative": stats.initiative(bout.rules, who).dice}
            | {"wounds": stats.wound_modifier(bout.rules, who) or None}
            for who in bout.targets
        ]
        return {"targets": rows}


class Surprise(NamedTuple):
    surprises: int
    """How many the first one listed takes by surprise."""
    surprised_by: int
    name: str

    def __str__(self) -> str:
        return (
            f"{self.name} surprises {self.surprises or 'nobody'}, and is surprised by {self.surprised_by or 'nobody'}"
        )


def surprise(play: Play, ambush: Ambush) -> Chance[Surprise]:
    if len(ambush.targets) < 2:
        raise InputError("Everyone (--targets): surprise needs two or more, from both sides.", "targets")
    names = [party.title(number) for number, party in enumerate(ambush.targets, 1)]
    rolls = []
    for number, party in enumerate(ambush.targets, 1):
        role = numbered(TARGET, number)
        pool = DicePool(play, names[number - 1], "Initiative", party.initiative, IN_ROW + "initiative", role)
        if party.situation:
            pool.add_row(play.table("surprise").row(party.situation))
        pool.add("Wounds", party.wounds)
        rolls.append(pool.hits(numbered("surprise", number)))
    hits = [each for roll in rolls if (each := roll.only()) is not None]
    if play.live and len(hits) == len(rolls):
        _report(play, names, hits)

    def compare(first: int) -> Chance[Surprise]:
        tally = Chance.sure((0, 0))
        for roll in rolls[1:]:
            order = roll.map(lambda other: (first > other, first < other))
            tally = tally.both(order, lambda so_far, now: (so_far[0] + now[0], so_far[1] + now[1]))
        return tally.map(lambda counts: Surprise(*counts, names[0]))

    return rolls[0].then(compare)


def _report(play: Play, names: list[str], hits: list[int]) -> None:
    quicker = [[name for name, theirs in zip(names, hits, strict=True) if theirs > own] for own in hits]
    everyone = list(zip(names, hits, quicker, strict=True))
    play.detail(targets=[{"name": name, "hits": own, "surprised_by": by} for name, own, by in everyone])
    rows = tuple((name, str(own), ", ".join(by) or "nobody") for name, own, by in everyone)
    play.show(Grid("Surprise", ("Who", "Hits", "Cannot act or defend against"), rows))
    for number, own in enumerate(hits, 1):
        play.effect(Remember(numbered(TARGET, number), marks.SURPRISE, own, until="round"))


CALCULATORS = [
    Calculator(
        "sr4.surprise",
        "Surprise",
        Ambush,
        surprise,
        about="Everyone rolls Initiative dice, to see who may act against whom in the first pass.",
        subject="Combat",
        aliases=["ambush"],
        steps=["surprise"],
        headline=str,
        chart="surprises",
        summary=[
            Share("the first surprises someone", lambda outcome, _: outcome.surprises > 0),
            Share("the first is surprised", lambda outcome, _: outcome.surprised_by > 0),
        ],
        roles={TARGET: "Everyone"},
        targets="targets",
    ),
]
