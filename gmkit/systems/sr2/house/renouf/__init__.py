"""Marc Renouf's house rules."""

from gmkit.rules import HouseSet

SET = HouseSet("renouf", "Marc Renouf's house rules", place=1)
