"""The ledger, Karma and lifestyles."""

from gmkit.rules.ledger import LedgerRules, Purse
from gmkit.rules.ledger_calculators import award_calculator, improvement_calculator, upkeep_calculator

NUYEN, KARMA = Purse("nuyen"), Purse("Karma", "karma-awards")
LEDGERS = [LedgerRules(NUYEN, KARMA)]
CALCULATORS = [
    award_calculator("sr4.karma-award", KARMA, "Surviving"),
    improvement_calculator("sr4.improvement", KARMA, "Active skill"),
    upkeep_calculator("sr4.upkeep", NUYEN),
]
