"""The house rules of Shadowrun 2, a folder for each set."""
