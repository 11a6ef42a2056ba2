"""The Run view: notes by scene, the cast and the contacts. The Table view borrows its note and its stat block."""
