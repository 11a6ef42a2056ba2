"""The Print view: choose and arrange entries, see the true pages, and download them."""
