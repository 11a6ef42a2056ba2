"""Walking, running and sprinting."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import ACTOR, Bout, Calculator, Flag, Mean, Number, Play, Remember, RowOf, Spend
from gmkit.systems.sr4 import marks, stats
from gmkit.systems.sr4.roller import Roller, roller
from gmkit.systems.sr4.rolling import with_edge
from gmkit.text import counted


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
