"""gmkit forecast"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from gmkit import systems
from gmkit.campaign import records
from gmkit.campaign.change import Change
from gmkit.campaign.fight import encounters, npcs, roster
from gmkit.campaign.forecast import findings, gaps, lineup
from gmkit.campaign.forecast.question import (
    MOST_FIGHTS,
    SIDES,
    USUAL_FIGHTS,
    USUAL_METRES,
    Breaks,
    Fire,
    Orders,
    Plan,
    Question,
    needed_part,
    read_metres,
)
from gmkit.campaign.forecast.tally import Tally
from gmkit.campaign.forecast.worker import Job
from gmkit.campaign.forecast.workers import Workers, batches
from gmkit.campaign.state import State
from gmkit.cli.options import add_json, add_rules, chosen_rules, print_columns, print_json
from gmkit.dice.sources import new_seed
from gmkit.errors import InputError
from gmkit.reference import pack_text
from gmkit.rules import Combatant, Fight
from gmkit.rules.compare import rules_label
from gmkit.text import slug

_MOST_CORES = 256
_BAR_WIDTH = 60


def configure(parser: ArgumentParser, words: list[str]) -> None:
    parser.add_argument("system", metavar="GAME", help=", ".join(systems.game_ids()))
    for side in SIDES:
        about = f"the {side}: 'ganger x4, heavy', or a file that `gmkit import` reads; it may be repeated"
        parser.add_argument(f"--{side}", required=True, action="append", metavar="SIDE", help=about)
    parser.add_argument("--range", metavar="M", help=f"the metres between the sides; {USUAL_METRES:g} if left out")
    parser.add_argument("--fights", type=int, default=USUAL_FIGHTS, metavar="N", help="how many to play")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat a forecast")
    parser.add_argument("--against", action="append", metavar="IDS", help="a second choice of house rules, or none")
    parser.add_argument("--ambush", choices=SIDES, default="", help="the side that lies in wait")
    for side in SIDES:
        parser.add_argument(f"--{side}-cover", default="", metavar="COVER", help="as the game's tables name it")
        parser.add_argument(f"--{side}-fire", choices=get_args(Fire), default="spread")
        parser.add_argument(f"--{side}-breaks", choices=get_args(Breaks), default="never", help="when it gives up")
    parser.add_argument("--vary", action="store_true", help="also try one more and one fewer of each foe")
    parser.add_argument("--log", action="store_true", help="also tell the first fight, roll by roll")
    parser.add_argument("--cores", type=int, metavar="N", help="how many to use; all if left out")
    add_rules(parser)
    add_json(parser)


def run(arguments: Namespace) -> None:
    if not 1 <= arguments.fights <= MOST_FIGHTS:
        raise InputError(f"--fights takes 1 to {MOST_FIGHTS}, not {arguments.fights}.")
    if arguments.cores is not None and not 1 <= arguments.cores <= _MOST_CORES:
        raise InputError(f"--cores takes 1 to {_MOST_CORES}, not {arguments.cores}.")
    question = _question(arguments)
    rival = None
    if arguments.against:
        rival = question.under(arguments.against)
        rival.state.ruleset()
    varied = findings.variations(question) if arguments.vary else []
    with Workers(arguments.cores) as workers:
        document, tally = _forecast(workers, question, arguments.fights)
        if rival:
            document["against"] = _forecast(workers, rival, arguments.fights)[0]
        for kind, more in varied:
            changed = _tally(workers, replace(question, varied=kind, more=more), arguments.fights)
            document.setdefault("variations", []).append({"npc": kind, "more": more} | findings.figures(changed))
        if arguments.log:
            document["log"] = workers.submit(Job(records.dump(question), "log", range(1))).result()
    if arguments.json:
        print_json(document)
    else:
        _show(document, tally, question.state.ruleset().referee.round_name)


def _question(arguments: Namespace) -> Question:
    system = systems.game(arguments.system).id
    chosen = chosen_rules(arguments, system)
    packs = {f"{number} {pack.name}": pack_text(pack) for number, pack in enumerate(chosen.packs, 1)}
    change = Change("", State("", system, packs=packs))
    change.game.rules = chosen.switches
    rules, known = change.rules, Fight()
    if arguments.campaign:
        from gmkit.campaign.storage.store import Campaign

        with Campaign.open(arguments.campaign, read_only=True) as campaign:
            game = replace(campaign.state, system=system).game
        known, change.game.npcs, change.game.encounters = game.fight, game.npcs, game.encounters
    for side in SIDES:
        for text in getattr(arguments, side):
            for each in _add(change, text, known):
                if lineup.lacks_figures(rules, each):
                    offered = ", ".join(name.lower() for name in npcs.templates(change.state))
                    raise InputError(
                        f"{each.name} cannot be forecast without a stat block. "
                        f"Give a character's file, or a ready-made NPC as a stand-in: {offered}."
                    )
                each.player, each.ally = False, side == "party"
    orders = [Orders(*(getattr(arguments, f"{side}_{key}") for key in ("fire", "breaks", "cover"))) for side in SIDES]
    plan = Plan(read_metres(arguments.range or "", rules), orders[0], orders[1], arguments.ambush)
    if not rules.tactics.morale and "morale" in (each.breaks for each in orders):
        raise InputError(f"{rules.game.title} has no morale roll. Let the side break at 'first' or 'half'.")
    seed = new_seed() if arguments.seed is None else arguments.seed
    return Question(needed_part(change.state), plan, seed=seed)


def _add(change: Change, text: str, known: Fight) -> list[Combatant]:
    """A file, one of the campaign's encounters, or the add box's text, which may name those in its tracker."""
    everyone = change.game.fight.combatants
    before = len(everyone)
    encounter = next((name for name in change.game.encounters if slug(name) == slug(text)), None)
    if _is_a_file(text):
        for model in _read(Path(text), change.state.system):
            roster.join(change, model)
    elif encounter:
        encounters.stage(change, encounter)
    else:
        by_name = {slug(each.name): each for each in known.combatants}
        for part in [part for part in text.replace(";", ",").split(",") if part.strip()] or [text]:
            if slug(part) in by_name:
                roster.join(change, replace(by_name[slug(part)], player=False, initiative=None, group=""))
                everyone[-1].player = by_name[slug(part)].player
            else:
                roster.add(change, part)
    return everyone[before:]


def _is_a_file(text: str) -> bool:
    """One that is missing counts if it is written as a file's name is, so that the error says so."""
    try:
        return Path(text).is_file() or (Path(text).suffix[1:2].isalpha() and " " not in Path(text).suffix)
    except (OSError, ValueError):
        return False


def _read(path: Path, system: str) -> list[Combatant]:
    from gmkit import importing

    reading = importing.read_file(path, usual=system)
    if reading.system != system:
        raise InputError(f"{path.name} holds characters for {systems.game(reading.system).title}.")
    if not reading.characters:
        raise InputError(f"{path.name} holds no characters.")
    for line in reading.left_out():
        print(f"gmkit: not read: {line}", file=sys.stderr)
    return [each.combatant for each in reading.characters]


def _tally(workers: Workers, question: Question, fights: int) -> Tally:
    text, size = records.dump(question), len(question.state.game.fight.combatants)
    tally = Tally()
    for future in [workers.submit(Job(text, "tally", numbers)) for numbers in batches(fights, size)]:
        tally.add(future.result())
    return tally


def _forecast(workers: Workers, question: Question, fights: int) -> tuple[dict[str, Any], Tally]:
    briefing = workers.submit(Job(records.dump(question), "briefing"))
    tally, rules = _tally(workers, question, fights), question.state.ruleset()
    setting = {"rules": rules_label(rules), "seed": question.seed}
    stated = {"tactics": gaps.stated_tactics(rules, question.plan)}
    return findings.document(tally, briefing.result()) | setting | stated, tally


def _show(document: dict[str, Any], tally: Tally, round_name: str) -> None:
    percent = findings.percent
    print(f"{document['verdict']}. {findings.summary(tally, round_name)}")
    print(f"From {tally.fights} fights, with seed {document['seed']}.\n")
    rows = [["", "side", "down", "dying", "dead", "gives up", "damage done", "attacks with"]]
    for each in document["combatants"]:
        fates = [percent(each[fate]) for fate in findings.FATES]
        rows.append([each["name"], each["side"], *fates, f"{each['damage']:.1f}", each["attack"] or "nothing"])
    print_columns(rows)
    print()
    bars = [(rounds, percent(share), "#" * round(share * _BAR_WIDTH)) for rounds, share in document["rounds"].items()]
    print_columns([(f"{round_name.lower()}s", "fights", ""), *bars])
    if "against" in document:
        _compare([(each["rules"], each) for each in (document, document["against"])])
    if "variations" in document:
        _compare([(findings.variation_label(each["npc"], each["more"]), each) for each in document["variations"]])
    for heading, key in (("Not modelled", "not_modelled"), ("Tactics", "tactics"), ("The first fight", "log")):
        if document.get(key):
            print(f"\n{heading}:", *document[key], sep="\n  ")


def _compare(forecasts: Sequence[tuple[str, dict[str, Any]]]) -> None:
    rows = [("party wins", "length", "party dead or dying", "foe dead or dying", "")]
    for label, each in forecasts:
        party, foe = (findings.percent(each[side]["anyone_dead_or_dying"]) for side in SIDES)
        rows.append((findings.percent(each["win"]), f"{each['mean_rounds']:.1f}", party, foe, label))
    print()
    print_columns(rows)
