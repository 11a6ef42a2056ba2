"""Marc Renouf's house rules."""
