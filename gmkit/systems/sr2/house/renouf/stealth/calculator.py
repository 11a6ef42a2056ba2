"""The calculator `sr2.stealth`: one who hides, and each observer's successes adding up against them."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import (
    ACTOR,
    EVERYONE,
    TARGET,
    Bout,
    Calculator,
    Choice,
    Combatant,
    Flag,
    Forget,
    Grid,
    Group,
    Inputs,
    Mean,
    Number,
    Play,
    Remember,
    RowOf,
    Share,
    Spend,
    Text,
)
from gmkit.systems.sr2 import character, perception
from gmkit.systems.sr2.acting import Acting
from gmkit.systems.sr2.hooks import Test
from gmkit.systems.sr2.rolls import TestKarma, bought_field, karma_steps, needed, rerolls_field, successes
from gmkit.systems.sr2.throws import successes_text
from gmkit.systems.sr2.visibility import Seeing, vision_field

HIDDEN, TASK, OBVIOUS = "renouf.stealth", "renouf.stealth.task", "renouf.stealth.obvious"
"""On the one who hides: their Stealth successes, at which task, and that they gave themselves away this turn."""
TALLY, CLEAR = "renouf.stealth.tally", "renouf.stealth.clear"
"""On an observer, about the one who hides: the successes so far, and that they see them clearly."""


def stealth_of(who: Combatant | None) -> int | None:
    return who.number(HIDDEN) if who and who.mark(HIDDEN) else None


def tally_of(observer: Combatant | None, hider: Combatant | None) -> int | None:
    return (observer.number(TALLY, hider) or None) if observer and hider and hider.mark(HIDDEN) else None


def keep_tally(play: Play, observer: str, hider: str, total: int, net: int) -> None:
    if not play.live:
        return
    play.effect(Remember(observer, TALLY, total, f"{'Has spotted' if net else 'Searching'}: {total}", about=hider))
    clear = net >= play.table("stealth").row("Excess to dodge unhindered").number()
    play.effect(Remember(observer, CLEAR, about=hider) if clear else Forget(observer, CLEAR, about=hider))


class Observer(Inputs):
    name = Text("Name")
    intelligence = Number("Intelligence").optional()
    tally = Number("So far", high=1000, help="Successes saved from earlier actions")
    distracted = Flag("Distracted")
    wounds = Number("Wounds", high=9)
    modifier = Number("Modifier", low=-20, high=50)
    vision = vision_field(rare=True)
    threat = Number("Threat Rating", high=20, rare=True)


def observers_field(record: type[Observer]) -> Group[Observer]:
    return Group("Observers", record, example=[{"name": "Guard", "intelligence": 4}], also=("observer",))


def _is_new_test(bout: Bout) -> bool:
    last = bout.actor.mark(TASK) if bout.actor else None
    return bool(bout.chosen.get("anew") or (last and last.value != bout.chosen.get("task", last.value)))


def observer_row(bout: Bout, who: Combatant) -> dict[str, object]:
    return {
        "name": who.name,
        "intelligence": character.stat(who, "intelligence"),
        "tally": None if _is_new_test(bout) else tally_of(who, bout.actor),
        "wounds": character.wound_modifier(bout.rules, who),
        "modifier": character.hindrance(bout.rules, who, combat=False),
        "vision": character.trait(who, "vision"),
        "threat": character.stat(who, "threat"),
    }


class Sneaking(Seeing, Acting, TestKarma):
    dice = Number("Stealth", example=5).optional()
    task = Choice("Task", {"hiding": "Hiding", "sneaking": "Sneaking"}, "hiding")
    terrain = Number(
        "Terrain", low=-10, high=20, example=1, keep="once", help="Added to the Stealth TN: +1 for rustling reeds"
    )
    stealth = Number("Stealth successes", help="Of a test already made").optional()
    default = RowOf("Defaulting", "defaulting", rare=True)
    anew = Flag("A new Stealth test", keep="once", rare=True, help="After moving, or taking up a new place")
    obvious = Flag("Obvious action this turn", section="Hidden", help="Such as firing")
    observers = observers_field(Observer)
    reroll = rerolls_field("stealth")
    buy = bought_field("stealth")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        last = bout.actor.mark(TASK) if bout.actor else None
        task = bout.chosen.get("task") or (last.value if last else "hiding")
        narrower = ("Sneaking",) if task == "sneaking" else ("Hiding", "Concealment")
        skill, quickness = character.rating(bout.actor, "Stealth", *narrower), character.stat(bout.actor, "quickness")
        defaults = skill is None and quickness and bout.actor and not bout.actor.player and "dice" not in bout.chosen
        known = {
            "task": task,
            "dice": quickness if defaults else skill,
            "default": "Quickness for Stealth" if defaults else None,
            "stealth": None if _is_new_test(bout) else stealth_of(bout.actor),
            "obvious": True if bout.actor and bout.actor.mark(OBVIOUS) else None,
            "observers": [observer_row(bout, who) for who in bout.targets],
        }
        return Acting.fill(bout) | Seeing.fill(bout) | known


class Watched(NamedTuple):
    """Against the first observer."""

    stealth: int
    spotted: bool
    excess: int


def _stealth_test(play: Play, given: Sneaking) -> Chance[int]:
    pool, tally = play.tally("Stealth dice"), play.tally("Stealth TN")
    pool.start("Stealth", needed(play, given, "dice"))
    pool.add("Threat Rating", given.threat)
    given.karma.add_dice(play, pool, given.dice)
    test = Test("stealth", inputs=given)
    dice, row = test.dice(play, pool), play.table("stealth").row("Stealth test")
    tally.start(given.task.capitalize(), row.number(), row)
    if given.default:
        tally.add_row(given.default)
    tally.add("Terrain", given.terrain)
    given.add_visibility(play, tally, given.vision, melee=True)
    given.add_state(play, tally)
    tn = test.tn(play, tally)
    return successes(play, "stealth", dice, tn, say=f"Stealth, TN {tn}", karma=given.karma)


def _look(
    play: Play, given: Sneaking, observer: Observer, name: str, place: int, free: bool
) -> tuple[int, Chance[int]]:
    """An observer's target number, and their successes with those saved."""
    role, suffix = character.numbered(place)
    pool, tally = play.tally(f"{name}'s dice"), play.tally(f"{name}'s TN")
    perception.observer_dice(play, pool, observer, role)
    pool.add("Threat Rating", observer.threat)
    test = Test("spotting", role, given, observer)
    dice, row = test.dice(play, pool), play.table("standard-numbers").row("Perception")
    tally.start(row.label, row.number(), row)
    distracted = observer.distracted and not given.obvious  # once the sniper fires, nobody is distracted any longer
    if distracted:
        tally.add_row(play.table("perception-modifiers").row("Distracted"))
    if given.obvious:
        tally.add_row(play.table("perception-modifiers").row("Obvious action"))
    given.add_visibility(play, tally, observer.vision)
    tally.add("Wounds", observer.wounds)
    tally.add("Modifier", observer.modifier)
    tn = test.tn(play, tally)
    if not (free or distracted):
        play.effect(Spend(role, character.ACTIONS, character.SIMPLE))
    rolled = successes(play, "perception" + suffix, dice, tn, by=role, say=f"Perception, TN {tn}")
    return tn, rolled.map(lambda count: observer.tally + count)


def watch(caller: Play, given: Sneaking) -> Chance[Watched]:
    play = caller.under(HIDDEN)
    made = None if given.anew else given.stealth
    hiding = _stealth_test(play, given) if made is None else Chance.sure(made)
    names = [observer.name or f"Observer {place}" for place, observer in enumerate(given.observers, 1)]
    free = given.task == "sneaking" and made is None
    looks = [_look(play, given, each, names[place], place, free) for place, each in enumerate(given.observers)]
    if made is None:
        play.effect(*(Forget(EVERYONE, key, about=ACTOR) for key in (TALLY, CLEAR)))
    if play.live:
        stealth, totals = hiding.only(), [total for _, look in looks if (total := look.only()) is not None]
        if stealth is None or len(totals) < len(looks):
            return Chance({})
        _report(play, given, stealth, names, [tn for tn, _ in looks], totals)
    first = looks[0][1] if looks else Chance.sure(0)
    return hiding.both(first, lambda hid, total: Watched(hid, total > hid, max(0, total - hid)))


def _report(play: Play, given: Sneaking, stealth: int, names: list[str], tns: list[int], totals: list[int]) -> None:
    play.note("Successes that an observer needs", stealth + 1)
    play.effect(Remember(ACTOR, HIDDEN, stealth, f"Hidden: {stealth}"), Remember(ACTOR, TASK, given.task))
    if given.obvious:
        play.effect(Remember(ACTOR, OBVIOUS, until="round"))
    rows, found, carried = [], [], []
    for place, (name, tn, total) in enumerate(zip(names, tns, totals, strict=True)):
        excess = max(0, total - stealth)
        keep_tally(play, character.numbered(place)[0], ACTOR, total, excess)
        row = perception.learned(play, excess)
        ahead = f"nothing; Stealth is {stealth - total} ahead" if total < stealth else "nothing"
        rows.append((name, str(tn), f"{total} of {stealth + 1}", row.text() if row else ahead))
        found.append({"name": name, "tn": tn, "tally": total, "excess": excess, "ahead": max(0, stealth - total)})
        carried.append({**given.observers[place].values, "tally": total})
    play.detail(needed=stealth + 1, observers=found)
    play.carry(stealth=stealth, observers=carried, anew=False)
    if rows:
        spotters = tuple(place for place, total in enumerate(totals) if total > stealth)
        play.explain(f"spotted by {', '.join(names[place] for place in spotters) or 'nobody'}")
        play.show(Grid("Observers", ("Who", "TN", "Successes", "Learns"), tuple(rows), spotters))


CALCULATOR = Calculator(
    "sr2.stealth",
    "Stealth",
    Sneaking,
    watch,
    about="A Stealth test, and each observer's successes adding up against it, action by action.",
    subject="Perception",
    aliases=("sneak", "hide", "observation tally"),
    steps=[*karma_steps("stealth"), "perception"],
    headline=lambda o: f"Spotted, by {o.excess}" if o.spotted else f"Unseen, with {successes_text(o.stealth)}",
    chart="excess",
    danger=lambda outcome, _: outcome.spotted,
    summary=[
        Share("spotted", lambda outcome, given: outcome.spotted if given.observers else None),
        Mean("Stealth successes on average", lambda outcome, _: outcome.stealth),
    ],
    roles={ACTOR: "Who hides", TARGET: "Observers"},
    targets="observers",
)
