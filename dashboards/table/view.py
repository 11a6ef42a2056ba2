"""The Table view."""

from typing import Any

from gmkit.dashboards.calculator.form import Form
from gmkit.dashboards.kit import box
from gmkit.dashboards.session import Session


def build(session: Session) -> Any:
    rules = session.rules
    calculator = next(iter(rules.calculators.values()))
    values = calculator.example(rules)
    form = Form(session, rules, calculator.fields(rules), values.__setitem__)
    form.show(values)
    session.watch(lambda: form.show(values))
    return box("gm-card", form.widget)
