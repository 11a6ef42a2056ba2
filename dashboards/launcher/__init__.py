"""The server: Voila, on loopback and behind a token, with a kernel for each open page."""
