"""What surrounds the views: the top bar, the search box and the heartbeat."""
