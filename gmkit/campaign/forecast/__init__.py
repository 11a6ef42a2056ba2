"""Whole fights played many times over, through the tracker's own referee, calculators and effects.

- `question`: what the GM asks, as plain data; `lineup`: the fight that it starts from
- `choosing`: each combatant's best attack, by exact odds; `turns`: whose turn is next; `battle`: one fight, played out
- `tally`: what many fights came to; `simulation`: those of one question; `workers`: the same on every core
- `findings` and `gaps`: the figures in a GM's words, and what was not modelled
- `at_the_table`: the same tactics in the tracker
"""
