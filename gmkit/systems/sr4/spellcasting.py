"""Casting a spell: its resistance, its effect and its Drain."""

from functools import cache, partial
from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.reference import Row
from gmkit.rules import (
    ACTOR,
    TARGET,
    Bout,
    Calculator,
    Group,
    Harm,
    Mean,
    Modifier,
    Number,
    Play,
    Remember,
    RowOf,
    Ruleset,
    Share,
)
from gmkit.systems.sr4 import marks
from gmkit.systems.sr4.codes import PHYSICAL, Damage
from gmkit.systems.sr4.counterspelling import counterspelling
from gmkit.systems.sr4.damage import Blow, Victim, Wound, adjust_damage, numbered
from gmkit.systems.sr4.defense import COVER, WithCover, defend, helps_defender
from gmkit.systems.sr4.drain import Drain, Magician, adjust_drain, drain_told, magician
from gmkit.systems.sr4.roller import Seeing, chosen, pool_input, seeing
from gmkit.systems.sr4.rolling import DicePool, adjust_threshold, edge_choice, with_edge
from gmkit.systems.sr4.spells import Spell, SpellChoice
from gmkit.systems.sr4.targets import Dodging, Sheltered, Target, each_target, sheltered, target_row
from gmkit.systems.sr4.throws import IN_ROW
from gmkit.text import counted


class Cover(WithCover):
    def offered(self, rules: Ruleset) -> list[Modifier]:
        return [modifier for modifier in super().offered(rules) if modifier.row.name in COVER]


class Subject(Sheltered):
    name = Target.name
    willpower = Number("Willpower").optional()
    body, defense, armor = Target.body, Dodging.defense, Target.armor
    counterspelling = Number("Counterspelling")
    wounded = Number("Physical boxes", rare=True, help="For healing").optional()


class Cast(SpellChoice, Magician, Seeing):
    spell, force, magic = SpellChoice.spell, Magician.force, Magician.magic
    pool = pool_input()
    drain_pool, spend_edge = Magician.drain_pool, Magician.spend_edge
    targets = Group(
        "Targets",
        Subject,
        also=("target",),
        example=[{"name": "Guard", "willpower": 3, "body": 4, "defense": 4, "armor": 6}],
    )
    thing = RowOf("On a thing", "object-resistance", keep="once", rare=True, also=("object",))
    threshold = Number("Threshold", rare=True, keep="once", help="For a spell that is not resisted").optional()
    modifiers = Cover("Cover", "ranged-modifiers", exclusive=[COVER], keeps=dict.fromkeys(COVER, "target"), rare=True)
    split = Number("Spells at once", 1, low=1, high=10, keep="once", rare=True, help="Splits the pool, adds Drain")
    edge_after = edge_choice("Edge after the roll", "cast")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        rows = [
            target_row(bout, who, impact=True, magical=True)
            | sheltered(bout, who)
            | {"counterspelling": counterspelling(bout, who) or None, "wounded": who.damage.get(PHYSICAL, 0)}
            for who in bout.targets
        ]
        filled = magician(bout, "Spellcasting") | seeing(bout) | {"targets": rows}
        known = filter(None, map(bout.rules.table("spells").find, bout.actor.spells if bout.actor else ()))
        first = next(known, None)
        return filled | ({"spell": first.label} if first and not chosen(bout, cls.drain) else {})


class Casting(NamedTuple):
    hits: int
    success: bool
    boxes: int
    """Done to the first target, or healed."""
    track: str
    """ "healed" for healing, and empty for a spell that marks no boxes."""
    drops: bool
    drain: int
    drain_track: str

    def __str__(self) -> str:
        if not self.success:
            effect = "Resisted" if self.hits and self.track else "Fails"
        elif self.track == "healed":
            effect = f"Heals {counted(self.boxes, 'box', 'boxes')}"
        else:
            effect = str(Wound(True, self.boxes, self.track, self.drops)) if self.track else counted(self.hits, "hit")
        return f"{effect}; {drain_told(self.drain, self.drain_track)}"


def cast_spell(play: Play, cast: Cast) -> Chance[Casting]:
    spell = cast.figures()
    if len(cast.targets) > 1 and not spell.area:
        play.refuse(f"{spell.name[0].upper()}{spell.name[1:]} is not an area spell: it takes one target.")
    if cast.threshold is not None and not cast.thing and spell.kind != "other":
        raise InputError(f"Threshold (--threshold): {spell.name} has none to meet.", "threshold")
    if spell.area:
        play.note("Radius", f"{cast.force} m")
    pool = cast.magic_pool(play, "Casting pool", "Spellcasting", cast.split)
    pool.add_all(modifier for modifier in cast.modifiers if not helps_defender(modifier))
    cast.add_visibility(pool)
    drain = Drain(play, cast)
    blow = Blow(Damage(cast.force, spell.track, "e" if spell.electric else ""), "half")
    if spell.kind in ("direct", "indirect"):
        blow = adjust_damage(play, cast, blow)
    effect = SpellEffect(play, cast, spell, pool, blow)

    @cache
    def drained(net_hits: int) -> Chance[tuple[int, str]]:
        return drain.of(_drain_value(play, cast, spell, net_hits))

    def resolve(hits: int) -> Chance[Casting]:
        def finish(wound: Wound) -> Chance[Casting]:
            net = wound.boxes - blow.damage.value if spell.kind == "direct" and wound.boxes else 0
            return drained(net).map(lambda taken: Casting(hits, *wound, *taken))

        return effect.of(hits).then(finish)

    say = f"roll {pool.wording()}; at most {cast.force} hits count" if play.live else ""
    return pool.hits("cast", say, cap=cast.force).then(resolve)


def _drain_value(play: Play, cast: Cast, spell: Spell, net_hits: int) -> int:
    table, value = play.table("drain"), play.tally("Drain")
    if spell.drain.by_boxes:
        value.start("The patient's boxes", _wounded(cast))
    else:
        value.start("Half the Force", cast.force // 2)
    value.add(spell.name, spell.drain.plus, None if cast.drain else cast.spell, "Drain")
    if cast.split > 1:
        extra = table.row("Extra spell cast at once")
        value.add(extra.label, extra.number() * (cast.split - 1), extra)
    adjust_drain(play, cast, value, net_hits)
    return value.total(least=table.row("Least, for a spell").number())


def _wounded(cast: Cast) -> int:
    if not cast.targets or cast.targets[0].wounded is None:
        raise InputError("Targets (--targets wounded=N): healing needs the patient's Physical boxes.", "targets")
    return cast.targets[0].wounded


class SpellEffect(NamedTuple):
    """One casting, as it meets its targets."""

    play: Play
    cast: Cast
    spell: Spell
    pool: DicePool
    blow: Blow
    """What a combat spell does before net hits."""

    def of(self, hits: int) -> Chance[Wound]:
        play, cast, spell = self.play, self.cast, self.spell
        if spell.kind == "heal":
            healed = min(hits, cast.force, _wounded(cast))
            if healed:
                play.effect(Harm(TARGET, -healed, PHYSICAL), Remember(TARGET, marks.TREATED, until="never"))
            return Chance.sure(Wound(hits > 0, healed, "healed"))
        if cast.thing:
            if cast.targets:
                play.note("Cast on a thing, so the targets are left out")
            return self._sustain(self._on_thing(cast.thing, hits))
        if spell.kind == "other" or not cast.targets:
            play.note("Threshold", cast.threshold or 1)
            return self._sustain(Wound(hits >= adjust_threshold(play, self.pool, cast.threshold or 1), 0, ""))
        if not hits:
            return Chance.sure(Wound(False, 0, self.blow.damage.track))
        resolve = self._direct if spell.kind == "direct" else self._indirect
        return each_target(play, cast.targets, partial(resolve, hits))

    def _sustain(self, outcome: Wound) -> Chance[Wound]:
        if outcome.hit and self.spell.sustained:
            targets = self.cast.targets
            name = self.spell.name + (f" on {targets[0].name}" if targets and targets[0].name else "")
            key = f"{marks.SUSTAINING}:{name.replace('@', ' ')}"
            self.play.effect(Remember(ACTOR, key, self.cast.force, f"sustaining {name}", until="night"))
        return Chance.sure(outcome)

    def _on_thing(self, thing: Row, hits: int) -> Wound:
        play, damage = self.play, self.blow.damage
        if self.spell.mana:
            play.refuse("A mana spell cannot touch a thing.")
        threshold = thing.number() if self.cast.threshold is None else self.cast.threshold
        play.note(f"Object resistance: {thing.label}", threshold, row=thing)
        threshold = adjust_threshold(play, self.pool, threshold)
        if self.spell.kind == "other":
            return Wound(hits >= threshold, 0, "")
        if hits < threshold:
            return Wound(False, 0, damage.track)
        play.explain(f"Force {damage.value} + {hits - threshold} net")
        return Wound(True, damage.value + hits - threshold, damage.track)

    def _direct(self, hits: int, target: Subject, number: int) -> Chance[Wound]:
        play, spell, damage = self.play, self.spell, self.blow.damage
        role, name = numbered(TARGET, number), target.title(number)

        def land(wound: Wound) -> Wound:
            if wound.boxes:
                play.effect(Harm(role, wound.boxes, wound.track))
            return wound._replace(drops=wound.boxes >= max(1, target.as_(Victim).left(play, wound.track)))

        if target.machine:
            if spell.mana and spell.area:
                return Chance.sure(Wound(False, 0, damage.track))
            thing = list(play.table("object-resistance").named_rows())[-1]
            return Chance.sure(land(self._on_thing(thing, hits)))
        attribute = "willpower" if spell.mana else "body"
        base = target.willpower if spell.mana else target.body
        section = f"Resistance pool: {name}"
        pool = DicePool(
            play, section, attribute.title(), base, IN_ROW + attribute, role, purpose="resistance", inputs=target
        )
        pool.add("Counterspelling", target.counterspelling)
        target.add_cover(pool, self.cast.modifiers)
        pool.edge = target.as_(Victim).target_edge_use(target.soak_edge)

        def wound(resisted: int) -> Wound:
            net = hits - resisted
            if net <= 0:
                play.explain(f"{name}: {hits} v {resisted}")
                return Wound(False, 0, damage.track)
            play.explain(f"{name}: {hits} v {resisted}, Force {damage.value} + {net} net")
            return land(Wound(True, damage.value + net, damage.track))

        say = f"resist the spell with {pool.wording()}" if play.live else ""
        return pool.hits(numbered("resist", number), say).map(wound)

    def _indirect(self, hits: int, target: Subject, number: int) -> Chance[Wound]:
        play = self.play
        pool = target.defense_pool(play, number)
        if pool:
            target.add_cover(pool, self.cast.modifiers)
            if self.spell.area:
                pool.add_row(play.table("defense-modifiers").row("Area weapon"))
        blow = self.blow._replace(counterspelling=target.counterspelling)
        net = defend(play, pool, number).map(lambda defended: max(0, hits - defended))
        return net.then(target.soak(play, blow, number).after)


CALCULATORS = [
    Calculator(
        "sr4.spell",
        "Cast a spell",
        Cast,
        cast_spell,
        about="Spellcasting, each target's resistance or the object's, and the Drain.",
        subject="Magic",
        aliases=["spellcasting", "drain", "object resistance", "heal spell"],
        steps=[*with_edge("cast", "resist", "soak", "drain"), "defense", "shock"],
        headline=str,
        chart="boxes",
        danger=lambda casting, _: casting.drops,
        summary=[
            Share("works", lambda casting, _: casting.success),
            Mean("boxes on average", lambda casting, _: casting.boxes if casting.track else None),
            Share(
                "drops the target", lambda casting, _: casting.drops if casting.track not in ("", "healed") else None
            ),
            Mean("Drain on average", lambda casting, _: casting.drain),
        ],
        roles={ACTOR: "Caster", TARGET: "Targets"},
        targets="targets",
    )
]
