"""Rolls every Cyberpunk RED check that is a row of a table. A skill's name there means its base, STAT + skill."""

from functools import lru_cache
from typing import Any

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.rules import ACTOR, ROLL, SCENE, TARGET, Combatant, Field, Number, Play, Referee, Situation, Stat, vehicles
from gmkit.rules.listed_attempts import Attempt, Form, ListedRunner, Margin, fields_of, given_to
from gmkit.rules.listed_tests import ListedTest, Sum
from gmkit.rules.listed_verbs import VERBS
from gmkit.rules.sources import Source
from gmkit.systems.cpr import afflictions, augments, sources, stats
from gmkit.systems.cpr.checks import Check, contest, defence, dv_modifiers, verdict
from gmkit.systems.cpr.checks import Term as Addend
from gmkit.systems.cpr.dice import Plain, Roll, read_d6
from gmkit.systems.cpr.harm import HARM_STEPS, Blow, Struck
from gmkit.systems.cpr.injuries import suffer
from gmkit.systems.cpr.inputs import Checker, Opponent
from gmkit.systems.cpr.landing import strike
from gmkit.text import slug, whole_number

_DV = Number("DV", of=ROLL, rare=True, help="Overrules the table's").optional()
_SP = Struck.sp.but(source=sources.ArmorLeft("body"))
_SLOWED = ("reflexes", "dexterity", "move")
"""By heavy armour."""


def _stat(name: str) -> Source:
    return lambda _, who: Stat(name, -stats.armor_penalty(who) if name in _SLOWED else 0)


@lru_cache(maxsize=8)
def _figures(referee: Referee) -> dict[str, tuple[str, Source]]:
    found = {slug(name): (label, _stat(name)) for name, label in referee.sheet().figures.items()}
    found |= {slug(short): (short, _stat(name)) for short, name in stats.STATS.items()}
    for skill in referee.rules.table("skills").named_rows():
        found[slug(skill.name)] = f"{skill.label} base", sources.base_in(skill.label)
    return found | {"driving-skill": ("Driving skill base", _driving_base)}


def _driving_base(situation: Situation, who: Combatant) -> object:
    vehicle = vehicles.vehicle_of(situation.fight, who)
    source = sources.base_in((vehicle and vehicle.traits.get("driven with")) or "Drive Land Vehicle")
    return source(situation, who) if callable(source) else source


def _figure(referee: Referee, name: str) -> tuple[str, Source] | None:
    return _figures(referee).get(slug(name))


def _form(test: ListedTest) -> Form:
    fields: dict[str, Field[Any]] = fields_of(Checker, "luck", "luck_left", "bonus", "wounds", "conditions")
    steps = ["check"]
    if not test.is_resistance:
        fields["modifiers"] = Checker.modifiers.but(rare=True)
    if test.opposed_by:
        steps.append("defense")
        fields |= {name: field for name, field in Opponent.fields().items() if name != "defense"}
    else:
        fields["dv"] = _DV
    if test.who_is_to("takes"):
        steps.append("direct")
    if role := test.who_is_to("resists"):
        steps += HARM_STEPS
        fields |= given_to(role, {"sp": _SP, "hp_left": Struck.hp_left})
        fields |= fields_of(Struck, "target_wounds", "target_conditions") if role == TARGET else {}
    return Form(fields, steps, like="cpr.opposed" if test.opposed_by else "cpr.check")


def _side(play: Play, attempt: Attempt, check: Check, total: Sum) -> Check:
    """The check, told where its base comes from."""
    if attempt.value(total) is None:
        return check._replace(lacks=attempt.missing(total))
    play.note(
        "Rolls" if check.by == ACTOR else "Opposed by", attempt.label(total), row=attempt.test.row, column=total.column
    )
    return check


def _roll(play: Play, attempt: Attempt) -> Chance[Margin]:
    test = attempt.test
    bases = {"base": test.roll, "defense": test.opposed_by}
    inputs = attempt.inputs.but(**{name: attempt.value(total) for name, total in bases.items() if total})
    helps = attempt.modifiers(of_target_number=False)
    terms = tuple(Addend(each.row.label, each.value, each.row) for each in helps)
    tags = (*(term.name.lower() for term in test.roll.terms), *map(str.lower, test.listed("Kind")))
    check = _side(play, attempt, Check("check", test.roll.formula.text, inputs, tags, terms=terms), test.roll)
    against: int | Check
    if test.opposed_by:
        tags = tuple(term.name.lower() for term in test.opposed_by.terms)
        against = _side(play, attempt, defence(inputs, test.opposed_by.formula.text, tags), test.opposed_by)
    else:
        against = _dv(play, attempt, check)
    time = attempt.words(test.text("Time"))

    def settle(pair: tuple[Roll, int]) -> Margin:
        total, mark = pair[0].total, pair[1]
        if play.live and not (play.is_left_open(ACTOR) or play.is_left_open(TARGET)):
            play.explain(verdict(total, mark, not test.opposed_by))
        return Margin(total > mark, total, total - mark, time)

    return contest(play, check, against).map(settle)


def _dv(play: Play, attempt: Attempt, check: Check) -> int:
    tally, typed = play.tally("DV"), attempt.inputs.values.get("dv")
    if typed is not None:
        tally.start("As given", typed)
    elif attempt.test.against:
        attempt.start(tally, attempt.test.against)
    else:
        raise attempt.inputs.fields()["dv"].missing()
    tally.add_all(attempt.modifiers(of_target_number=True))
    dv_modifiers(play, check, tally)
    return tally.total()


def _is(play: Play, attempt: Attempt, role: str, text: str) -> None:
    """A critical injury is suffered as one, and an addiction stays; anything else is a passing condition."""
    injuries = [row for row in afflictions.named_in(play.rules, text) if afflictions.is_injury(row)]
    lasting = [each for each in augments.conditions(play.rules) if slug(each.label) == slug(text)]
    if injuries:
        suffer(play, role, injuries[0])
    elif lasting:
        play.effect(lasting[0]._replace(who=role))
    else:
        VERBS["is"](play, attempt, role, text)


def _takes(play: Play, attempt: Attempt, role: str, text: str) -> None:
    """Straight off HP, with armour neither counted nor ablated: "2d6" or "4"."""
    amount = whole_number(text)
    if amount is None:
        amount = play.throw("direct", Plain(read_d6(text)), SCENE).only()
    if amount and amount > 0:
        play.explain(f"{play.harm(role, amount, 'hp')} HP lost")


def _resists(play: Play, attempt: Attempt, role: str, text: str) -> None:
    """Damage dice against body armour: "6d6"."""
    if not text.lower().endswith("d6"):
        raise InputError(f"'{text}' is not damage dice such as 6d6.")
    values = dict(attempt.inputs.values)
    if role == ACTOR:
        values |= {"target_wounds": values.get("wounds"), "target_conditions": values.get("conditions", "")}
    if not text.startswith(("0", "-")):
        wound = strike(play, Blow(read_d6(text), Struck(values), role)).only()
        play.detail(hp_lost=wound.hp_lost if wound else 0)


LISTED_RUNNERS = [
    ListedRunner(
        _roll,
        _form,
        _figure,
        VERBS | {"is": _is, "takes": _takes, "resists": _resists},
        {"free": 0, "action": 1},
        scores=("", ""),
    )
]
