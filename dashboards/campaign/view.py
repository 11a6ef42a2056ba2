"""Three columns of cards."""

from typing import Any

from gmkit.dashboards.campaign.backups import BackupList
from gmkit.dashboards.campaign.files import Files
from gmkit.dashboards.campaign.ledger import Ledger
from gmkit.dashboards.campaign.legwork import Legwork
from gmkit.dashboards.campaign.party import Party
from gmkit.dashboards.campaign.passing import Passing
from gmkit.dashboards.campaign.players import Players
from gmkit.dashboards.campaign.preparation import Preparation
from gmkit.dashboards.kit import box
from gmkit.dashboards.session import Session


def build(session: Session) -> Any:
    return box(
        "gm gm-campaign",
        box("gm-campaign-column", Party(session, "gm-card"), Files(session, "gm-card"), BackupList(session, "gm-card")),
        box("gm-campaign-column", Ledger(session, "gm-card gm-ledger"), Preparation(session, "gm-card")),
        box("gm-campaign-column", Passing(session, "gm-card"), Legwork(session).widget, Players(session, "gm-card")),
    )
