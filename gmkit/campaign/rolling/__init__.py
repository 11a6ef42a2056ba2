"""A calculator in a fight: what is typed for a roll, what it comes to, and applying it."""
