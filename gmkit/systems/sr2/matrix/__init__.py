"""The Matrix of the core book (SR2 p. 160-180)."""
