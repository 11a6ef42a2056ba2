import pytest

from gmkit.campaign.state import State
from gmkit.campaign.storage.store import Campaign


@pytest.fixture
def new_campaign(tmp_path):
    opened = []

    def create(system="sr4"):
        opened.append(Campaign.create(tmp_path / f"{len(opened)}.gmkit", State("Test", system)))
        return opened[-1]

    yield create
    for campaign in opened:
        campaign.close()
