"""The GM's notes for a run, by scene. The players see none of it but what is shown to them."""

import re
from itertools import count

from gmkit.campaign.change import Change
from gmkit.campaign.state import Scene, State
from gmkit.errors import InputError

LONGEST_TEXT = 100_000
_LONGEST_TITLE = 80
_MOST_RESULT = 99


def find(state: State, title: str) -> Scene:
    scene = next((each for each in state.game.scenes if each.title == title), None)
    if scene is None:
        raise InputError(f"There is no scene '{title}'.")
    return scene


def add(change: Change, title: str, text: str = "") -> str:
    """Returns its title, which is numbered if it was taken."""
    title, taken = _title(title), {each.title for each in change.game.scenes}
    title = next(each for number in count(1) if (each := title + f" {number}" * (number > 1)) not in taken)
    change.game.scenes.append(Scene(title))
    write(change, title, text)
    return title


def add_document(change: Change, name: str, text: str) -> list[str]:
    """A scene for each of a Markdown text's highest headings that there are several of. Returns their titles."""
    levels = ("#" * level for level in (1, 2))
    marks = next((marks for marks in levels if len(re.findall(rf"(?m)^{marks} +\S", text)) > 1), None)
    before, *parts = re.split(rf"(?m)^{marks} +(\S.*)$", text) if marks else [text]
    scenes = [(name, before)] if before.strip() else []
    scenes += zip(parts[::2], parts[1::2], strict=True)
    return [add(change, title.strip(" #*")[:_LONGEST_TITLE] or name, body.strip()) for title, body in scenes]


def write(change: Change, title: str, text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise InputError(f"A scene holds up to {LONGEST_TEXT:,} characters. Put the rest into another.")
    find(change.state, title).text = text.encode(errors="replace").decode()


def rename(change: Change, title: str, new_title: str) -> str:
    new_title = _title(new_title)
    if new_title != title and any(each.title == new_title for each in change.game.scenes):
        raise InputError(f"There is a scene '{new_title}' already.")
    find(change.state, title).title = new_title
    return new_title


def move(change: Change, title: str, by: int) -> None:
    scenes = change.game.scenes
    place = scenes.index(find(change.state, title))
    scenes.insert(max(0, place + by), scenes.pop(place))


def delete(change: Change, title: str) -> None:
    change.game.scenes.remove(find(change.state, title))
    change.log(f"Deleted the scene {title}.")


def give_result(change: Change, title: str, table: str, result: int | None) -> None:
    """What legwork has earned on one table of clues; None takes it back."""
    results = find(change.state, title).results
    if result is None:
        results.pop(table, None)
    elif 0 <= result <= _MOST_RESULT:
        results[table] = result
    else:
        raise InputError(f"A legwork result is a number from 0 to {_MOST_RESULT}.")


def _title(text: str) -> str:
    title = " ".join(text.split())
    if not 0 < len(title) <= _LONGEST_TITLE:
        raise InputError(f"A scene's title needs 1 to {_LONGEST_TITLE} characters.")
    return title
