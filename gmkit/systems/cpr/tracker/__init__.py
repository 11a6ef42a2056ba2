"""Cyberpunk RED in the tracker."""

from gmkit.systems.cpr.tracker.referee import CprReferee

REFEREE = CprReferee
