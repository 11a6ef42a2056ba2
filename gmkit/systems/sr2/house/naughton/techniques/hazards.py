"""What Judo and Tai Chi do under Resist damage: against falls, other impacts, disease and toxins."""

from math import ceil

from gmkit.rules import TARGET, Inputs, Play, Tally
from gmkit.systems.sr2.hooks import Test
from gmkit.systems.sr2.house.naughton.techniques.arts import STYLES, Style
from gmkit.systems.sr2.house.naughton.techniques.martial_artist import Ratings, styles_known
from gmkit.systems.sr2.wounds import Hit


class Trained(Inputs):
    ratings = Ratings(
        "Styles known",
        of=TARGET,
        source=styles_known,
        rare=True,
        section="Target",
        help="With their ratings, as Judo 6, Tai Chi 4",
    )


def _best_style(test: Test, attacks: tuple[str, ...], bonus: str) -> tuple[Style, int] | None:
    """The best style whose bonus covers this Body roll, and what its rating is divided by."""
    hit = test.inputs
    if test.kind != "resistance" or not isinstance(hit, Hit) or hit.attack not in attacks:
        return None
    styles = [Style(row, rating) for row, rating in hit.as_(Trained).ratings or () if row.table.id == STYLES]
    for style in sorted(styles, key=lambda style: -style.rating):
        if divisor := style.bonus_against(bonus, {f"{hit.attack}s"}):
            return style, divisor
    return None


def add_to_body(play: Play, test: Test, dice: Tally) -> None:
    """Tai Chi adds a quarter of its rating, rounded up, against impacts, disease and toxins."""
    if found := _best_style(test, ("impact", "fall", "toxin"), "skill/4 added to Body"):
        style, divisor = found
        dice.add(f"{style.row.label} {style.rating}", ceil(style.rating / divisor), style.row, "Bonus")


def add_armor(play: Play, test: Test, tn: Tally) -> None:
    """Half of Judo's rating is armour against a fall."""
    if found := _best_style(test, ("fall",), "skill/2 as armour"):
        style, divisor = found
        tn.add(f"{style.row.label} {style.rating} as armour", -(style.rating // divisor), style.row, "Bonus")
