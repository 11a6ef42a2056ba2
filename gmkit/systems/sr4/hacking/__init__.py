"""Hacking: breaking into nodes, IC, dumpshock and technomancers. Matrix combat is in `sr4/duels.py`."""
