"""Shadowrun 4 in the tracker."""

from gmkit.systems.sr4.tracker.referee import Sr4Referee

REFEREE = Sr4Referee
