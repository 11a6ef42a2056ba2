"""A stat block with every figure summed, as `card.js` draws it."""

from typing import TypedDict

from gmkit.rules import Combatant, Ruleset


class CardData(TypedDict):
    figures: list[tuple[str, str]]
    attacks: list[tuple[str, str, str]]
    """The name, the pool and the damage of each."""
    unit: str
    attributes: list[tuple[str, int]]
    pools: str
    traits: str


def card_data(rules: Ruleset, who: Combatant) -> CardData:
    card, sheet = rules.referee.card(who), rules.referee.sheet()
    boxes = [(track.label, str(track.size)) for track in rules.referee.tracks(who) if track.size and track.known]
    traits = [who.kind, *(name if value == "yes" else value for name, value in who.traits.items() if value != "no")]
    traits += [f"{sheet.figures[name]} {who.stats[name]}" for name in card.also if who.stats.get(name)]
    return {
        "figures": [*card.figures, *(box for box in boxes if box not in card.figures)],
        "attacks": [(each.name, str(each.size or "–"), ", ".join(filter(None, each[3:]))) for each in card.attacks],
        "unit": card.unit,
        "attributes": [(short, who.stats[key]) for key, short in sheet.attributes.items() if key in who.stats],
        "pools": ", ".join(f"{pool.name}\xa0{pool.size}" for pool in card.skills),
        "traits": ", ".join(filter(None, traits)),
    }
