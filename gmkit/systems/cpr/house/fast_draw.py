"""Speed for accuracy, in the first round."""

from collections.abc import Callable

from gmkit.rules import ACTOR, Action, Combatant, Effect, Example, Fight, Flag, Inputs, Play, Remember, Tally
from gmkit.systems.cpr import checks, initiative, sources, turn
from gmkit.systems.cpr.house._shared import SECTION, WEAPON_ATTACKS, house_rule

_MOVED = "cpr-house.fast-draw.moved"


class Drawing(Inputs):
    fast_draw = Flag(
        "Fast Draw, first round", of=ACTOR, source=sources.has_mark("cpr-house.fast-draw"), section=SECTION
    )


class Attacking(Inputs):
    fast_draw = Drawing.fast_draw.but(rare=True)
    moved_first = Flag(
        "Has moved this turn",
        of=ACTOR,
        source=sources.has_mark(_MOVED),
        rare=True,
        section=SECTION,
        help="Fast Draw forbids it",
    )


RULE = house_rule(
    "fast-draw",
    "Fast Draw",
    "Declare it before initiative is rolled: for the first round only, {fast-draw:Initiative} initiative and "
    "{fast-draw:Attacks} to attacks, which must come before you move.",
    subject="Combat",
    aliases=["quick draw"],
    inputs={"cpr.initiative": Drawing, **dict.fromkeys(WEAPON_ATTACKS, Attacking)},
    example=Example(
        "cpr.ranged", {"base": 12, "weapon": "Heavy pistol", "range": 10, "sp": 7, "fast_draw": True}, "base"
    ),
    hints=[
        "In the tracker, Fast Draw adds its bonus to a score that is already there. A score typed later includes it.",
    ],
)


@RULE.adds_to(checks.check_modifiers)
def hurry(play: Play, check: checks.Check, tally: Tally) -> None:
    attack = check.inputs.as_(Attacking)
    if "attack" in check.tags and attack.fast_draw:
        if attack.moved_first:
            play.refuse("Fast Draw: the first round's attacks must come before the Move Action.")
        tally.add_row(play.table("fast-draw").row("Attacks"), label="Fast Draw")


@RULE.adds_to(initiative.initiative_modifiers)
def quicken(play: Play, inputs: Inputs, tally: Tally) -> None:
    if inputs.as_(Drawing).fast_draw:
        tally.add_row(play.table("fast-draw").row("Initiative"), label="Fast Draw")


@RULE.wraps(turn.order_bonus)
def go_earlier(inner: Callable[..., int], play: Play, combatant: Combatant) -> int:
    bonus = play.table("fast-draw").row("Initiative").number() if combatant.mark(RULE.id) else 0
    return inner(play, combatant) + bonus


def _has_anyone_acted(fight: Fight) -> bool:
    """The tracker rolls the NPCs' initiative as an encounter starts, so the choice stays open until someone acts."""
    if fight.round > 1 or fight.begun > 1:
        return True
    return fight.current is not None and any(
        each.spent.get(key) for each in fight.combatants for key in ("actions", turn.MOVE)
    )


@RULE.wraps(turn.further_actions)
def offer(inner: Callable[..., list[Action]], play: Play, fight: Fight, combatant: Combatant) -> list[Action]:
    actions = inner(play, fight, combatant)
    if combatant.mark(RULE.id) or _has_anyone_acted(fight):
        return actions
    declared = [Remember(ACTOR, RULE.id, label="Fast Draw", until="round")]
    return [*actions, Action("fast-draw", "Fast Draw", lambda *_: declared, with_initiative=True)]


@RULE.wraps(turn.on_move)
def note_move(inner: Callable[..., list[Effect]], play: Play, combatant: Combatant, metres: int | None) -> list[Effect]:
    moved = [Remember(ACTOR, _MOVED, until="round")] if combatant.mark(RULE.id) else []
    return [*inner(play, combatant, metres), *moved]
