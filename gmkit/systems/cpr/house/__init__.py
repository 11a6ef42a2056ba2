"""futuza.net's house rules: a module for each switch."""
