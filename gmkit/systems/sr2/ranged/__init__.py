"""Guns, bows, thrown weapons, grenades and barriers."""
