"""The Table view: the tracker, the calculator, the pins and the log."""
