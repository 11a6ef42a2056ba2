"""The GM's notes for a run: scenes, their Markdown, what can be clicked in them, and their print."""
