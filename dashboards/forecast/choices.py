"""What the GM has chosen for forecasts. It is a setting: saved, but no part of the campaign's state or its Undo."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace

from gmkit.campaign import records
from gmkit.campaign.forecast.question import USUAL_FIGHTS, Plan, Question, needed_part
from gmkit.dashboards.session import Session
from gmkit.rules import Ruleset
from gmkit.rules.compare import switch_title
from gmkit.rules.ruleset import clash

BOOK = "none"


@dataclass(frozen=True)
class Choices:
    encounter: str = ""
    """The one on show; empty for the fight in the tracker."""
    plans: dict[str, Plan] = field(default_factory=dict)
    """Likewise by encounter."""
    stand_ins: dict[str, str] = field(default_factory=dict)
    against: str = ""
    """A key of `rivals`."""
    fights: int = USUAL_FIGHTS
    seed: int = 1

    @classmethod
    def of(cls, session: Session) -> Choices:
        with suppress(ValueError):
            return records.load(cls, session.setting(_key(session), {}))
        return cls()

    def save(self, session: Session) -> None:
        session.save(_key(session), json.loads(records.dump(self)))

    def plan(self, encounter: str) -> Plan:
        return self.plans.get(encounter, Plan())

    def with_plan(self, encounter: str, plan: Plan) -> Choices:
        return replace(self, plans=self.plans | {encounter: plan})

    def question(self, session: Session, encounter: str) -> Question:
        part = needed_part(session.campaign.state, encounter)
        return Question(part, self.plan(encounter), encounter, self.stand_ins, seed=self.seed)


def rivals(rules: Ruleset) -> dict[str, tuple[str, list[str]]]:
    """Other choices of house rules, each with its label and its switches: the book, one set, or one rule switched."""
    on = [rule.id for rule in rules.on]
    found = {BOOK: ("The book alone", list[str]())} if on else {}
    for name in dict.fromkeys(rule.set_name for rule in rules.offered if rule.in_set):
        found[name] = (f"Only {switch_title(rules, name)}", [name])
    for rule in rules.offered:
        others = [each.id for each in rules.on if each.id != rule.id and not clash(rule, each)]
        if rule.id in on:
            found[rule.id] = (f"Without {rule.title}", others)
        else:
            found[rule.id] = (f"With {rule.title}", [*others, rule.id])
    return found


def _key(session: Session) -> str:
    return f"forecast.{session.campaign.state.system}"
