"""A skill that stands in for Intelligence in Perception tests."""

from collections.abc import Callable

from gmkit.rules import ACTOR, TARGET, Example, HouseRule, Inputs, Number, Play, Tally
from gmkit.systems.sr2 import sources
from gmkit.systems.sr2.house.renouf.stealth.calculator import Observer, observers_field
from gmkit.systems.sr2.perception import observer_dice


class Observant(Inputs):
    observation = Number(
        "Observation", of=ACTOR, source=sources.Rating("Observation"), help="Rolled in place of a lower Intelligence"
    )


class TrainedObserver(Observant, Observer):
    name = Observer.name
    intelligence = Observer.intelligence
    tally = Observer.tally

    observation = Observant.observation.but(of=TARGET)


class Watching(Inputs):
    observers = observers_field(TrainedObserver)


RULE = HouseRule(
    "renouf.observation-skill",
    "Observation skill",
    summary="The special skill Observation may replace Intelligence in Perception tests. It has no upper limit, "
    "and raising it costs the new rating in Karma.",
    author="Marc Renouf",
    subject="Perception",
    details=("It replaces Intelligence; the two are never added.",),
    inputs={"sr2.perception": Observant, "sr2.stealth": Watching},
    example=Example("sr2.perception", {"intelligence": 4, "observation": 7, "concealability": 6}, "observation"),
)


@RULE.wraps(observer_dice)
def the_higher(inner: Callable[..., int], play: Play, pool: Tally, observer: Inputs, by: str) -> int:
    skill = observer.as_(Observant).observation
    if skill <= observer.values.get("intelligence", 0):
        return inner(play, pool, observer, by)
    pool.add("Observation, in place of Intelligence", skill, play=play)
    play.note(f"Karma to raise it to {skill + 1}", skill + 1)
    return skill
