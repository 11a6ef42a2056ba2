"""A player with only a name, whose answers are typed, fares as an NPC with that sheet and those dice."""

import re
from dataclasses import replace
from random import Random

import pytest

from gmkit.campaign import records
from gmkit.campaign.change import Change
from gmkit.campaign.rolling import entering
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.dice import Typed
from gmkit.errors import InputError
from gmkit.reference.entry import leading_number
from gmkit.rules import ACTOR, TARGET, Combatant, Harm, Modifiers
from gmkit.rules.roles import WEAPON_OF
from tests.truth.playing import MOST_TRIES, applied, enter_at_fault, every_calculator, fate, new_fight, ready_roll

FIGURE_OF_STEP = {"armor": "sp"}
"""A step that asks a player for a figure, where it is not named after the input that an NPC's sheet fills."""
VOLUNTEERED = ("natural_reach",)
"""Figures that nearly nobody has, such as a troll's reach. They are not asked for: a player who has one says so."""


def called(step):
    """The count or total that a player would call out; their faces, where the reading says more than that."""
    count = re.fullmatch(r"(-?[0-9]+)( [a-z]+)?", step.reading.replace("−", "-"))
    return Typed(called=int(count[1])) if count and step.count_name else Typed(step.faces)


def as_a_player(state, who):
    twin = records.copy_of(state)
    people = twin.game.fight.combatants
    place = next(place for place, each in enumerate(people) if each.id == who.id)
    people[place] = Combatant(who.name, who.id, player=True, initiative=who.initiative, spent=dict(who.spent))
    return twin


def tell_sheet(twin, draft, npc, role, everything):
    """Type what the NPC's sheet gave. Short of `everything`, only the weapon and the switches: no figure."""
    begin = entering.within(Change("", twin))

    def is_wanted(resolver, field):
        if field.key in VOLUNTEERED:
            return True
        return everything or bool(field.names) or resolver.answer(field).figure is None

    fields = [each for each in npc.fields.values() if each is not npc.group]
    for field in sorted(fields, key=lambda each: not each.names):
        calculation, value = Calculation(twin, draft), npc.values.get(field.name)
        is_theirs = field.of.removeprefix(WEAPON_OF) == role or isinstance(field, Modifiers)
        if (
            (is_theirs or field.source)
            and is_wanted(npc.resolver, field)
            and calculation.values.get(field.name) != value
        ):
            entering.enter(calculation, field.name, value, begin)
    if npc.group:
        resolver, rows = npc.row_resolvers[npc.targets[0].id], npc.values[npc.group.name]
        wanted = ["id", *(name for name, field in npc.row_fields.items() if is_wanted(resolver, field))]
        rows = [{name: row[name] for name in wanted if name in row} for row in rows]
        entering.enter(Calculation(twin, draft), npc.group.name, rows, begin)


def answer(twin, draft, npc, npc_run, role, how):
    """Answer each question from the NPC's sheet and dice."""
    begin, thrown = entering.within(Change("", twin)), {step.key: step for step in npc_run.steps}
    sheet = npc.values | (npc.values[npc.group.name][0] if npc.group and role == TARGET else {})
    for _ in range(MOST_TRIES):
        calculation = Calculation(twin, draft)
        try:
            run = calculation.run()
        except InputError as error:
            assert enter_at_fault(calculation, error, lambda field: sheet.get(field.name, 0), begin), error
            continue
        step = next((step for step in run.steps if step.source == "waiting"), None)
        if step is None:
            return run
        if step.problem:
            # Faces say nothing without a figure that goes with them, such as a base; then the total is called.
            total = Typed(called=leading_number(thrown[step.key].reading))
            assert step.count_name == "total" and draft.typed[step.key] != total, f"{step.name}: {step.problem}"
            draft.typed[step.key] = total._replace(ticks=tuple(t for t in step.ticks if t in thrown[step.key].reading))
        elif step.key in thrown and thrown[step.key].faces:
            draft.typed[step.key] = how(thrown[step.key]) if step.count_name else Typed(thrown[step.key].faces)
        elif step.about and (first := [s for s in npc_run.steps if s.name == step.name.partition(".")[0]]):
            draft.typed[step.key] = Typed(first[0].faces)  # the same dice, counted again for a further target
        else:
            asked = step.name.partition(".")[0]
            draft.typed[step.key] = Typed(called=int(sheet.get(FIGURE_OF_STEP.get(asked, asked)) or 0))
    raise AssertionError("the questions never end")


def cases(name):
    for seed in range(3):
        random = Random(f"{name}{seed}")
        state = new_fight(name, random, npcs=3)
        actor, *targets = state.game.fight.combatants
        draft = ready_roll(state, name, actor, targets, random)
        if draft:
            draft.overrule = True
            npc = Calculation(state, draft)
            for role in [role for role in (ACTOR, TARGET) if role in npc.cast]:
                yield state, draft, npc, role


@every_calculator()
@pytest.mark.parametrize("everything", [True, False], ids=["whole sheet", "only what is asked"])
def test_a_player_fares_as_an_npc(name, everything):
    compared = 0
    for state, draft, npc, role in cases(name):
        npc_run = npc.run()
        for how in (lambda step: Typed(step.faces), called):
            twin, theirs = as_a_player(state, npc.cast[role]), records.copy_of(draft)
            tell_sheet(twin, theirs, npc, role, everything)
            run = answer(twin, theirs, npc, npc_run, role, how)
            print(
                state.game.rules, role, npc.values, Calculation(twin, theirs).values, npc_run.steps, run.steps, sep="\n"
            )
            assert harms(run) == harms(npc_run)
            if everything:
                after = [applied(*each).game.fight.combatants for each in ((twin, theirs), (state, draft))]
                assert list(map(fate, after[0])) == list(map(fate, after[1]))
            compared += 1
    assert compared, "no NPC could make this roll"


def harms(run):
    return sorted(effect for effect in run.effects if isinstance(effect, Harm))


def is_hurt_before(state, draft, step):
    """Whether the damage to whoever throws this step is settled while it still waits."""
    typed = {key: dice for key, dice in draft.typed.items() if key != step.key}
    return any(harm.who == step.by for harm in harms(Calculation(state, replace(draft, typed=typed)).run()))


@every_calculator()
def test_a_skipped_player_is_never_marked_or_told_what_they_took(name):
    for state, draft, npc, role in cases(name):
        twin, theirs = as_a_player(state, npc.cast[role]), records.copy_of(draft)
        tell_sheet(twin, theirs, npc, role, everything=False)
        steps = [step for step in answer(twin, theirs, npc, npc.run(), role, called).steps if step.by == role]
        while steps and is_hurt_before(twin, theirs, steps[-1]):  # such as a knockdown test
            del theirs.typed[steps.pop().key]
        if role == TARGET and steps:
            theirs.typed[steps[-1].key] = Typed(skip=True)
            run = Calculation(twin, replace(theirs)).run()
            if [step.key for step in run.steps if step.by == role][-1] == steps[-1].key and run.result is not None:
                change = applied(twin, theirs)
                assert change.game.fight.find(npc.cast[role].id).damage == {}
                own = [line for line in change.lines if line.startswith(npc.cast[role].name + ":")]
                assert not re.search(r"\b(out|dead)\.$", " ".join(own))
