"""The party, the fight and the file that keeps them. No page and no game is known here.

Read `campaign.state`. To change it, open `campaign.action(label)` and pass the `Change` to a function of one of these
packages. Each imports only those above it:

- `fight`: who is in it, whose turn it is, and what befalls them
- `rolling`: a calculator in a fight, from what is typed to Apply
- `time`: the end of a fight, days, legwork and what falls due
- `party`: characters read from files; `notes`: the scenes of a run; `house_rules`: the switches, and the GM's own rules
- `forecast`: whole fights, played out by plain tactics
- `storage`: the campaign file, with its backups and older formats
"""
