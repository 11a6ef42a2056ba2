"""Fights whose answer is worked out here, from the rulebooks and without gmkit's dice."""

from functools import cache
from itertools import product
from math import comb, sqrt

import pytest

from gmkit.rules import Combatant, Weapon
from tests.forecasting import tally

SIGMAS = 3.3
"""A sound forecast strays further once in a thousand seeds."""


def assert_near(count, fights, chance):
    assert abs(count / fights - chance) < SIGMAS * sqrt(chance * (1 - chance) / fights)


def binomial(dice, chance):
    dice = max(0, dice)
    return [(hits, comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits)) for hits in range(dice + 1)]


def test_cpr_duel_in_which_the_first_hit_wins():
    def duellist(name, handgun, bonus):
        stats = {"reflexes": 5, "dexterity": 5, "body": 5, "willpower": 5, "hp": 1, "initiative_bonus": bonus}
        return Combatant(name, stats=stats, skills={"Handgun": handgun}, weapons=[Weapon("Very heavy pistol")])

    # A pistol at 10 m must beat DV 15. Base 8 does so on 8 to 10, and base 11 on 5 to 10. The quicker fires first.
    quick, slow = 0.3, 0.6
    ends = 1 - (1 - quick) * (1 - slow)
    found = tally(400, "cpr", duellist("Quick", 3, 30), duellist("Slow", 6, 0), metres=10)
    assert_near(found.results["win"], 400, quick / ends)
    assert_near(found.rounds[1, "win"] + found.rounds[1, "loss"], 400, ends)
    assert found.any_of["party", "dying"] + found.any_of["party", "dead"] == found.results["loss"]


def test_sr2_duel_with_rolled_initiative():
    def duellist(name, firearms, reaction):
        stats = {"body": 1, "quickness": reaction, "intelligence": reaction, "willpower": 3, "combat pool": 0}
        gun = Weapon("Ruger Super Warhawk", figures={"damage": "30D"})
        return Combatant(name, stats=stats, skills={"Firearms": firearms}, weapons=[gun])

    # One single shot a turn, at TN 4, and any success kills. A tie in initiative goes to the higher Reaction.
    quick, slow = 1 - 0.5**1, 1 - 0.5**3
    first = sum(4 + mine >= 1 + theirs for mine, theirs in product(range(1, 7), repeat=2)) / 36
    wins = quick * (first + (1 - first) * (1 - slow)) / (1 - (1 - quick) * (1 - slow))
    found = tally(400, "sr2", duellist("Quick", 1, 4), duellist("Slow", 3, 1), metres=4)
    assert_near(found.results["win"], 400, wins)


def test_sr4_duel_with_soak_and_wound_modifiers():
    reaction, body, boxes, damage = 3, 4, 10, 7
    pools = (6, 10)

    def duellist(name, pool, intuition):
        stats = {"body": body, "agility": 3, "reaction": reaction, "strength": 3, "intuition": intuition}
        gun = Weapon("Rifle", 99, figures={"damage": f"{damage}P", "modes": "SS", "range_class": "Sporting rifle"})
        stats |= {"willpower": 3, "ballistic": 0, "impact": 0}
        return Combatant(name, stats=stats, skills={"Longarms": pool - 3}, weapons=[gun])

    @cache
    def shot(pool, defense):
        """The chance of each number of boxes."""
        chances = {}
        for (hits, p), (dodged, q), (soaked, r) in product(*(binomial(dice, 1 / 3) for dice in (pool, defense, body))):
            taken = damage + hits - dodged - soaked if hits > dodged else 0
            chances[taken] = chances.get(taken, 0) + p * q * r
        return chances

    @cache
    def wins(mine, theirs):
        """As a turn starts, with so many boxes on each. Every three boxes cost a die."""
        total = both_miss = 0
        for dealt, p in shot(pools[0] - mine // 3, reaction - theirs // 3).items():
            if theirs + dealt >= boxes:
                total += p
                continue
            for taken, q in shot(pools[1] - (theirs + dealt) // 3, reaction - mine // 3).items():
                if not dealt and not taken:
                    both_miss = p * q
                elif mine + taken < boxes:
                    total += p * q * wins(mine + taken, theirs + dealt)
        return total / (1 - both_miss)

    found = tally(300, "sr4", duellist("Quick", pools[0], 30), duellist("Slow", pools[1], 1), metres=10)
    assert 0.3 < wins(0, 0) < 0.7
    assert_near(found.results["win"], 300, wins(0, 0))


@pytest.mark.parametrize(("system", "npc"), [("sr2", "hired blade"), ("sr4", "heavy"), ("cpr", "veteran gun")])
def test_equal_sides_win_equally_often(system, npc):
    found = tally(120, system, npc, npc)
    decided = found.results["win"] + found.results["loss"]
    assert decided > 110
    assert_near(found.results["win"], decided, 0.5)
