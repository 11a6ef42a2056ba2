"""Casting a spell at one target or an area, with its resistance and Drain."""

import re
from functools import partial
from typing import NamedTuple

from gmkit.dice import Chance, TableDice, Typed
from gmkit.errors import InputError
from gmkit.rules import (
    ACTOR,
    TARGET,
    Bout,
    Calculator,
    Choice,
    Code,
    Combatant,
    Flag,
    Grid,
    Group,
    Inputs,
    Mean,
    Number,
    Play,
    Remember,
    RowOf,
    Ruleset,
    Share,
    Spend,
    Text,
)
from gmkit.systems.sr2 import character
from gmkit.systems.sr2.damage import Damage, Ladder, stage_up, wound_text
from gmkit.systems.sr2.hooks import Test, attack_damage
from gmkit.systems.sr2.magic.casting import (
    DRAIN_SUMMARY,
    Casting,
    DrainCode,
    drain_text,
    read_drain,
    read_level,
    spell_drain,
)
from gmkit.systems.sr2.magic.defense import SPELL_DEFENSE, defense_dice
from gmkit.systems.sr2.ranged.fills import cover_of
from gmkit.systems.sr2.resistance import MISS, PER_LEVEL, Blow, Victim, Wound, mark_wound, take_shot
from gmkit.systems.sr2.rolls import (
    Karma,
    bought_field,
    karma_dice_field,
    karma_steps,
    needed,
    reroll_step,
    rerolls_field,
    roll,
    successes,
)
from gmkit.systems.sr2.throws import Roll
from gmkit.systems.sr2.visibility import Seeing
from gmkit.text import slug

_KINDS = {"mana": "Mana", "physical": "Physical", "manipulation": "Damaging manipulation"}
_TOLD = "told:"
"""Before an attribute's name: the mark of what a player said that it is, so that it is asked for only once."""


def _objects(rules: Ruleset) -> list[str]:
    return [row.label for row in rules.table("spell-targets").named_rows() if row.section == "Objects"]


class Subject(Inputs):
    name = Text("Name")
    willpower = Number("Willpower", high=50).optional()
    body = Number("Body", high=50).optional()
    defense = Number("Spell Defence", high=50)
    cover = Number("Cover", high=20, help="Its modifier")
    threat = Number("Threat Rating", high=20, rare=True)
    armor = Number("Impact", high=60, rare=True, help="Against a damaging manipulation")
    pool = Number("Combat Pool", high=50, rare=True, help="Against a damaging manipulation")
    wounds = Number("Wounds", high=9, rare=True, help="Where they hinder a dodge")
    karma_dice = karma_dice_field()
    reroll = rerolls_field("resist")
    buy = bought_field("resist")


def known_spell(text: str) -> tuple[str, int | None]:
    """The name and Force of a stat block's "Mana Bolt 4"."""
    found = re.fullmatch(r"(.+?)[\s:(]+(?:force\s*|f)?([0-9]{1,2})\)?", text.strip(), re.IGNORECASE)
    return (found[1], int(found[2])) if found else (text.strip(), None)


def _subject(bout: Bout, who: Combatant) -> dict[str, object]:
    return {name: character.stat(who, name) or who.number(_TOLD + name) or None for name in ("willpower", "body")} | {
        "name": who.name,
        "threat": character.stat(who, "threat"),
        "defense": defense_dice(bout.fight, who),
        "cover": cover_of(bout.rules, who),
        "armor": character.stat(who, "impact"),
        "wounds": character.wound_modifier(bout.rules, who),
    }


class Cast(Casting, Seeing):
    spell = RowOf("Spell", "spells", example="Mana Bolt", help="Or describe one by its kind, damage and Drain")
    force = Casting.force
    pool = Casting.pool
    magic = Casting.magic
    targets = Group("Targets", Subject, example=[{"name": "Guard", "willpower": 3, "body": 4}], also=("target",))
    kind = Choice("Kind", _KINDS, rare=True, keep="once", section="Another spell")
    damage = Code("Damage level", read_level, rare=True, keep="once", section="Another spell", help="Such as M Stun")
    drain = Code("Drain code", read_drain, rare=True, keep="once", section="Another spell", help="Such as +1 S")
    area = Flag("Area spell", rare=True, keep="once", section="Another spell")
    tn = Number("Target number", low=1, high=60, rare=True, keep="once", section="Another spell").optional()
    sustain = Text("Sustain it as", rare=True, keep="once", section="Another spell", help="A name, to keep it going")
    at_object = Choice("An object as the target", _objects, rare=True, keep="once", also=("object",))
    boxes_left = Number("Boxes to drop", 10, low=1, high=50, rare=True)

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        table = bout.rules.table("spells")
        forces = dict(map(known_spell, bout.actor.spells if bout.actor else ()))
        listed = [name for name in forces if table.find(name)]
        name = str(bout.chosen.get("spell") or bout.chosen.get("sustain") or "".join(listed[:1]))
        row = None if "drain" in bout.chosen else table.find(name)
        stun = bool(row and "stun" in row.text("Damage").lower())
        known = {
            "spell": row.label if row else None,
            "force": next((force for spell, force in forces.items() if slug(spell) == slug(name)), None),
            "targets": [_subject(bout, each) for each in bout.targets],
            "boxes_left": character.boxes_left(bout.rules, bout.target, stun),
        }
        return Casting.fill(bout) | Seeing.fill(bout) | known


class Formula(NamedTuple):
    kind: str
    area: bool
    damage: Damage | None
    drain: DrainCode


class Spelled(NamedTuple):
    """For the first target."""

    works: bool
    boxes: int
    drain: int


def _read_kind(cell: str) -> str:
    kinds = [kind for kind in _KINDS if kind in cell.lower()]
    if not kinds:
        raise InputError(f"'{cell}' is none of {', '.join(_KINDS)}.")
    return kinds[-1]


def _formula(play: Play, cast: Cast) -> Formula:
    row = cast.spell
    if row is None:
        if cast.drain is None:
            raise Cast.spell.refuse("choose one, or give its Drain code (--drain).")
        return Formula(cast.kind or "mana", cast.area, cast.damage, cast.drain)
    play.note(
        row.label, f"{row.text('Kind')}; {row.text('Damage')}; Drain {row.text('Drain')}", row=row, column="Drain"
    )
    listed = None if row.text("Damage") in ("", "-") else row.read("Damage", read_level)
    area = cast.area or "area" in row.text("Kind").lower()
    kind = cast.kind or row.read("Kind", _read_kind)
    return Formula(kind, area, cast.damage or listed, cast.drain or row.read("Drain", read_drain))


def _attribute(spell: Formula) -> str:
    return "willpower" if spell.kind == "mana" else "body"


def _target_number(play: Play, cast: Cast, spell: Formula, subject: Subject | None, title: str) -> int:
    tally, table = play.tally(title), play.table("spell-targets")
    if cast.tn is not None:
        tally.start("Base", cast.tn)
    elif spell.kind == "manipulation" or cast.at_object:
        row = table.row("Damaging manipulation" if spell.kind == "manipulation" else cast.at_object)
        tally.start(row.label, row.number(), row)
    elif subject is None:
        raise Cast.targets.refuse("add a target, or give an object or a target number.")
    elif subject.given(_attribute(spell)):
        tally.start(f"Target's {_attribute(spell).capitalize()}", subject.values[_attribute(spell)])
    else:
        who = subject.name or "the target"
        raise Cast.targets.refuse(f"the spell's target number is the {_attribute(spell).capitalize()} of {who}.")
    tally.add("Cover", subject.cover if subject else 0)
    cast.add_visibility(play, tally, cast.vision)
    cast.add_state(play, tally)
    return Test("spell", inputs=cast).tn(play, tally)


def _resisted(play: Play, cast: Cast, spell: Formula, place: int, hits: int) -> Chance[Wound]:
    if not hits or not cast.targets:
        return Chance.sure(Wound(True, 0) if hits else MISS)
    subject, (role, suffix) = cast.targets[place], character.numbered(place)
    rating = needed(play, subject, _attribute(spell), role)
    damage = None
    if spell.damage:
        damage = attack_damage(play, Test("spell", inputs=cast), spell.damage._replace(power=cast.force))
    karma = Karma(subject.karma_dice, subject.reroll, subject.buy, enough=hits + 1)
    victim = Victim(
        subject.body, subject.armor, who=role, suffix=suffix, karma=karma, extra=subject.defense, inputs=cast
    )
    play.effect(Spend(role, SPELL_DEFENSE, subject.defense))
    if damage and spell.kind == "manipulation":
        dodging = cast.but(target_wounds=subject.wounds)
        return take_shot(play, Blow(damage), Chance.sure(hits), victim, subject.pool + subject.threat, dodging)
    pool = play.tally(f"Resistance dice{suffix.replace('.', ' ')}")
    pool.start(_attribute(spell).capitalize(), rating)
    pool.add("Spell Defence", subject.defense)
    pool.add("Threat Rating", subject.threat)
    karma.add_dice(play, pool, rating or None, role)
    ladder = Ladder(play.rules)

    def settle(saved: int) -> Wound:
        net = hits - saved
        play.note(f"Net successes: {hits} − {saved}", net)
        if net < 0 or damage is None:
            return MISS if net < 0 else Wound(True, 0)
        taken = stage_up(play, damage, net // PER_LEVEL, subject.body)
        return Wound(True, mark_wound(play, ladder, Blow(damage), taken, victim))

    test = Test("spell resistance", role, cast, subject)
    dice, tn = test.dice(play, pool), test.tn(play, cast.force)
    shield = f" and {subject.defense} Spell Defence" if subject.defense else ""
    say = f"resist with {_attribute(spell).capitalize()}{shield}, TN {tn}"
    return successes(play, "resist" + suffix, dice, tn, by=role, say=say, karma=karma).map(settle)


def _read_again(play: Play, cast: Cast, first: Roll, first_tn: int, tn: int) -> int:
    """The casting's successes against another target number. Karma rolled again the dice that failed the first."""
    if tn == first_tn:
        return first.successes
    faces: list[int] = []
    for step in ("cast", *(reroll_step("cast", number) for number in range(1, cast.reroll + 1))):
        if play.faces(step):
            faces = [face for face in faces if face >= first_tn] + list(play.faces(step))
    bought = cast.buy if first.successes else 0
    only_counted = isinstance(play.dice, TableDice) and play.dice.typed.get("cast", Typed()).called is not None
    if only_counted or sum(face >= first_tn for face in faces) + bought != first.successes:
        raise InputError(
            "Step cast: the targets have different target numbers, so type the faces, not a count.", "cast"
        )
    return sum(face >= tn for face in faces) + bought


def _keep_what_players_told(play: Play, cast: Cast) -> None:
    for place, subject in enumerate(cast.targets):
        role = character.numbered(place)[0]
        told = [name for name in ("willpower", "body") if subject.given(name) and play.is_player(role)]
        play.effect(*(Remember(role, _TOLD + name, subject.values[name], until="never") for name in told))


def cast_spell(play: Play, cast: Cast) -> Chance[Spelled]:
    spell = _formula(play, cast)
    if len(cast.targets) > 1 and not spell.area:
        play.refuse("Only an area spell has more than one target.")
    if spell.area and cast.magic is not None:
        play.note("Radius in metres, by Magic", cast.magic)
    dice = cast.casting_dice(play)
    names = [subject.name or f"Target {place}" for place, subject in enumerate(cast.targets, 1)]
    tns = [
        _target_number(play, cast, spell, subject, f"TN against {name}" if len(names) > 1 else "Target number")
        for subject, name in zip(cast.targets, names, strict=True)
    ] or [_target_number(play, cast, spell, None, "Target number")]
    play.detail(tn=tns[0])
    _keep_what_players_told(play, cast)

    def after(rolled: Roll) -> Chance[Spelled]:
        first = _resisted(play, cast, spell, 0, rolled.successes)
        if len(tns) > 1:
            play.follow_up(partial(_others, play, cast, spell, rolled, tns, names, first))
        if cast.sustain and (wound := first.only()) and wound.hit:
            key = f"sustain:{cast.sustain.replace('@', ' ')}"
            play.effect(Remember(ACTOR, key, label=f"Sustaining {cast.sustain}", until="day"))
        play.detail(successes=rolled.successes)
        drain = spell_drain(play, cast, spell.drain, rolled.disaster)
        return first.both(drain, lambda wound, boxes: Spelled(wound.hit, wound.boxes, boxes))

    say = f"cast, TN {tns[0]}" if len(set(tns)) == 1 else f"cast, and call every die of {min(tns)} or more"
    return roll(play, "cast", dice, tns[0], say=say, karma=cast.karma).then(after)


def _others(
    play: Play, cast: Cast, spell: Formula, rolled: Roll, tns: list[int], names: list[str], first: Chance[Wound]
) -> Chance[None]:
    hits = [_read_again(play, cast, rolled, tns[0], tn) for tn in tns]
    wounds = [first.only(), *(_resisted(play, cast, spell, place, hits[place]).only() for place in range(1, len(tns)))]
    told = [
        "…" if w is None else wound_text(w.boxes) if w.boxes else "affected" if w.hit else "no effect" for w in wounds
    ]
    rows = tuple(zip(names, map(str, tns), map(str, hits), told, strict=True))
    play.show(Grid("In the area", ("Who", "TN", "Successes", "Result"), rows))
    play.detail(targets=[{"name": name, "boxes": w.boxes} for name, w in zip(names, wounds, strict=True) if w])
    return Chance.sure(None)


def _headline(outcome: Spelled) -> str:
    effect = wound_text(outcome.boxes) if outcome.boxes else "It works" if outcome.works else "No effect"
    return f"{effect}; {drain_text(outcome.drain)}"


CALCULATORS = [
    Calculator(
        "sr2.spell",
        "Cast a spell",
        Cast,
        cast_spell,
        about="The casting, each target's resistance, and the Drain.",
        subject="Magic",
        aliases=("sorcery", "magic", "mana bolt", "fireball"),
        steps=[*karma_steps("cast"), "dodge", *karma_steps("resist", "drain")],
        headline=_headline,
        chart="boxes",
        danger=lambda outcome, cast: outcome.boxes >= cast.boxes_left,
        summary=[
            Share("works", lambda outcome, _: outcome.works),
            Mean("boxes on average", lambda outcome, _: outcome.boxes),
            Share("drops the target", lambda outcome, cast: outcome.boxes >= cast.boxes_left),
            DRAIN_SUMMARY,
        ],
        roles={ACTOR: "Caster", TARGET: "Targets"},
        targets="targets",
    )
]
