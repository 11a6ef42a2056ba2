"""A stat block as a block: figures summed, boxes to tick, and a line for each attack."""

from gmkit.printing.block import Block, Boxes, Row, Text, Tile
from gmkit.printing.measure import tile_width
from gmkit.rules import Combatant, Ruleset
from gmkit.rules.stat_card import StatCard

_BOXES_IN_A_GROUP = 5


def npc_block(rules: Ruleset, who: Combatant, key: str, subject: str = "NPCs") -> Block:
    """It needs nothing from a table, so it serves for a saved NPC, a combatant or a player alike."""
    card = rules.referee.card(who)
    rows = tuple(
        Row((Text.of(attack.name), Text(str(attack.size or "-")), Text.of(", ".join(filter(None, attack[3:])))))
        for attack in card.attacks
    )
    return Block(
        key,
        Text.of(who.name).words,
        subject,
        tiles=tuple(Tile(label, Text(value), tile_width(label, [Text(value)])) for label, value in card.figures),
        boxes=tuple(
            Boxes(track.label, track.size, track.groups or tuple(range(0, track.size, _BOXES_IN_A_GROUP)))
            for track in rules.referee.tracks(who)
            if track.size
        ),
        header=("Attack", card.unit, "Damage") if rows else (),
        rows=rows,
        notes=tuple(Text.of(line) for line in _lines(rules, who, card) if line),
    )


def _lines(rules: Ruleset, who: Combatant, card: StatCard) -> list[str]:
    """A no-break space keeps each figure with its name."""
    sheet = rules.referee.sheet()
    attributes = [f"{short}\xa0{who.stats[name]}" for name, short in sheet.attributes.items() if who.stats.get(name)]
    skills = [f"{pool.name}\xa0{pool.size}" for pool in card.skills]
    others = [who.kind, *(name if value == "yes" else value for name, value in who.traits.items() if value != "no")]
    others += [f"{sheet.figures[name]}\xa0{who.stats[name]}" for name in card.also if who.stats.get(name)]
    told = ", ".join(filter(None, others))
    return [
        ", ".join(attributes),
        f"{card.unit}: {', '.join(skills)}" if skills else "",
        told[:1].upper() + told[1:],
        who.notes,
    ]
