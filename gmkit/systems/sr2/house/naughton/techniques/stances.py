"""What position and the style in use do for a fighter while the other attacks."""

from collections.abc import Callable
from math import ceil

from gmkit.rules import Play
from gmkit.systems.sr2.house.naughton.techniques.martial_artist import MartialArtist, stance_of
from gmkit.systems.sr2.melee.hits import Hit
from gmkit.systems.sr2.melee.inputs import MODIFIERS, Fighter
from gmkit.systems.sr2.melee.moves import Move, Term
from gmkit.systems.sr2.resistance import Victim


def with_position(inner: Callable[..., list[Term]], play: Play, move: Move, other: Move) -> list[Term]:
    """Inferior and superior position take the place of the book's modifier for a prone opponent."""
    terms = [term for term in inner(play, move, other) if not term.is_from("Opponent prone")]
    terms += _among_many(play, move, terms)
    table = play.table(MODIFIERS)
    if _is_down(move, other):
        terms.append(Term.of(play, table.row("Prone or held oneself")))
    if _is_down(other, move) and not move.chose("Superior position"):
        terms.append(Term.of(play, table.row("Opponent prone")))
    return terms + _against_blades(play, move, other)


def _is_down(move: Move, other: Move) -> bool:
    held = move.side.read(MartialArtist).held
    return move.fighter.prone or held == "other" or (bool(held) and not other.side.read(MartialArtist).let_go)


def _against_blades(play: Play, move: Move, other: Move) -> list[Term]:
    technique = stance_of(move).technique
    if technique and "blade" in other.tags and (figure := technique.figure("+2 v blades")):
        return [Term(play, f"{technique.row.label} against a blade", figure, technique.row, "Effect")]
    return []


def _among_many(play: Play, move: Move, terms: list[Term]) -> list[Term]:
    """Aikido waives the penalty for being outnumbered, by as many foes as its rating."""
    style, foes = stance_of(move).style, move.side.foe.read(Fighter).friends + 1
    waived = sum(term.value for term in terms if term.is_from("Fewer friends"))
    if waived > 0 and style and style.has("no penalty for foes up to skill") and foes <= style.rating:
        return [Term(play, f"{style.row.label} faces {foes} foes", -waived, style.row, "Bonus")]
    return []


def soak(inner: Callable[..., Victim], play: Play, hit: Hit) -> Victim:
    victim, style = inner(play, hit), stance_of(hit.against).style
    if style is None or "gun" in hit.move.tags:
        return victim

    def note(label: str, value: int | str) -> None:
        play.note(f"{style.row.label} {label}", value, row=style.row, column="Bonus")

    lead = style.rating - (victim.body or 0)
    if style.has("skill for Body v unarmed blows") and "unarmed" in hit.move.tags and lead > 0:
        # As extra dice, since knockdown and shock still take Body itself.
        note(f"{style.rating} is rolled in place of Body: further dice", lead)
        victim = victim._replace(extra=victim.extra + lead)
    if share := style.bonus("skill/4 added to Body"):
        note("adds dice to Body", ceil(style.rating / share))
        victim = victim._replace(extra=victim.extra + ceil(style.rating / share))
    if share := style.bonus("skill/2 as armour", stance_of(hit.move).technique):
        note("adds to armour", style.rating // share)
        victim = victim._replace(armor=victim.armor + style.rating // share)
    return victim
