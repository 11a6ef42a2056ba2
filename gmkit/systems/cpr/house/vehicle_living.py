"""A partly fitted vehicle is easier to sleep in. The change is all in its table."""

from gmkit.rules import Example
from gmkit.systems.cpr.house._shared import house_rule

RULE = house_rule(
    "vehicle-living",
    "Living in a vehicle",
    "In a vehicle with some but not all of the amenities (housing capacity, bulletproof windows, security), the "
    "night's Endurance check is DV {sleeping-rough:Vehicle with some amenities|DV}. In a bare one it stays "
    "{sleeping-rough:Vehicle|DV}.",
    subject="Downtime",
    rulings=["A bed still waives the check, and so do all the amenities together."],
    example=Example("cpr.sleep", {"base": 8, "housing": "Vehicle with some amenities"}, "base"),
)
