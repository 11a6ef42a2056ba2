"""A calculator drawn from its declaration: the form, the working, the odds and the dice."""
