"""Vehicles in a fight: the worked cases of each game, played as the page plays them."""

from gmkit.campaign.change import Change
from gmkit.campaign.fight import roster, tracker
from gmkit.campaign.forecast import lineup
from gmkit.campaign.rolling import rolls
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.state import GameState, State
from tests.acting import draft_in


class Road:
    def __init__(self, system, added):
        self.system, self.change = system, Change("", State("Test", system, {system: GameState([])}))
        roster.add(self.change, added)
        self.fight = self.change.game.fight

    def __getitem__(self, name):
        return next(each for each in self.fight.combatants if each.name.startswith(name))

    def draft(self, calculator, actor, targets, dice, inputs):
        names = [self[name].name for name in targets]
        return draft_in(self.change, f"{self.system}.{calculator}", actor and self[actor].name, names, dice, **inputs)

    def run(self, calculator, actor, *targets, dice=None, **inputs):
        return Calculation(self.change.state, self.draft(calculator, actor, targets, dice, inputs)).run()

    def apply(self, calculator, actor, *targets, dice=None, **inputs):
        return rolls.apply(self.change, self.draft(calculator, actor, targets, dice, inputs))

    def seat(self, vehicle, *names, **inputs):
        for name in names:
            self.apply("get-in-or-out", name, vehicle, **inputs)

    def due(self):
        return [
            (dict(due.inputs), [self.fight.find(each).name for each in due.targets]) for due in self.change.game.due
        ]

    def labels(self, name=""):
        return [mark.label for mark in (self[name] if name else self.fight).marks.values() if mark.label]

    def order(self):
        tracker.advance(self.change)
        slots = [self.fight.current, *tracker.upcoming(self.fight, self.change.rules.referee)]
        return list(dict.fromkeys(self.fight.find(slot.who).name for slot in slots))


def total(run, label):
    return next(line.value for line in run.working if line.label == label and line.kind == "total")


def test_a_vehicle_has_one_driver_and_a_person_one_vehicle():
    road = Road("sr4", "Kestrel, Moth, bulldog, comet")
    road.seat("Bulldog", "Kestrel", "Moth")
    assert (road.labels("Kestrel"), road.labels("Moth")) == (["driving"], ["riding"])
    road.seat("Bulldog", "Moth", seat="driving")
    assert (road.labels("Kestrel"), road.labels("Moth")) == (["riding"], ["driving"])
    road.seat("Comet", "Kestrel")
    road.seat("Bulldog", "Moth", seat="out")
    assert (road.labels("Kestrel"), road.labels("Moth"), road.labels("Bulldog")) == (["driving"], [], [])


def test_vehicles_take_no_turns_and_no_part_in_a_forecast():
    road = Road("sr4", "ganger, bulldog, doberman, roto-drone, rigger")
    road.seat("Doberman", "Rigger", seat="jumped in")
    assert set(road.order()) == {"Ganger", "Rigger", "Roto-drone"}
    assert road["Bulldog"] not in lineup.cast_of(road.change.state, "")


def test_sr4_reaction_4_skill_3_handling_minus_1_and_ar_roll_7_dice_for_4_hits():
    road = Road("sr4", "Kestrel, citymaster")
    road.seat("Citymaster", "Kestrel")
    given = {"driving_difficulty": "Average", "driving_terrain": "Restricted", "driving_aids": "Driving in AR"}
    unknown = road.run("vehicle-test", "Kestrel", **given)
    assert "own" in unknown.steps[0].call
    run = road.run("vehicle-test", "Kestrel", reaction=4, pilot_skill=3, **given)
    assert (total(run, "Dice pool"), total(run, "Threshold")) == (7, 4)
    assert road["Kestrel"].skills == {"Pilot Ground Craft": 3}


def test_sr4_8p_at_ap_minus_1_fills_5_of_a_dobermans_10_boxes():
    road = Road("sr4", "ganger, doberman")
    dice = {"attack": 1, "defense": 0, "soak": 3}
    run = road.apply("ranged", "Ganger", "Doberman", damage="7P", ap=-1, dice=dice)
    track = road.change.rules.referee.tracks(road["Doberman"])[0]
    assert (total(run, "Soak pool"), track.filled, track.size) == (8, 5, 10)


def test_sr4_body_16_at_90_deals_32_and_takes_16():
    road = Road("sr4", "Kestrel, Moth, bulldog, ganger, comet")
    road.seat("Bulldog", "Kestrel", "Moth")
    road.seat("Comet", "Ganger")
    road.apply("ram", "Kestrel", "Ganger", speed_now=90, dice={"test": 3, "oppose": 1})
    assert road.due() == [({"dv": 32}, ["Comet sedan", "Ganger"]), ({"dv": 16}, ["Bulldog van", "Kestrel", "Moth"])]
    run = road.apply("collision", "", "Comet", "Ganger", dv=12, dice={"soak": 4, "soak.2": 7})
    ganger = road["Ganger"].stats
    assert total(run, "Soak pool: Comet sedan") == 16
    assert total(run, "Soak pool: Ganger") == ganger["body"] + (ganger["impact"] + 1) // 2 + 6
    assert (road["Comet"].damage, road["Ganger"].damage) == ({"physical": 8}, {"physical": 5})


def test_sr4_the_winner_of_a_chase_test_shifts_the_range():
    road = Road("sr4", "Kestrel, bulldog, rigger, comet")
    road.seat("Bulldog", "Kestrel")
    road.seat("Comet", "Rigger")
    for mine, theirs, band in ((1, 3, "long"), (2, 2, "long"), (3, 1, "short"), (3, 1, "close"), (3, 1, "close")):
        road.apply("give-chase", "Rigger", "Kestrel", dice={"test": mine, "oppose": theirs})
        assert road.labels() == [f"Chase: {band} range"]


def test_sr4_a_vehicle_defends_and_shoots_by_how_it_is_controlled():
    road = Road("sr4", "rigger, ganger, doberman, comet")
    road["Rigger"].stats["command"] = 6
    for vehicle, seat, defense in (
        ("Comet", "driving", 5),
        ("Doberman", "remote control", 6),
        ("Doberman", "jumped in", 3),
    ):
        road.seat(vehicle, "Rigger", seat=seat)
        assert total(road.run("ranged", "Ganger", vehicle, dice={"attack": 2}), "Defense pool") == defense
    for seat, pool in (("jumped in", 3 + 4), ("remote control", 6 + 4)):
        road.seat("Doberman", "Rigger", seat=seat)
        assert total(road.run("ranged", "Rigger", "Ganger", weapon="AK-97", range=5), "Attack pool") == pool
