"""Signal range, and a node's response to an alert."""

import re
from typing import NamedTuple

from gmkit.dice import Chance, Sum
from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.reference.spans import row_holding
from gmkit.rules import (
    ROLL,
    SCENE,
    Calculator,
    Code,
    Inputs,
    Number,
    Play,
)
from gmkit.text import plain


def read_metres(text: str) -> float:
    found = re.fullmatch(r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9}(?:\.[0-9]+)?) ?(k?)m?", plain(text).lower())
    if not found:
        raise InputError(f"'{text}' is not a distance such as 400 m or 1.5 km.")
    return float(found[1].replace(",", "")) * (1000 if found[2] else 1)


class Link(Inputs):
    signal = Number("Signal", of=ROLL, example=3).needed()
    other_signal = Number("Other device's Signal", of=ROLL, example=5).optional()
    distance = Code("Distance", read_metres, of=ROLL, example="250 m")


class Reach(NamedTuple):
    range: str
    metres: float
    in_range: bool | None

    def __str__(self) -> str:
        return {None: "Range", True: "In range:", False: "Out of range:"}[self.in_range] + f" {self.range}"


def _row(play: Play, table_id: str, number: int, field: str) -> Row:
    table = play.table(table_id)
    row = row_holding(table, number)
    if row is None:
        raise InputError(f"The table '{table.title}' has no row for {number}.", field)
    return row


def signal_range(play: Play, link: Link) -> Chance[Reach]:
    rows = [
        _row(play, "signal-rating", rating, field)
        for rating, field in ((link.signal, "signal"), (link.other_signal, "other_signal"))
        if rating is not None
    ]
    for row in rows:
        play.note(f"Signal {row.label}", row.text(), row=row)
    shortest = min(rows, key=lambda row: row.read("", read_metres))
    metres = shortest.read("", read_metres)
    return Chance.sure(Reach(str(shortest.text()), metres, None if link.distance is None else link.distance <= metres))


class Alert(NamedTuple):
    roll: int
    response: str


def alert(play: Play, _: Inputs) -> Chance[Alert]:
    def respond(face: int) -> Alert:
        row = _row(play, "random-alert-response", face, "")
        play.note("Response", row.text(), row=row)
        return Alert(face, str(row.text()))

    return play.throw("alert", Sum(1), SCENE).map(respond)


class Load(Inputs):
    system = Number("System", of=ROLL, low=1, example=3).needed()
    programs = Number("Programs running", of=ROLL, example=7).needed()


class Slowed(NamedTuple):
    response_lost: int


def program_load(play: Play, load: Load) -> Chance[Slowed]:
    row = play.table("breaking-in").row("Response for each full System of programs")
    play.note(row.label, row.number(), row=row)
    return Chance.sure(Slowed(-row.number() * (load.programs // load.system)))


CALCULATORS = [
    Calculator(
        "sr4.program-load",
        "Too many programs",
        Load,
        program_load,
        about="The Response that a node loses to its running programs.",
        subject="Matrix",
        steps=[],
        headline=lambda slowed: f"{slowed.response_lost} Response lost",
    ),
    Calculator(
        "sr4.signal",
        "Signal range",
        Link,
        signal_range,
        about="How far a device reaches, and whether two can talk.",
        subject="Matrix",
        aliases=["wireless"],
        steps=[],
        headline=str,
    ),
    Calculator(
        "sr4.alert",
        "Random alert response",
        Inputs,
        alert,
        about="What a node does when it finds an intruder.",
        subject="Matrix",
        aliases=["alarm"],
        steps=["alert"],
        headline=lambda outcome: outcome.response,
        chart="roll",
    ),
]
