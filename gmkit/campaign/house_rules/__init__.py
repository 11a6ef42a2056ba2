"""Which house rules a campaign plays with, and the GM's own."""
