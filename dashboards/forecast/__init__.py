"""The Forecast view, the figures beside each encounter, and the plain tactics in the tracker."""
