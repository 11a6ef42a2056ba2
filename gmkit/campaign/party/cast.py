"""An adventure's cast: which game its stat blocks are for, and keeping them as the GM's own NPCs."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gmkit import systems
from gmkit.campaign.change import Change
from gmkit.campaign.fight.npcs import fresh
from gmkit.errors import FileError
from gmkit.reference import Pack
from gmkit.reference.packs import pack_text
from gmkit.rules import Combatant, Ruleset
from gmkit.rules.characters import Imported
from gmkit.stat_blocks.attributes import find_attributes
from gmkit.stat_blocks.lines import Line, lines_of_text
from gmkit.stat_blocks.reading import Block, read_blocks
from gmkit.stat_blocks.vocabulary import vocabulary_of
from gmkit.text import counted

MOST_BLOCKS = 500
_MOST_LINES = 60_000
_OTHER_GAMES = {
    "Cyberpunk 2020": r"(?s)\bREF\b.{0,120}\bATTR?\b.{0,80}\bMA\b",
    "Call of Cthulhu or RuneQuest": r"(?s)\bSTR\b.{0,60}\bSIZ\b.{0,80}\bPOW\b",
    "Dungeons & Dragons or Pathfinder": r"(?si)\bSTR\b.{0,30}\bDEX\b.{0,30}\bCON\b.{0,30}\bINT\b.{0,30}\bWIS\b",
    "Savage Worlds": r"\bSmarts d\d",
}


class NoStatBlocksError(FileError):
    """The file can be read, and may well hold tables."""


class OtherGameError(NoStatBlocksError):
    """Its stat blocks are for a game that gmkit does not play."""


def find_blocks(
    lines: Sequence[Line], system: str | None, usual: str = "", rules: Ruleset | None = None
) -> tuple[str, list[Block], list[str]]:
    """The game, its blocks, and what was passed over. The game is `system`, or else the one with the most blocks.

    `rules` are the campaign's, whose library may know the weapons.
    """
    if len(lines) > _MOST_LINES:
        raise NoStatBlocksError(f"it has {len(lines):,} lines, and stat blocks are read from at most {_MOST_LINES:,}")
    vocabularies = {key: vocabulary_of(rules_for(key, rules)) for key in systems.game_ids()}
    counts = {key: len(find_attributes(lines, words)) for key, words in vocabularies.items()}
    likeliest = max(counts, key=lambda key: (counts[key], key == usual))
    game = systems.game(system or likeliest)
    if not counts[game.id]:
        if counts[likeliest]:
            raise FileError(f"its stat blocks are for {systems.game(likeliest).title}, not {game.title}")
        raise _nothing_found(lines)
    if counts[game.id] > MOST_BLOCKS:
        raise FileError(f"it holds {counts[game.id]:,} stat blocks, past the limit of {MOST_BLOCKS}; read fewer pages")
    words = vocabularies[game.id]
    blocks, unread = read_blocks(lines, words)
    if not blocks:
        raise FileError(f"no stat block in it is complete. {' '.join(unread[:5])}")
    foreign = [rival for block in blocks if (rival := words.rival("\n".join(line.text for line in block.lines)))]
    if len(foreign) > len(blocks) / 2 and not system:
        raise OtherGameError(
            f"its stat blocks are for {foreign[0]}. To read them as {game.title} anyway, name that game"
        )
    if foreign:
        unread.append(f"{counted(len(foreign), 'block')} of these may be for {foreign[0]}, whose rules differ.")
    unread += [
        f"It also holds {counted(count, 'stat block')} for {systems.game(key).title}, which were not read."
        for key, count in counts.items()
        if count and key != game.id
    ]
    return game.id, blocks, unread


def rules_for(system: str, own: Ruleset | None) -> Ruleset:
    return own if own and own.game.id == system else systems.ruleset(system)


def _nothing_found(lines: Sequence[Line]) -> FileError:
    text = "\n".join(line.text for line in lines)
    ours = ", ".join(systems.game(key).title for key in systems.game_ids())
    for title, marks in _OTHER_GAMES.items():
        if re.search(marks, text):
            return OtherGameError(f"its stat blocks seem to be for {title}. gmkit reads those of {ours}")
    return NoStatBlocksError(
        "no stat blocks were found in it. A stat block needs at least five attributes with their figures, "
        "and a party sheet a 'Name' column"
    )


def imported(block: Block, file_name: str) -> Imported:
    """Its notes end with where it came from."""
    draft, page = block.draft, block.lines[0].page
    source = f"From {file_name}, page {page}." if page else ""
    draft.who.notes = f"{draft.who.notes}\n{source}".strip()
    facts = {
        "page": page or None,
        "powers": draft.listed("powers"),
        "implants": draft.listed("implants"),
        "notes": draft.who.notes,
    }
    return Imported(draft.who, draft.doubts, facts)


def keep(change: Change, cast: Sequence[Combatant]) -> None:
    """One of the same name is replaced."""
    own = change.game.npcs
    replaced = [each.name for each in cast if each.name in own]
    own.update({each.name: replace(fresh(each), id="", player=False, template="", group="") for each in cast})
    change.log(f"Saved the NPC {cast[0].name}." if len(cast) == 1 else f"Saved {len(cast)} NPCs.")
    if replaced:
        change.log(f"Replaced the earlier {', '.join(replaced)}.")


def keep_library(change: Change, pack: Pack) -> None:
    """It takes the place of an earlier library of its name."""
    change.state.packs[pack.name] = pack_text(pack)
    items = sum(1 for entry in pack.entries for _ in entry.named_rows())
    change.log(f"The {pack.name} now has {items:,} items.")


def read_pasted(text: str, rules: Ruleset) -> list[Imported]:
    """The stat blocks in what was put into the add box; none where it only names combatants."""
    lines = lines_of_text(text)
    try:
        return [imported(block, "") for block in find_blocks(lines, rules.game.id, rules=rules)[1]]
    except FileError as error:
        if type(error) is NoStatBlocksError:
            return []
        raise FileError(f"That cannot be added: {str(error).rstrip('.')}.") from error
