"""How a campaign is kept on disk. Everything else goes through `store.Campaign`.

- `history`: all that a campaign file holds, in memory; `pieces`: a pack's text, cut so that edits share most of it
- `database`: SQLite connections and checksummed rows; `tables`: a history to and from the tables of today's format
- `migration`: reading format 1; `salvage`: reading what is left of a damaged file
- `backups`: the dated copies; `opening`: which of all these a file needs
"""
