"""Shadowrun 2 in the tracker."""

from gmkit.systems.sr2.tracker.referee import Sr2Referee

REFEREE = Sr2Referee
