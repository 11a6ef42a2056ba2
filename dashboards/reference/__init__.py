"""The Reference view, and what can be done with an entry wherever it shows."""
