"""The options of Fields of Fire."""

from gmkit.rules import HouseSet

SET = HouseSet("fof", "Fields of Fire options", place=4)
