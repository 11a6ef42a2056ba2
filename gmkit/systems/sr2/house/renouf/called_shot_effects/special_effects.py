"""The special effect of a called shot, at range or in melee."""

from gmkit.rules import ACTOR, Choice, Flag, Inputs, Play, Remember

BLINDED = "renouf.called-shot-effects.blinded"
_KINDS = {"blind": "Blinded", "prone": "Knocked down", "disarm": "Disarmed", "other": "As the GM says"}
_MARKS = {"blind": (BLINDED, "Blinded"), "prone": ("prone", "Prone"), "disarm": ("disarmed", "Disarmed")}


class SpecialEffect(Inputs):
    special = Choice("Special effect", _KINDS, of=ACTOR, rare=True, section="Called shot")
    even_if_resisted = Flag(
        "It works even if no damage is done", of=ACTOR, lasts="fight", rare=True, section="Called shot"
    )


def take_effect(play: Play, inputs: Inputs, boxes: int, who: str) -> bool:
    """After a hit that was called for a special effect: whether it works."""
    given = inputs.as_(SpecialEffect)
    if play.is_left_open(who):
        play.tell(who, "suffers the special effect" + ("" if given.even_if_resisted else " if they take any damage"))
        return False
    works = boxes > 0 or given.even_if_resisted
    play.detail(special=works)
    play.note("Special effect", _KINDS[given.special or "other"].lower() if works else "none: all damage was resisted")
    play.explain("the special effect " + ("works" if works else "fails"))
    if not (works and given.special in _MARKS):
        play.tell(who, "the special effect " + ("works" if works else "fails"))
    else:
        mark, label = _MARKS[given.special]
        play.effect(Remember(who, mark, label=label))
    return works
