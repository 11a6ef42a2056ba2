"""Spells, Drain and spirits."""
