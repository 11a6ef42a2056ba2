"""The party: characters in and out, and a secret Perception roll for all."""

from pathlib import Path
from typing import Any

from gmkit.campaign import characters, party, party_sheet, roster
from gmkit.dashboards.kit import Panel, Upload, command
from gmkit.dashboards.session import Session


class Party(Panel[Session]):
    script = Path(__file__).with_name("party.js")
    unread: tuple[str, ...] = ()
    noticed: tuple[party.Noticed, ...] = ()

    def draw(self) -> dict[str, Any]:
        referee = self.session.rules.referee
        return {
            "party": [
                {
                    "id": each.id,
                    "name": each.name,
                    "state": referee.status(each).state,
                    "figures": ", ".join(
                        [
                            f"{t.label} {t.size - t.filled if t.style == 'points' else t.filled}/{t.size}"
                            for t in referee.tracks(each)
                        ]
                        + [f"{r.label} {r.left}/{r.size}" for r in referee.resources(each) if r.key != "actions"]
                    ),
                }
                for each in party.members(self.session.campaign.state)
            ],
            "formats": [
                ".csv",
                ".tsv",
                ".txt",
                *(reader.suffix for reader in self.session.rules.game.character_readers),
            ],
            "unread": list(self.unread),
            "noticed": [each._asdict() for each in self.noticed],
        }

    @command
    def add(self, names: str) -> None:
        with self.session.action("Add to the party") as change:
            roster.add(change, ",".join(f"player {name}" for name in names.split(",") if name.strip()))

    @command
    def remove(self, who: str) -> None:
        with self.session.action("Remove from the party") as change:
            roster.remove(change, [who])
        self.session.toast(change.lines[0], undo=True)

    @command
    def bring_in(self, file: Upload) -> None:
        reading = characters.read_characters(file.data, file.name, usual=self.session.campaign.state.system)
        with self.session.action(f"Import {file.name}") as change:
            characters.bring_in(change, reading)
        self.unread = (*self.unread, *reading.left_out())
        self.session.toast(" ".join(change.lines), undo=True)

    @command
    def download(self) -> None:
        state = self.session.campaign.state
        sheet = party_sheet.party_csv(party.members(state), self.session.rules.referee.sheet())
        self.session.download(f"party-{state.system}.csv", sheet, "text/csv")

    @command
    def perceive(self) -> None:
        self.noticed = tuple(party.secret_perception(self.session.campaign.state))

    @command
    def dismiss(self) -> None:
        self.unread, self.noticed = (), ()
