"""What can be clicked in a note: dice, and the names of NPCs, encounters and rules."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from gmkit.campaign.fight import npcs
from gmkit.campaign.state import State
from gmkit.rules import Ruleset

Kind = Literal["dice", "npc", "encounter", "rule"]
_DICE = re.compile(
    r"(?i)(?<![\w.])(?:\d{0,2}d(?:\d{1,3}|%)(?: ?[-+x×*] ?\d+(?:,\d{3})*(?![\d.]?d))?|\d{1,2} dice)(?!\w)"
)
_WORD = re.compile(r"[^\W_]+")
_COUNT_BEFORE = re.compile(r"(?<![\w.,])([1-9][0-9]?) (?:x )?$")
_COUNT_AFTER = re.compile(r" ?[x×]([1-9][0-9]?)\b")
_MOST_WORDS = 10

Key = tuple[str, ...]


class Link(NamedTuple):
    kind: Kind
    target: str
    """The dice, the NPC's or encounter's name, or the entry's id."""
    copies: int = 0
    """How many of an NPC the note speaks of; 0 where it does not say."""
    needs_capital: bool = False
    """A name of one everyday word, such as "Edge", counts only with its capital."""


def _key(name: str) -> Key:
    return tuple(word.casefold().removesuffix("s") for word in _WORD.findall(name))


@lru_cache(maxsize=4)
def _of_the_rules(rules: Ruleset) -> dict[Key, Link]:
    """A library's critters count only by names of several words: too many of the others are everyday words."""
    links = {_key(entry.title): Link("rule", key) for key, entry in rules.entries.items()}
    links = {key: link._replace(needs_capital=len(key) == 1) for key, link in links.items()}
    names = [row.label for row in rules.npc_rows.values() if " " in row.label] + npcs.names_in(rules)
    return links | {_key(name): Link("npc", name) for name in names}


class Links:
    def __init__(self, state: State) -> None:
        own = state.game.npcs
        self._links = dict(_of_the_rules(state.ruleset()))
        for name in own:
            self._links[_key(re.sub(r"\(.*?\)", "", name))] = Link("npc", name)
        self._links |= {_key(name): Link("npc", name) for name in own}
        for name in state.game.encounters:
            if name not in own:  # an NPC's name opens the NPC, and has a button that brings them in
                self._links[_key(name)] = Link("encounter", name)

    def pieces(self, text: str) -> Iterator[tuple[str, Link | None]]:
        """The whole text, in pieces that each are a link or none."""
        end = 0
        for dice in _DICE.finditer(text):
            yield from self._named(text[end : dice.start()])
            yield dice[0], Link("dice", dice[0])
            end = dice.end()
        yield from self._named(text[end:])

    def _named(self, text: str) -> Iterator[tuple[str, Link | None]]:
        words = list(_WORD.finditer(text))
        keys = _key(text)
        done = at = 0
        while at < len(words):
            lengths = range(min(_MOST_WORDS, len(words) - at), 0, -1)
            length = next((length for length in lengths if keys[at : at + length] in self._links), 0)
            link = self._links.get(keys[at : at + length]) if length else None
            if link is None or words[at].start() < done or (link.needs_capital and not words[at][0][0].isupper()):
                at += 1
                continue
            start, end = words[at].start(), words[at + length - 1].end()
            end += text[start:end].count("(") > text[start:end].count(")") and text[end : end + 1] == ")"
            if link.kind == "npc" and (before := _COUNT_BEFORE.search(text, done, start)):
                start, link = before.start(), link._replace(copies=int(before[1]))
            elif link.kind == "npc" and (after := _COUNT_AFTER.match(text, end)):
                end, link = after.end(), link._replace(copies=int(after[1]))
            if start > done:
                yield text[done:start], None
            yield text[start:end], link
            done, at = end, at + length
        if done < len(text):
            yield text[done:], None
