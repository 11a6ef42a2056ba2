"""How often the GM has looked each entry up. The counts are a setting of the campaign, one for each game."""

from gmkit.campaign.usage import lookups_key
from gmkit.dashboards.session import Session


def lookup_counts(session: Session) -> dict[str, int]:
    """By the entry's id."""
    return dict(session.setting(_key(session), {}))


def count_lookup(session: Session, entry_id: str) -> None:
    counts = lookup_counts(session)
    session.save(_key(session), counts | {entry_id: counts.get(entry_id, 0) + 1})


def _key(session: Session) -> str:
    return lookups_key(session.campaign.state.system)
