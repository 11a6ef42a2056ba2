"""Who fights with what, and what the plain tactics leave out for this cast."""

from collections.abc import Iterator
from typing import NamedTuple

from gmkit.campaign.forecast.choosing import Chooser
from gmkit.campaign.forecast.question import MELEE_METRES, MOST_ROUNDS, Plan, Side, kind_of, side_of
from gmkit.rules import Combatant, Ruleset

_LONGEST_NOTE = 100


class Member(NamedTuple):
    id: str
    name: str
    side: Side
    attack: str
    """What they do with a turn; several, where it depends on the foe."""


class Briefing(NamedTuple):
    members: list[Member]
    not_modelled: list[str]


def briefing(chooser: Chooser) -> Briefing:
    fight = chooser.state.game.fight
    members, kinds_by_gap = [], dict[str, dict[str, None]]()
    for who in sorted(fight.combatants, key=lambda each: side_of(each) != "party"):
        foes = [each for each in fight.combatants if side_of(each) != side_of(who)]
        best = [ranked[0].label for foe in foes if (ranked := chooser.options(fight, who, foe).ranked)]
        members.append(Member(who.id, who.name, side_of(who), " or ".join(dict.fromkeys(best))))
        for gap in _gaps(chooser, who, foes) if foes else ():
            kinds_by_gap.setdefault(gap, {})[kind_of(who)] = None
    return Briefing(members, [f"{', '.join(kinds)}: {gap}." for gap, kinds in kinds_by_gap.items()])


def stated_tactics(rules: Ruleset, plan: Plan) -> list[str]:
    stated = [
        f"Everyone stays at the starting range. Blows are struck only at {MELEE_METRES:g} m or less.",
        "Each attacks with the weapon or spell that does most damage in a turn, by the exact odds as the fight starts.",
        "Nobody aims, calls a shot or gives first aid. A gun is reloaded when it holds too little for its attack.",
        "Spread fire picks a foe at random each turn. Focused fire takes them one by one, the most hurt first.",
        "Vehicles and programs are left out, so everyone fights on foot.",
        *rules.tactics.stated,
        f"A fight is undecided if nobody can hurt anyone, or after {MOST_ROUNDS} {rules.referee.round_name.lower()}s.",
    ]
    if plan.ambush and not rules.referee.surprise:
        stated.append("This game has no surprise test, so those who are ambushed lose their first round.")
    return stated


def _gaps(chooser: Chooser, who: Combatant, foes: list[Combatant]) -> Iterator[str]:
    rules, fight = chooser.rules, chooser.state.game.fight
    if rules.tactics.is_down(who):
        return
    options = [chooser.options(fight, who, foe) for foe in foes]
    metres = min(chooser.metres(fight, who, foe) for foe in foes)
    unhurt = dict.fromkeys(kind_of(foe) for foe, each in zip(foes, options, strict=True) if not each.ranked)
    if not any(each.ranked for each in options):
        staying = ", and nobody moves closer" if metres > MELEE_METRES else ""
        yield f"no attack that can do damage at {metres:g} m{staying}"
    elif unhurt:
        yield f"no attack that can hurt {', '.join(unhurt)}"
    for weapon, reason in options[0].refused.items():
        if all(weapon in each.refused for each in options):
            yield f"{weapon} is not used ({reason.rstrip('.')})"
    routines = rules.tactics.routines(who)
    plain = {routine.weapon for routine in routines}
    if others := [name for name in (*(weapon.name for weapon in who.weapons), *who.spells) if name not in plain]:
        yield f"no use of {', '.join(others)}"
    if areas := [option.routine.weapon for each in options for option in each.ranked[:1] if option.routine.is_area]:
        yield f"{areas[0]} catches only one foe"
    usual = rules.referee.usual_calculator(who)
    if usual and usual not in {attack.calculator for routine in routines for attack in routine.attacks}:
        yield f"their usual roll, {rules.calculator(usual).title}, is not made"
    yield from _unused_means(rules, chooser, who)
    if notes := " ".join(who.notes.split()).rstrip("."):
        cut = notes if len(notes) <= _LONGEST_NOTE else f"{notes[:_LONGEST_NOTE]}…"
        yield f"their notes are not read ({cut})"


def _unused_means(rules: Ruleset, chooser: Chooser, who: Combatant) -> Iterator[str]:
    """What the referee gives them and would not give just anybody."""
    referee, tactics, fight = rules.referee, rules.tactics, chooser.state.game.fight
    if unspent := [each.label for each in referee.resources(who) if each.left and each.key not in tactics.pools]:
        yield f"no {' or '.join(unspent)} is spent"
    if talents := [use for name, use in tactics.talents.items() if who.stats.get(name) or who.skill(name)]:
        yield f"no {' or '.join(talents)}"
    anybody = Combatant(who.name, who.id, weapons=who.weapons, marks=who.marks, initiative=who.initiative)
    common = {action.name for action in referee.actions(fight, anybody)}
    if special := [action.label for action in referee.actions(fight, who) if action.name not in common]:
        yield f"never chooses {' or '.join(special)}"
