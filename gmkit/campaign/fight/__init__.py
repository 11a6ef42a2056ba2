"""The fight: who is in it, whose turn it is, and what befalls them."""
