"""The options of Fields of Fire."""
