"""Weapons that break on each other."""

from collections.abc import Callable

from gmkit.dice import Chance
from gmkit.reference import Row
from gmkit.rules import WEAPON, Combatant, Example, Flag, Forget, HouseRule, Number, Play, Remember, RowOf, Weapon
from gmkit.systems.sr2.house.renouf.improvised_weapons import Improvising
from gmkit.systems.sr2.melee.contest import add_state, started
from gmkit.systems.sr2.melee.exchange import Lead, Outcome, settle
from gmkit.systems.sr2.melee.inputs import FISTFIGHT, Fighter
from gmkit.systems.sr2.melee.moves import Move, Term
from gmkit.systems.sr2.melee.sides import Own, both_sides
from gmkit.systems.sr2.melee.weapons import at_hand
from gmkit.systems.sr2.rolls import successes
from gmkit.text import slug

MATERIALS, BROKEN = "weapon-materials", "renouf.weapon-breakage.broken"


class Breakable(Own):
    material = RowOf(
        "Weapon's material", MATERIALS, of=WEAPON, lasts="never", rare=True, help="Left out, the usual one"
    )
    quality = Flag("Quality weapon", of=WEAPON, lasts="never", rare=True)
    focus = Number("Weapon focus", of=WEAPON, lasts="never", high=20, rare=True, help="Its rating")


RULE = HouseRule(
    "renouf.weapon-breakage",
    "Weapon breakage",
    summary="After a parry, or a tie that hits nobody, each side rolls Strength against the other weapon's Barrier "
    "Rating. One success breaks it, and both may break.",
    author="Marc Renouf",
    subject="Melee",
    rulings=(
        "Both must hold weapons. The book's full defense counts as a parry, and 0 v 0 as a tie.",
        "An improvised weapon has its own material, not that of the weapon that it is like.",
        "A weapon whose material is not listed is tested only if the GM names one.",
    ),
    inputs={"sr2.melee": both_sides(Breakable)},
    steps={"sr2.melee": ["break"]},
    example=Example(
        "sr2.melee", FISTFIGHT | {"weapon": "Club", "target_weapon": "Sword", "response": "full"}, "target_strength"
    ),
)


@RULE.wraps(settle)
def clashing(
    inner: Callable[..., Chance[Outcome]], play: Play, attack: Move, defense: Move, lead: Lead
) -> Chance[Outcome]:
    settled = inner(play, attack, defense, lead)
    parried = lead.winner == "defender" and defense.use in ("parry", "full")
    tied = lead.winner in ("tie", "none") and defense.rolls
    if not ((parried or tied) and _armed(attack) and _armed(defense)):
        return settled

    def tested(outcome: Outcome) -> Chance[Outcome]:
        if not parried and outcome.winner != "none":
            return Chance.sure(outcome)
        return _breaks(play, attack, defense).both(
            _breaks(play, defense, attack),
            lambda *broken: outcome._replace(effect=", ".join(filter(None, (outcome.effect, *broken)))),
        )

    return settled.then(tested)


def _armed(move: Move) -> bool:
    return bool(move.weapon or "improvised" in move.tags or move.side.read(Breakable).material)


def _breaks(play: Play, breaker: Move, other: Move) -> Chance[str]:
    """The Strength test of one side against the other's weapon."""
    side, given, whose = breaker.side, other.side.read(Breakable), f"{other.side.title.lower()}'s"
    material, strength = given.material or _usual_material(play, other), breaker.fighter.strength
    if material is None or (strength is None and not play.is_player(side.role)):
        play.note(f"The {whose} weapon is not tested", f"it needs {'a Strength' if material else 'a material'}")
        return Chance.sure("")
    tally, quality = (
        started(play, f"TN to break the {whose} weapon", Term.of(play, material)),
        play.table("weapon-quality"),
    )
    if given.quality:
        tally.add_row(quality.row("Quality or custom"))
    if "improvised" in other.tags:
        tally.add_row(quality.row("Improvised"))
    if given.focus:
        row = quality.row("A weapon focus")
        tally.add(row.label, given.focus * row.number(), row)
    add_state(tally, breaker)
    test = breaker.test("manoeuvre")
    tn, dice = test.tn(play, tally), test.dice(play, side.figure(play, "strength", "Strength") + breaker.fighter.threat)

    def told(count: int) -> str:
        if not count:
            return ""
        name = _weapon_name(other)
        play.effect(Remember(other.side.role, f"{BROKEN}:{slug(name)}", label=f"Broken: {name}", until="never"))
        play.effect(Forget(other.side.role, Fighter.weapon.key))
        return f"the {whose} weapon breaks"

    say = f"Strength to break the weapon, TN {tn}"
    return successes(play, "break" + side.suffix, dice, tn, by=side.role, say=say).map(told)


def _weapon_name(move: Move) -> str:
    """An improvised weapon is made of its own stuff, whatever it fights like."""
    thing = move.side.read(Improvising).improvised if "improvised" in move.tags else move.weapon
    return thing.label if thing else move.name


def _usual_material(play: Play, move: Move) -> Row | None:
    name = slug(_weapon_name(move))
    rows = play.table(MATERIALS).named_rows()
    return next((row for row in rows if name in map(slug, row.text("Weapons").split(","))), None)


@RULE.wraps(at_hand)
def unbroken(inner: Callable[..., list[Weapon]], play: Play, who: Combatant) -> list[Weapon]:
    return [weapon for weapon in inner(play, who) if not who.mark(f"{BROKEN}:{slug(weapon.name)}")]
