"""The exact odds of a timed task, whose many different times are too slow to carry through `Chance.until`."""

from collections.abc import Callable

from gmkit.dice import Chance
from gmkit.dice.chance import LOOP_LEFT_OVER
from gmkit.dice.stopping import check_stop
from gmkit.systems.sr2.times import BaseTime

Times = dict[int, dict[int, float]]
"""The chance of each time in minutes, by the successes so far."""


def endings(
    successes: Callable[[int], Chance[int]], base: BaseTime, hits_so_far: int, threshold: int, rolls: int
) -> dict[str, Times]:
    """Each state that a task can end in, with its times. `successes(number)` throws that roll."""
    working: Times = {hits_so_far: {0: 1.0}}
    done: Times = {}
    failed: Times = {}
    for number in range(1, rolls + 1):
        before, working = working, {}
        for count, p in successes(number).items():
            taken = base.taken(count)
            for hits, times in before.items():
                check_stop()
                ending = working if count else failed
                if hits + count >= threshold:
                    ending = done
                later = ending.setdefault(hits + count, {})
                for minutes, q in times.items():
                    total = minutes + taken
                    later[total] = later.get(total, 0.0) + p * q
        if number < rolls and sum(sum(times.values()) for times in working.values()) < LOOP_LEFT_OVER:
            working = {}
            break
    return {"failed": failed, "done": done, "working": working}
