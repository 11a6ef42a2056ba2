"""Robert A. Lemos's aimed shots and area fire."""
