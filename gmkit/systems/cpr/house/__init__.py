"""futuza.net's house rules: a module for each switch."""

from gmkit.rules import HouseSet

SET = HouseSet("cpr-house", "futuza.net's house rules", place=1)
