"""Protecting someone else with one's own Combat Pool."""

from collections.abc import Callable
from dataclasses import replace

from gmkit.dice import Chance
from gmkit.rules import (
    TARGET,
    Combatant,
    Due,
    Example,
    Fight,
    Forget,
    HouseRule,
    InEachRow,
    Inputs,
    Number,
    Play,
    Sheet,
)
from gmkit.systems.sr2 import character, sources
from gmkit.systems.sr2.fight_hooks import action_begins, sheet_entries
from gmkit.systems.sr2.house.renouf.bodyguard.calculator import BODYGUARD, LENDER, LENT, READY, SKILL
from gmkit.systems.sr2.house.renouf.bodyguard.take_the_bullet import GUARD, InRow, Interposing, step_in
from gmkit.systems.sr2.house.renouf.dodge import MeleeDodge, dodged_shot
from gmkit.systems.sr2.house.renouf.dodge.roll import Dodger, Dodging, dodge, lent_dice
from gmkit.systems.sr2.melee.inputs import in_melee
from gmkit.systems.sr2.ranged.resolve import land
from gmkit.systems.sr2.resistance import Blow, Victim, Wound, melee_dodge, take_shot


class Client(Dodging):
    lent = Number(
        "Dice lent by a bodyguard",
        of=TARGET,
        source=sources.number_in(LENT),
        high=50,
        rare=True,
        section="Target",
        help="To dodge with",
    )


class Shielded(Client, Interposing):
    """One target."""


_FIRST_TARGETS = {name: field.but(in_form=False) for name, field in Client.fields().items() if field.of == TARGET}
AmongSeveral = type("AmongSeveral", (Interposing, Client), {**_FIRST_TARGETS, "targets": InEachRow(InRow)})
"""Each target has a row of their own. What was the one target's stays for the command line."""


def _lent_to(inputs: Inputs, who: str) -> int:
    if who == GUARD:
        return 0
    return inputs.as_(InRow).lent_dice or (inputs.as_(Client).lent if who == TARGET else 0)


RULE = HouseRule(
    "renouf.bodyguard",
    "Bodyguards",
    summary="With the Bodyguard skill you lend a client within arm's reach up to that many Combat Pool dice to dodge "
    "with. Or take the bullet: out-dodge the shooter, then resist the base damage yourself.",
    author="Marc Renouf",
    subject="Combat",
    details=(
        "Under surprise, lending needs more successes than the client and at least as many as the attacker.",
        "Taking the bullet costs a Simple Action; under surprise it needs only a tie with the attacker.",
    ),
    rulings=[
        "It uses Renouf's dodge and order of staging, even where his Dodging rule is not played.",
        "Lent dice leave the guard's pool, and last until used or until that pool refreshes.",
        "A guard steps into one shot, before his next action. Base damage is that of one round, even from a burst.",
        "In an attack on several people one guard takes a bullet: that of the first client.",
    ],
    aliases=("take the bullet",),
    inputs={"sr2.ranged": Shielded, "sr2.shotgun": AmongSeveral, "sr2.autofire": AmongSeveral, **in_melee(Client)},
    example=Example("sr2.ranged", {"dice": 6, "tn": 4, "damage": "9M", "body": 3, "armor": 2, "lent": 5}, "dice"),
)
RULE.calculators.append(BODYGUARD)
RULE.wraps(land, "late")(step_in)


@RULE.replaces(lent_dice)
def from_the_guard(play: Play, inputs: Inputs, dodger: Dodger) -> int:
    lent = _lent_to(inputs, dodger.who)
    if lent:
        play.note("Dice lent by the bodyguard", lent)
        play.effect(Forget(dodger.who, LENT))
    return lent + dodger.lent


@RULE.wraps(take_shot)
def shielded(
    inner: Callable[..., Chance[Wound]],
    play: Play,
    blow: Blow,
    attack: Chance[int],
    victim: Victim,
    pool: int,
    inputs: Inputs,
) -> Chance[Wound]:
    if _lent_to(inputs, victim.who):
        return dodged_shot(play, blow, attack, victim, pool, inputs)
    return inner(play, blow, attack, victim, pool, inputs)


@RULE.wraps(melee_dodge)
def pulled_aside(inner: Callable[..., Chance[int] | None], play: Play, inputs: Inputs) -> Chance[int] | None:
    if not inputs.as_(Client).lent:
        return inner(play, inputs)
    given = inputs.as_(MeleeDodge)
    return dodge(play, inputs, given.dodger(given.dodge), melee=True)


@RULE.wraps(action_begins)
def taken_back(inner: Callable[..., list[Due]], play: Play, fight: Fight, who: Combatant) -> list[Due]:
    """What a guard gave ends as his pool refreshes, and when he is out or gone."""
    on_duty = {each.id for each in fight.combatants if each is not who and not character.is_down(play.rules, each)}
    for client in fight.combatants:
        lent = client.marks.pop(LENT, None)
        for name in list(client.marks):
            key, _, guard = name.partition("@")
            if (key in (LENDER, READY) and guard not in on_duty) or (key == LENDER and not lent):
                del client.marks[name]
        if lent and (left := sum(client.number(name) for name in client.marks if name.startswith(f"{LENDER}@"))):
            client.marks[LENT] = replace(lent, value=min(left, int(lent.value)))
    return inner(play, fight, who)


@RULE.wraps(sheet_entries)
def with_the_skill(inner: Callable[..., Sheet], play: Play, sheet: Sheet) -> Sheet:
    sheet = inner(play, sheet)
    return sheet._replace(skills=[*sheet.skills, SKILL])
