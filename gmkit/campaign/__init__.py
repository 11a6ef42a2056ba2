"""The party, the fight and the file that keeps them. No page and no game is known here.

Read `campaign.state`. To change it, open `campaign.action(label)` and pass the `Change` to the functions of:

- `roster`: adding, editing and removing combatants; `npcs`: the GM's own stat blocks
- `tracker`: initiative and whose turn it is; `board`: the tracker as the page shows it
- `effects`: applying a run's effects; `applying`: typed damage, conditions, resources and quick actions
- `entering`, `calculation` and `rolls`: what is typed for a roll, what it comes to, and Apply
- `downtime`: the end of a fight, game nights and days; `showing`: what the players see
- `storage`: the file and its backups; `exchange`: JSON; `format_1`: upgrading what the first release stored
"""
