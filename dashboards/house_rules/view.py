"""Lays out the view: the switches on the left, and beside them one rule, a comparison or the table editor."""

from typing import Any

from gmkit.dashboards.house_rules.comparing import Comparing
from gmkit.dashboards.house_rules.editor import Editor
from gmkit.dashboards.house_rules.pack import PackPage
from gmkit.dashboards.house_rules.rule import RulePage
from gmkit.dashboards.house_rules.selection import Selection
from gmkit.dashboards.house_rules.switches import Switches
from gmkit.dashboards.kit import box
from gmkit.dashboards.session import Session


def build(session: Session) -> Any:
    selection = Selection(session)
    switches, page = Switches(session, selection), RulePage(session, selection)
    comparing, editor = Comparing(session, selection), Editor(session, selection)
    beside = box("gm-house-main", page, PackPage(session, selection), editor, comparing.widget)
    return box("gm gm-house", switches, beside)
