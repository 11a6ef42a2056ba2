"""The party, the fight and the file that keeps them."""
