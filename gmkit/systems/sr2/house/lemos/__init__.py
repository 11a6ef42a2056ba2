"""Robert A. Lemos's aimed shots and area fire."""

from gmkit.rules import HouseSet

SET = HouseSet("lemos", "Robert A. Lemos's aimed shots and area fire", place=3)
