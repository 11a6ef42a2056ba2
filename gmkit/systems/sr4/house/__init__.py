"""The switches of Shadowrun 4."""

from gmkit.rules import HouseSet

SET = HouseSet("sr4a", "20th Anniversary edition", place=1)
