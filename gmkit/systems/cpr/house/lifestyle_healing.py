"""Living well heals faster, by a chart that the GM fills in."""

from gmkit.rules import Inputs, Play, Tally
from gmkit.systems.cpr import downtime
from gmkit.systems.cpr.figures import is_dash
from gmkit.systems.cpr.house._shared import house_rule

_NO_HOME = ("Street", "Wilderness", "Vehicle")

RULE = house_rule(
    "lifestyle-healing",
    "Lifestyle healing",
    "From a Generic Prepak lifestyle up, a day of rest heals more than your BODY, unless you live on the street or in"
    " a vehicle with no amenities. Its author's chart is missing, so there is no bonus until the GM sets one.",
    subject="Downtime",
    rulings=["Living in the wilderness counts as living on the street."],
    inputs={"cpr.healing": downtime.Living},
)


@RULE.adds_to(downtime.daily_healing)
def add_bonus(play: Play, rest: Inputs, tally: Tally) -> None:
    living = rest.as_(downtime.Living)
    if living.lifestyle is None:
        return
    row = play.table("lifestyle-healing").find(living.lifestyle.name)
    if row is None:
        play.note(living.lifestyle.label, "no bonus")
    elif living.housing and living.housing.name in _NO_HOME:
        play.note(living.housing.label, "no lifestyle bonus while living there")
    elif is_dash(row.text()) or row.text().lower() == "not set":
        play.note(row.label, "no bonus: the source lacks its chart", row=row)
        play.explain("the lifestyle healing table is blank, for the GM to fill in")
    else:
        tally.add_row(row)
