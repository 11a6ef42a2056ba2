"""Initiative, and whose turn it is.

The referee lists each combatant's slots anew whenever asked, and the fight keeps only which have been taken.
So wounds, delays, joining and leaving change who is next, but never whose turn it is.
"""

from collections.abc import Callable, Iterable, Mapping

from gmkit.campaign.change import Change
from gmkit.campaign.fight.expiry import count_event
from gmkit.dice import TableDice
from gmkit.errors import InputError
from gmkit.rules import Combatant, Due, Fight, Referee, Slot
from gmkit.rules.fight import Pending
from gmkit.text import whole_number

MOST_INITIATIVE = 200
STILL_DUE = "Still due: "
_INTERRUPT = "interrupt"


def combatant(fight: Fight, combatant_id: str) -> Combatant:
    found = fight.find(combatant_id)
    if found is None:
        raise InputError("That combatant is no longer in the fight.")
    return found


def acting(fight: Fight) -> Combatant | None:
    return fight.find(fight.current.who) if fight.current else None


def timer_now(fight: Fight) -> Pending | None:
    """The timer whose turn it is."""
    return next((timer for timer in fight.timers if fight.current and timer.id == fight.current.who), None)


def turn_name(fight: Fight) -> str:
    """Tells this turn from every other."""
    return f"{fight.earlier}/{fight.round}/{_name(fight.current) if fight.current else ''}"


def timer_due(timer: Pending) -> Due:
    """The roll that falls due when a timer's turn comes."""
    return Due("", timer.label, timer.calculator, tuple(timer.inputs.items()), until="fight")


def due_this_turn(fight: Fight, dues: Iterable[Due]) -> list[Due]:
    """The fight's rolls that have fallen to whoever or whatever has the turn, or are against them."""
    timer, own = timer_now(fight), acting(fight)
    return [
        due
        for due in dues
        if (timer and due == timer_due(timer)) or (own and own.id in (due.who, *due.targets) and due.until != "never")
    ]


def awaited(fight: Fight, referee: Referee) -> list[Combatant]:
    """The players who have yet to call their initiative."""
    return [each for each in fight.combatants if each.player and each.initiative is None and not is_out(each, referee)]


def is_out(each: Combatant, referee: Referee) -> bool:
    return referee.status(each).state in ("out", "dead")


def slots_left(fight: Fight, referee: Referee, each: Combatant) -> list[Slot]:
    """One combatant's in this round. One from a pass or phase already over is lost."""
    if each.initiative is None:
        return []
    now = fight.current
    return [
        slot
        for slot in referee.slots(fight, each)
        if (now is None or slot.phase == now.phase or slot.order > now.order) and _name(slot) not in fight.taken
    ]


def upcoming(fight: Fight, referee: Referee) -> list[Slot]:
    """The slots left in this round, in order."""
    slots = [slot for each in fight.combatants for slot in slots_left(fight, referee, each)]
    timed = (referee.timer_slot(fight, timer) for timer in fight.timers if timer.round <= fight.round)
    slots += [slot for slot in timed if _name(slot) not in fight.taken]
    return sorted(slots, key=lambda slot: slot.order)


def next_slot(fight: Fight, referee: Referee) -> Slot | None:
    return next(iter(upcoming(fight, referee)), None)


def advance(change: Change, find_next: Callable[[Fight, Referee], Slot | None] = next_slot) -> None:
    """Next: begin the fight, the next slot or the next round. A new round first waits for the players' initiative.

    A forecast passes a `find_next` that remembers the order.
    """
    fight, referee = change.game.fight, change.rules.referee
    if not fight.combatants:
        raise InputError("Nobody is in the fight yet. Add a player's name, or an NPC.")
    taking_initiative = fight.round > 0 and fight.current is None
    _end_slot(change)
    while fight.interrupted:
        resumed = fight.interrupted.pop()
        if fight.find(resumed.who) or any(timer.id == resumed.who for timer in fight.timers):
            fight.current = resumed
            return
    if not taking_initiative and not (fight.round and find_next(fight, referee)):
        _new_round(change)
        if awaited(fight, referee):
            return
    if fight.current is None:
        roll_initiative(change)
        change.log(*referee.begin_round(fight))
    if slot := find_next(fight, referee):
        _begin_slot(change, slot)
    elif taking_initiative:
        if awaited(fight, referee):
            raise InputError("Nobody can act yet. Type the players' initiative.")
        _new_round(change)


def roll_initiative(change: Change, again: Iterable[str] = ()) -> None:
    """Roll for every NPC who has no score, and for those named. A group rolls once."""
    fight, referee = change.game.fight, change.rules.referee
    for combatant_id in again:
        for each in _with_group(fight, combatant(fight, combatant_id)):
            each.initiative = None
    for each in fight.combatants:
        if each.initiative is None and not each.player:
            shared = [other.initiative for other in _with_group(fight, each) if other.initiative is not None]
            rolled = shared[0] if shared else referee.initiative(referee.play(TableDice()), each).only()
            _give_initiative(change, each, rolled)


def set_initiative(change: Change, scores: Mapping[str, object]) -> None:
    """Scores as typed, by combatant id; a blank one clears it. The round begins once the last player's is in."""
    fight, referee = change.game.fight, change.rules.referee
    waited = bool(awaited(fight, referee))
    for combatant_id, typed in scores.items():
        each, text = combatant(fight, combatant_id), "" if typed is None else str(typed).strip()
        score = whole_number(text)
        if text and (score is None or abs(score) > MOST_INITIATIVE):
            raise InputError(f"{each.name}'s initiative: '{text}' is not a whole number up to {MOST_INITIATIVE}.")
        for member in _with_group(fight, each):
            _give_initiative(change, member, None if score is None else referee.take_initiative(member, score))
    if waited and fight.round and fight.current is None and not awaited(fight, referee):
        advance(change)
    else:
        reconsider_first(change)


def reconsider_first(change: Change) -> None:
    """The order has changed. If nobody has acted yet, the round begins with whoever is now first."""
    fight = change.game.fight
    if fight.current and _nobody_has_acted(fight):
        _reopen_round(change, fight.current)


def give_turn(change: Change, combatant_id: str) -> None:
    """Let a combatant act now, as a held action or by the GM's word. Next goes back to the one interrupted."""
    fight = change.game.fight
    combatant(fight, combatant_id)
    if fight.current is None:
        raise InputError("The round has not begun. Press Next.")
    if fight.current.who != combatant_id:
        fight.interrupted.append(fight.current)
        fight.current = fight.current._replace(who=combatant_id, key=_INTERRUPT)


def act_together(change: Change, ids: Iterable[str]) -> None:
    """Begin the slots that these have left in this pass or phase, alongside the current one."""
    fight = change.game.fight
    for slot in slots_alongside(fight, change.rules.referee):
        if slot.who in ids and slot.who not in fight.alongside:
            fight.taken.append(_name(slot))
            fight.alongside.append(slot.who)
            _begin_action(change, combatant(fight, slot.who))


def slots_alongside(fight: Fight, referee: Referee) -> list[Slot]:
    now = fight.current
    return [slot for slot in upcoming(fight, referee) if now and slot.phase == now.phase and slot.who != now.who]


def cancel_timer(change: Change, timer_id: str) -> None:
    fight = change.game.fight
    cancelled = [timer_due(timer) for timer in fight.timers if timer.id == timer_id]
    change.game.due = [due for due in change.game.due if due not in cancelled]
    if fight.current and fight.current.who == timer_id and fight.combatants:
        advance(change)
    fight.timers = [timer for timer in fight.timers if timer.id != timer_id]


def _with_group(fight: Fight, each: Combatant) -> list[Combatant]:
    if not each.group:
        return [each]
    return [other for other in fight.combatants if other.group == each.group]


def _give_initiative(change: Change, each: Combatant, score: int | None) -> None:
    fight = change.game.fight
    is_late = each.initiative is None
    each.initiative = score
    if is_late and score is not None and fight.current and not (each.player and _nobody_has_acted(fight)):
        slots = change.rules.referee.slots(fight, each)
        fight.taken += [_name(slot) for slot in slots if slot.order < fight.current.order]


def _nobody_has_acted(fight: Fight) -> bool:
    first = acting(fight)
    if first is None or fight.begun > 1:
        return False
    return not (first.spent.get("actions") or fight.interrupted or fight.out_of_turn or fight.alongside)


def _reopen_round(change: Change, first: Slot) -> None:
    """A score was corrected before anyone acted, so the round begins with whoever is now first."""
    fight = change.game.fight
    fight.current = None
    fight.taken.remove(_name(first))
    slots = upcoming(fight, change.rules.referee)
    if slots and slots[0].who != first.who:
        fight.begun = 0
        _begin_slot(change, slots[0])
    else:
        fight.current = slots[0] if slots else first
        fight.taken.append(_name(fight.current))


def _new_round(change: Change) -> None:
    fight, referee = change.game.fight, change.rules.referee
    if fight.round:
        for holder in (fight, *fight.combatants):
            count_event(change, holder, "round")
        for each in fight.combatants if referee.rerolls_initiative else ():
            each.initiative = None
    fight.round += 1
    fight.current, fight.taken, fight.begun = None, [], 0
    change.log(f"{referee.round_name} {fight.round} begins.")
    roll_initiative(change)


def _begin_slot(change: Change, slot: Slot) -> None:
    fight = change.game.fight
    fight.current = slot
    fight.taken.append(_name(slot))
    fight.begun += 1
    each, timer = acting(fight), timer_now(fight)
    if timer:
        change.log(f"Now: {timer.label}.")
        change.game.due += [timer_due(timer)] if timer.calculator else []
    if each:
        count_event(change, fight, "action")
        _begin_action(change, each)


def _begin_action(change: Change, each: Combatant) -> None:
    each.spent.pop("actions", None)
    count_event(change, each, "action")
    for due in change.rules.referee.begin_action(change.game.fight, each):
        due = due._replace(until="fight") if due.until == "never" else due
        if due not in change.game.due:
            change.game.due.append(due)


def _end_slot(change: Change) -> None:
    fight = change.game.fight
    now = fight.current.who if fight.current else ""
    change.log(*(f"{STILL_DUE}{due.text.rstrip('.')}." for due in due_this_turn(fight, change.game.due)))
    own_slots = {*fight.alongside, now if fight.current and fight.current.key != _INTERRUPT else ""}
    for each in fight.combatants:
        if each.id in own_slots:
            change.log(*change.rules.referee.end_action(fight, each))
    ending = {*fight.out_of_turn, *fight.alongside, now}
    for holder in (fight, *(each for each in fight.combatants if each.id in ending)):
        count_event(change, holder, "action-end")
    fight.out_of_turn, fight.alongside = [], []
    fight.timers = [timer for timer in fight.timers if timer.id not in ending]


def _name(slot: Slot) -> str:
    return f"{slot.who}/{slot.key}"
