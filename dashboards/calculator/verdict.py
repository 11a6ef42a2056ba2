"""The result card: what Apply would log, and the parts of it that the GM can change."""

from typing import TypedDict

from gmkit.campaign.fight.effects import resource_label
from gmkit.campaign.rolling.calculation import Calculation
from gmkit.dashboards.calculator.open_calculator import Evaluation
from gmkit.errors import GmkitError
from gmkit.rules import Combatant, Harm, Run, Spend
from gmkit.rules.play import Proposal


class ChangeData(TypedDict):
    key: str
    verb: str
    """Empty for a condition, whose amount is 1 or 0."""
    amount: int
    label: str


class AccountData(TypedDict):
    name: str
    told: str
    hurt: bool
    changes: list[ChangeData]


class VerdictData(TypedDict):
    headline: str
    explanation: str
    accounts: list[AccountData]


def verdict(evaluation: Evaluation, run: Run) -> VerdictData:
    report, explanation = evaluation.report, "; ".join(run.explanation)
    if report is None:
        return VerdictData(headline="", explanation=explanation, accounts=[])
    if isinstance(report, GmkitError):
        return VerdictData(headline=evaluation.worded(report), explanation="", accounts=[])
    if explanation and any(isinstance(each.effect, Harm) and each.amount != each.proposed for each in run.proposals):
        explanation += "; you changed the damage"
    calculation = evaluation.calculation
    accounts = {
        each.who or each.name: AccountData(name=each.name, told=each.told, hurt=bool(each.harm), changes=[])
        for each in report.accounts
    }
    for proposal in run.proposals:
        who = calculation.cast.get(proposal.effect.who)
        if who and (change := _change(calculation, who, proposal)):
            # What the GM has struck out stays on the card, to be put back.
            nothing = AccountData(name=who.name, told="no change", hurt=False, changes=[])
            accounts.setdefault(who.id, nothing)["changes"].append(change)
    return VerdictData(headline=report.headline, explanation=explanation, accounts=list(accounts.values()))


def _change(calculation: Calculation, who: Combatant, proposal: Proposal) -> ChangeData | None:
    effect, referee = proposal.effect, calculation.rules.referee
    if isinstance(effect, Harm):
        labels = {**referee.sheet().figures, **{track.key: track.label for track in referee.tracks(who)}}
        verb = "takes" if effect.amount > 0 else "heals"
        label = labels.get(effect.track, effect.track.replace("_", " ").capitalize())
    elif isinstance(effect, Spend):
        weapon = who.weapon(effect.weapon)
        if effect.resource == "ammo" and not (weapon and weapon.capacity):
            return None
        verb, label = "spends" if effect.amount > 0 else "gains", resource_label(referee, who, effect)
    else:
        if proposal.amount and any(mark.label == effect.label for mark in who.marks.values()):
            return None
        verb, label = "", effect.label
    return ChangeData(key=proposal.key, verb=verb, amount=abs(proposal.amount), label=label)
