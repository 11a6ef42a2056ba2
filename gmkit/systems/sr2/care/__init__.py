"""First aid, rest and lasting harm."""
