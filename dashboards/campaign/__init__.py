"""The Campaign view: the party, preparation, passing time, the players' view and the campaign files."""
