"""Initiative, surprise and movement."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.rules import (
    ACTOR,
    TARGET,
    Bout,
    Calculator,
    Choice,
    Flag,
    Grid,
    Group,
    Inputs,
    Mean,
    Number,
    Play,
    Remember,
    RowOf,
    Ruleset,
    Share,
    Spend,
)
from gmkit.systems.sr4 import marks, stats
from gmkit.systems.sr4.damage import numbered
from gmkit.systems.sr4.roller import Roller, roller
from gmkit.systems.sr4.rolling import DicePool, with_edge
from gmkit.systems.sr4.targets import Named
from gmkit.systems.sr4.throws import IN_ROW, Roll
from gmkit.text import counted


class Readiness(Inputs):
    initiative = Number("Initiative", example=7, help="Reaction + Intuition").needed()
    wounds = Number("Wound modifier", low=-50, high=0)


class Score(NamedTuple):
    score: int
    glitch: str

    def __str__(self) -> str:
        return (
            f"Initiative {self.score}" + {"none": "", "glitch": ", loses ties", "critical": ", acts last"}[self.glitch]
        )


def roll_initiative(play: Play, dice: int, wounds: int = 0) -> Chance[Score]:
    def score(roll: Roll) -> Score:
        tally = play.tally("Score")
        tally.start("Initiative", dice)
        tally.add("Hits", roll.hits)
        tally.add("Wounds", wounds)
        return Score(tally.total(), roll.glitch)

    return DicePool(play, "Dice pool", "Initiative", dice, "initiative").roll("initiative").map(score)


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


class Move(Roller):
    metatype = RowOf("Metatype", "movement-rates", example="Troll", help="Left out, a human")
    passes = Number("Passes this turn", 1, low=1, high=stats.MOST_PASSES + 1, help="The most that anyone has")
    sprint = Flag("Sprint", keep="once")
    pool = Number("Running + Strength", example=8, help="For a sprint").optional()

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        metatype = bout.actor.traits.get("metatype", "").lower() if bout.actor else ""
        rows = bout.rules.table("movement-rates").named_rows()
        row = next((row.label for row in rows if metatype and metatype in row.label.lower()), None)
        passes = max((stats.initiative(bout.rules, who).passes for who in bout.fight.combatants), default=1)
        return roller(bout, "Running") | {"metatype": row, "passes": passes}


class Distance(NamedTuple):
    walk: int
    run: int
    """Metres a turn, a sprint included."""
    walk_per_pass: float
    run_per_pass: float

    def __str__(self) -> str:
        turn = f"Walks {self.walk} m, runs {self.run} m"
        return (
            turn if self.run == self.run_per_pass else f"{turn} ({self.walk_per_pass:g} / {self.run_per_pass:g} a pass)"
        )


def move(play: Play, mover: Move) -> Chance[Distance]:
    row = mover.metatype or next(play.table("movement-rates").named_rows())
    per_hit, walk = play.table("sprinting").row("Each hit"), row.number("Walk")
    play.note(f"{row.label}, walking", walk, row=row, column="Walk")
    hits = Chance.sure(0)
    if mover.sprint:
        hits = mover.dice_pool(play, "Sprint pool", "Running").hits("test")
        play.effect(Spend(ACTOR, "actions", 1), Remember(ACTOR, marks.RUNNING, label="running", until="round"))
    elif mover.pool is not None:
        play.note("No sprint, so no roll")

    def distance(hits: int) -> Distance:
        metres = play.tally("Running")
        metres.start(f"{row.label}, running", row.number("Run"), row, "Run")
        if hits:
            metres.add(f"Sprint, {counted(hits, 'hit')}", hits * per_hit.number(), per_hit)
        run = metres.total("Metres a turn")
        return Distance(walk, run, round(walk / mover.passes, 1), round(run / mover.passes, 1))

    return hits.map(distance)


CALCULATORS = [
    Calculator(
        "sr4.initiative",
        "Initiative",
        Readiness,
        lambda play, ready: roll_initiative(play, ready.initiative, ready.wounds),
        about="One initiative score. The tracker rolls everyone's at once.",
        subject="Combat",
        steps=["initiative"],
        headline=str,
        chart="score",
        summary=[Mean("on average", lambda score, _: score.score)],
    ),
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
    Calculator(
        "sr4.movement",
        "Movement",
        Move,
        move,
        about="How far someone walks, runs or sprints in a turn and in each pass.",
        subject="Combat",
        aliases=["sprint", "run", "speed"],
        steps=with_edge("test"),
        headline=str,
        chart="run",
        summary=[Mean("metres on average", lambda distance, _: distance.run)],
        roles={ACTOR: "Who"},
    ),
]
