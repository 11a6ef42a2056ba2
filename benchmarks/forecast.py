"""What a forecast costs, each figure beside its baseline.

    python benchmarks/forecast.py [--fights 400] [--only attack|size|cores] [--system sr4]

The first two parts count processor time. The last is by the clock, and needs a machine with two idle cores.
"""

import argparse
import gc
from collections.abc import Callable
from statistics import median
from time import perf_counter, process_time
from unittest.mock import patch

import gmkit
from gmkit.campaign import records
from gmkit.campaign.change import Change
from gmkit.campaign.fight import roster
from gmkit.campaign.forecast import battle, worker
from gmkit.campaign.forecast.question import Question
from gmkit.campaign.forecast.simulation import Simulation
from gmkit.campaign.forecast.worker import Job
from gmkit.campaign.forecast.workers import Workers, batches
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.state import State

NPCS = {"sr2": "hired blade", "sr4": "security guard", "cpr": "veteran gun"}
A_SIDE = 4
SAMPLES = 5


def equal_sides(system: str, npc: str, size: int) -> Question:
    change = Change("", State("", system))
    roster.add(change, f"ally {npc} x{size}, {npc} x{size}")
    return Question(change.state, seed=1)


def cost(work: Callable[[], float]) -> float:
    """Milliseconds of processor time for each of the units that `work` returns."""
    started = process_time()
    units = work()
    return 1000 * (process_time() - started) / units


def attack(system: str) -> None:
    """A simulated attack bears its share of all else: initiative, choosing, applying and the tally."""
    simulation = Simulation(equal_sides(system, NPCS[system], A_SIDE))
    state, chooser, fight = simulation.state, simulation.chooser, simulation.state.game.fight
    actor, target = fight.combatants[0], fight.combatants[-1]
    chosen = chooser.options(fight, actor, target).ranked[0].routine.attacks[0]
    inputs = Calculation(state, chooser.draft(state, chosen, actor, target)).values

    def calc() -> int:
        return len([gmkit.calc(chosen.calculator, seed=seed, **inputs) for seed in range(40)])

    def simulate() -> int:
        return simulation.tally(range(3)).attacks.total()

    calc()
    simulate()
    pairs = [(cost(simulate), cost(calc)) for _ in range(SAMPLES)]
    ours, theirs = (median(column) for column in zip(*pairs, strict=True))
    print(f"{system}: an attack {ours:.2f} ms, gmkit.calc {theirs:.2f} ms: {ours / theirs:.2f} times (at most 2)")


def size(system: str) -> None:
    """Only first rounds, in which everyone is still up: later ones would flatter the larger fight.

    They are among gangers, since four a side with better guns often end their fight before the round is over.
    """
    small, large = (Simulation(equal_sides(system, "ganger", each)) for each in (A_SIDE, 10 * A_SIDE))
    with patch.object(battle, "MOST_ROUNDS", 1):
        attacks = [small.tally(range(20)).attacks.total() / 20, large.tally(range(2)).attacks.total() / 2]
        pairs = [
            (cost(lambda: small.tally(range(20)).fights), cost(lambda: large.tally(range(2)).fights))
            for _ in range(SAMPLES)
        ]
    few, many = (median(column) for column in zip(*pairs, strict=True))
    print(
        f"{system}: a round of 8 takes {few:.1f} ms ({attacks[0]:.0f} attacks), and of 80 {many:.1f} ms "
        f"({attacks[1]:.0f}): {many / few:.1f} times (at most 12)"
    )


def cores(system: str, fights: int) -> None:
    """From a cold start, with the workers' own start-up."""
    question, seconds = records.dump(equal_sides(system, NPCS[system], A_SIDE)), []
    for count in (1, 2):
        started = perf_counter()
        with Workers(count) as workers:
            jobs = [workers.submit(Job(question, "tally", numbers)) for numbers in batches(fights, 2 * A_SIDE)]
            jobs[0].result()
            first = perf_counter() - started
            attacks = sum(job.result().attacks.total() for job in jobs)
        seconds.append(perf_counter() - started)
    print(
        f"{system}: {fights} fights ({attacks} attacks) take {seconds[0]:.1f} s on one core and {seconds[1]:.1f} s on "
        f"two: {seconds[0] / seconds[1]:.2f} times as fast (at least 1.7). The first is in after {first:.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--fights", type=int, default=400)
    parser.add_argument("--only", choices=("attack", "size", "cores"))
    parser.add_argument("--system", choices=NPCS)
    arguments = parser.parse_args()
    gc.set_threshold(worker.GARBAGE_THRESHOLD)
    parts = {"attack": attack, "size": size, "cores": lambda system: cores(system, arguments.fights)}
    for name, part in parts.items():
        for system in NPCS:
            if arguments.only in (None, name) and arguments.system in (None, system):
                part(system)


if __name__ == "__main__":
    main()
