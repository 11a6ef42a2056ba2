"""The House rules view: switches, what each does to the odds, and the GM's own rules."""
