"""Melee: both sides declare a move, roll against each other, and the winner's blow lands."""
