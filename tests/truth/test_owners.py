"""A value never outlives its owner. These go through the Table view's own long-lived state, on a real file."""

from contextlib import suppress
from random import Random

import pytest

from gmkit import systems
from gmkit.campaign.change import Change
from gmkit.campaign.fight import applying, roster, tracker
from gmkit.campaign.rolling import entering
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.campaign.rolling.roll_draft import RollDraft
from gmkit.campaign.storage.store import Campaign
from gmkit.campaign.time import downtime
from gmkit.dashboards.launcher.places import ServerFolder
from gmkit.dashboards.session import Session
from gmkit.dashboards.table.table_state import TableState
from gmkit.errors import GmkitError
from gmkit.rules import (
    ACTOR,
    PAIR,
    PREFERENCE,
    ROLL,
    SCENE,
    TARGET,
    TARGET_WEAPON,
    WEAPON,
    Decimal,
    Flag,
    Group,
    Number,
    Skill,
    Stat,
)
from tests.truth.playing import every_calculator, mixes, new_fight, plausible, see_through


class Gm:
    def __init__(self, folder, state, random):
        Campaign.create(folder / "night.gmkit", state).close()
        server_folder = ServerFolder(folder)
        server_folder.campaign = folder / "night.gmkit"
        self.session, self.random = Session(server_folder), random
        self.table = TableState(self.session)
        self.table.settle()

    @property
    def ids(self):
        return [each.id for each in self.table.fight.combatants]

    def do(self, command):
        """As the page runs a command. True if it was taken."""
        try:
            command()
        except GmkitError:
            return False
        finally:
            self.table.settle()
        return True

    def act(self, function, *arguments):
        with self.session.action(function.__name__) as change:
            function(change, *arguments)

    def finish_roll(self):
        with self.table.editing() as draft:
            see_through(lambda: self.table.state, draft, self.table.begin, self.random)

    def go_again(self):
        roll = self.table.roll()
        roll.repeat(self.table.state)
        self.table.keep(roll)

    def type_something(self):
        calculation = self.table.evaluation().calculation
        if fields := [each for each in calculation.fields.values() if each is not calculation.group]:
            field = self.random.choice(fields)
            self.table.enter(field.name, plausible(calculation.rules, field, self.random))

    def pick_anyone(self):
        actor, *targets = self.random.sample(self.ids, 3)
        self.table.pick(actor, targets)

    def assert_fresh(self):
        used = self.table.evaluation().calculation
        # What is typed with nobody picked stays in the form. Another test holds that it never enters a fight.
        scratch = {} if used.in_fight else used.draft.scratch
        fresh = Calculation(self.table.state, RollDraft(self.table.name, *self.table.picked(), scratch=scratch))
        assert used.values == fresh.values
        draft = used.draft
        assert (draft.typed, draft.rolled, draft.adjustments, draft.overrule) == ({}, [], {}, False)


@pytest.fixture
def gm(tmp_path):
    made = []

    def start(name, random):
        made.append(Gm(tmp_path, new_fight(name, random, npcs=4, players=2), random))
        return made[-1]

    yield start
    for each in made:
        each.session.campaign.close()


@every_calculator()
def test_after_any_history_a_used_form_equals_a_fresh_one(gm, name):
    random = Random(name)
    gm = gm(name, random)
    table, campaign = gm.table, gm.session.campaign
    gm.do(lambda: table.open(name))
    gm.do(gm.type_something)
    meddling = [
        *[gm.type_something] * 4,
        gm.pick_anyone,
        gm.go_again,
        campaign.undo,
        campaign.redo,
        lambda: gm.act(applying.harm, [random.choice(gm.ids)], "2"),
        lambda: (gm.finish_roll(), table.apply(carry_on=True)),
    ]
    turns = set()
    for _ in range(3):
        turns.add(tracker.turn_name(table.fight))
        gm.do(lambda: table.open(name))
        gm.do(gm.pick_anyone)
        for command in random.choices(meddling, k=4):
            gm.do(command)
            assert not table.evaluation().calculation.in_fight or "example" not in origins(table)
        gm.do(gm.finish_roll)
        typed = table.draft()
        if gm.do(table.apply):
            gm.assert_fresh()
            gm.do(campaign.undo)
            assert table.draft() == typed
            gm.do(campaign.redo)
            gm.assert_fresh()
        gm.do(gm.type_something)
        gm.do(lambda: gm.act(tracker.advance))
        # A turn that Undo left and Next comes back to still has the roll that was begun in it.
        if tracker.acting(table.fight) and tracker.turn_name(table.fight) not in turns:
            gm.do(lambda: table.open(name))
            gm.assert_fresh()


def origins(table):
    return {found.origin for found in table.evaluation().resolved.values()}


def markers(fields):
    """For each number a value that no stat block has."""
    numbers = {name: field for name, field in fields.items() if isinstance(field, Number | Decimal)}
    return {name: 19 for name, field in numbers.items() if field.high >= 19 and field.of not in (SCENE, PREFERENCE)}


def marked(calculation, natural=frozenset()):
    """Each marker on show, as (row, input)."""
    values = calculation.values
    found = {("", name) for name, marker in markers(calculation.fields).items() if values.get(name) == marker}
    for row in values.get(calculation.group.name, ()) if calculation.group else ():
        found |= {("row", name) for name, marker in markers(calculation.row_fields).items() if row.get(name) == marker}
    return found - natural


@every_calculator()
def test_what_is_typed_for_one_cast_never_shows_for_another(gm, name):
    random = Random(name)
    gm = gm(name, random)
    table = gm.table
    first, second, third, fourth, player, other_player = gm.ids
    others = [(third, [other_player]), (other_player, [fourth])]
    natural = set().union(*(marked(Calculation(table.state, RollDraft(name, *cast))) for cast in others))

    def assert_unmarked(actor, targets, may_show=()):
        gm.do(lambda: table.open(name, actor, targets))
        for _ in range(2):
            calculation = table.evaluation().calculation
            owners = {
                key: (calculation.row_fields if key[0] else calculation.fields)[key[1]].of
                for key in marked(calculation, natural)
            }
            assert {key for key, owner in owners.items() if owner not in may_show} == set()
            gm.do(gm.go_again)

    for actor, target in ((first, player), (player, second)):
        for apply in (False, True):
            gm.do(lambda actor=actor, target=target: table.open(name, actor, [target]))
            calculation = table.evaluation().calculation
            for key, marker in markers(calculation.fields).items():
                gm.do(lambda key=key, marker=marker: table.enter(key, marker))
            if calculation.group:
                table.enter(calculation.group.name, [{"id": target} | markers(calculation.row_fields)])
            if apply:
                gm.do(gm.finish_roll)
                gm.do(table.apply)
            assert_unmarked(actor, [fourth], may_show=(ROLL, ACTOR, WEAPON))
            assert_unmarked(*random.choice(others))
    gm.do(lambda: gm.act(downtime.end_fight))
    gm.do(lambda: gm.act(roster.add, "Newcomer, Another"))
    assert_unmarked(gm.ids[-2], gm.ids[-1:])


@every_calculator()
def test_what_is_typed_with_nobody_picked_never_enters_a_fight(gm, name):
    gm = gm(name, Random(name))
    table, cast = gm.table, (gm.ids[0], gm.ids[4:])
    natural = marked(Calculation(table.state, RollDraft(name, *cast)))
    gm.do(lambda: table.open(name, "", []))
    before = table.fight.combatants
    for key, marker in markers(table.evaluation().calculation.fields).items():
        table.enter(key, marker)
    gm.do(gm.finish_roll)
    with suppress(GmkitError):
        table.apply()
    assert [(each.damage, each.stats) for each in table.fight.combatants[: len(before)]] == [
        (each.damage, each.stats) for each in before
    ]
    gm.do(lambda: table.open(name, *cast))
    assert not marked(table.evaluation().calculation, natural)
    assert "example" not in origins(table)


@pytest.mark.parametrize("system", systems.game_ids())
def test_an_input_about_the_target_is_the_targets(system):
    wrong = set()
    for rules in mixes(system):
        for calculator in rules.calculators.values():
            for name, field in calculator.fields(rules).items():
                if not field.in_form:
                    continue  # a fight never reads it
                about_target = name.startswith("target_") or field.label.startswith("Target's")
                if about_target and field.of in (ROLL, ACTOR, WEAPON, SCENE, PREFERENCE):
                    wrong.add(f"{calculator.name}: {name} is not the target's")
                if name == calculator.targets and isinstance(field, Group):
                    parts = [part for key, part in field.record.fields().items() if key != "name"]
                    shared = [part.name for part in parts if part.of not in (TARGET, TARGET_WEAPON, PAIR)]
                    wrong |= {f"{calculator.name}: every row shares {key}" for key in shared}
                elif calculator.targets and field.of in (TARGET, TARGET_WEAPON, PAIR):
                    wrong.add(f"{calculator.name}: {name} follows whoever was picked first")
    assert sorted(wrong) == []


@every_calculator()
def test_what_is_typed_for_one_weapon_never_shows_for_another(name):
    random = Random(name)
    state = new_fight(name, random, npcs=2, players=1)
    npc, target, player = state.game.fight.combatants
    begin = entering.within(Change("", state))
    for actor in (npc, player):
        draft = RollDraft(name, actor.id, [target.id])
        fields = Calculation(state, draft).fields
        menus = [field for field in fields.values() if field.names == WEAPON and not field.rare]
        for menu in [menu for menu in menus if len(menu.choices(state.ruleset())) > 1]:
            first, second = random.sample(menu.choices(state.ruleset()), 2)
            entering.enter(Calculation(state, draft), menu.name, second, begin)
            untouched = Calculation(state, draft).values
            entering.enter(Calculation(state, draft), menu.name, first, begin)
            # A figure of the sheet, such as the pool with pistols, rightly goes with every weapon of its kind.
            resolver = Calculation(state, draft).resolver
            its_own = {
                key: each for key, each in fields.items() if each.of == WEAPON and not resolver.answer(each).figure
            }
            flipped = {key: not resolver.value(each) for key, each in its_own.items() if isinstance(each, Flag)}
            for key, marker in (markers(its_own) | flipped).items():
                entering.enter(Calculation(state, draft), key, marker, begin)
            entering.enter(Calculation(state, draft), menu.name, second, begin)
            shown = Calculation(state, draft).values
            assert {key: shown.get(key) for key in its_own} == {key: untouched.get(key) for key in its_own}


@every_calculator()
def test_no_figure_of_a_name_only_players_sheet_is_guessed(name):
    state = new_fight(name, Random(name), npcs=0, players=2)
    actor, target = state.game.fight.combatants
    calculation = Calculation(state, RollDraft(name, actor.id, [target.id]))
    views = [(calculation.resolver, calculation.fields)]
    views += [(resolver, calculation.row_fields) for resolver in calculation.row_resolvers.values()]
    for resolver, fields in views:
        figures = [field for field in fields.values() if isinstance(resolver.answer(field).figure, Stat | Skill)]
        assert [field.name for field in figures if resolver.resolve(field).value is not None] == []
