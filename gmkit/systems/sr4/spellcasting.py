"""Casting a spell: its resistance, its effect and its Drain."""

from functools import cache, partial
from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.reference import Row
from gmkit.rules import (
    ACTOR,
    ROLL,
    TARGET,
    Calculator,
    Combatant,
    Group,
    Harm,
    Mean,
    Modifier,
    Number,
    Play,
    Remember,
    RowOf,
    Rules,
    Share,
    Situation,
    Stat,
    numbered,
)
from gmkit.rules.listed_tests import ListedTest, worked_out
from gmkit.systems.sr4 import marks, stats
from gmkit.systems.sr4.codes import PHYSICAL, Damage
from gmkit.systems.sr4.counterspelling import counterspelling
from gmkit.systems.sr4.damage import Blow, Victim, Wound, adjust_damage, wound_of
from gmkit.systems.sr4.defense import COVER, WithCover, defend, helps_defender, shared_cover
from gmkit.systems.sr4.drain import Drain, Magician, adjust_drain, drain_told
from gmkit.systems.sr4.expertise import extra_dice
from gmkit.systems.sr4.monitors import boxes_on
from gmkit.systems.sr4.roller import Rolled, Seeing, pool_inputs, those_on
from gmkit.systems.sr4.rolling import DicePool, adjust_threshold, edge_choice, with_edge
from gmkit.systems.sr4.spells import Spell, SpellChoice
from gmkit.systems.sr4.sustaining import effect_of, lasting_mark, spell_mark
from gmkit.systems.sr4.targets import Dodging, Sheltered, Target, each_target, in_row, targets_told
from gmkit.text import counted


class Cover(WithCover):
    def offered(self, rules: Rules) -> list[Modifier]:
        return [modifier for modifier in super().offered(rules) if modifier.row.name in COVER]


def _hardened(situation: Situation, who: Combatant) -> Stat | None:
    """A spirit's immunity is no help against magic."""
    return None if who.kind == stats.SPIRIT else Stat("hardened")


def _resisted_with(effect: Row | None) -> str:
    """The attribute; empty for a spell that its target does not resist."""
    return effect.text("Resisted with").strip("-") if effect else ""


def _resisting(situation: Situation, who: Combatant) -> Stat | None:
    spell = situation.value(SpellChoice.spell)
    attribute = _resisted_with(effect_of(situation.rules, spell.name)) if spell else ""
    return stats.figure(who, attribute) if attribute else None


class Subject(Sheltered):
    name = Target.name
    willpower = in_row(Victim.willpower).but(rare=False)
    body, defense, armor = Target.body, Dodging.defense, Target.armor
    counterspelling = Number("Counterspelling", of=TARGET, source=counterspelling)
    wounded = Number("Physical boxes", of=TARGET, source=boxes_on(PHYSICAL), rare=True, help="For healing").optional()
    cover, defense_modifier, unaware = Sheltered.cover, Dodging.defense_modifier, Dodging.unaware
    hardened = Victim.hardened.but(source=_hardened)
    resisting = Number(
        "Resists with",
        of=TARGET,
        source=_resisting,
        rare=True,
        help="The attribute, against a spell that does no damage",
    ).optional()
    ward = Number("Behind a ward", of=TARGET, high=40, rare=True, help="Its Force")


def _spellcasting(situation: Situation, who: Combatant) -> Rolled:
    spell = situation.value(SpellChoice.spell)
    extra = extra_dice(who, "Spellcasting", spell.section if spell else "")
    return Rolled("Spellcasting", "Magic", Magician.magic, extra)


class Cast(SpellChoice, Magician, Seeing):
    own_spell, spell = SpellChoice.own_spell, SpellChoice.spell
    force, magic = Magician.force, Magician.magic
    pool, attribute, rating, expertise = pool_inputs(_spellcasting)
    drain_pool, spend_edge = Magician.drain_pool, Magician.spend_edge
    targets = Group(
        "Targets",
        Subject,
        of=TARGET,
        also=("target",),
        example=[{"name": "Guard", "willpower": 3, "body": 4, "defense": 4, "armor": 6}],
    )
    thing = RowOf("On a thing", "object-resistance", of=ROLL, rare=True, also=("object",))
    threshold = Number("Threshold", of=ROLL, rare=True, help="For a spell that is not resisted").optional()
    drain_base = Number("Toxin DV or overflow", of=ROLL, rare=True, help="For Antidote and Stabilize").optional()
    modifiers = Cover(
        "Cover",
        "ranged-modifiers",
        of=ROLL,
        source=lambda situation, _: those_on(shared_cover(situation)),
        exclusive=[COVER],
        rare=True,
    )
    split = Number("Spells at once", 1, of=ACTOR, low=1, high=10, rare=True, help="Splits the pool, adds Drain")
    edge_after = edge_choice("Edge after the roll", "cast", of=ACTOR)


class Casting(NamedTuple):
    hits: int
    success: bool
    boxes: int
    """Done to the first target, or healed."""
    track: str
    """ "healed" for healing, and empty for a spell that marks no boxes."""
    drops: bool | None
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
        raise Cast.threshold.refuse(f"{spell.name} has none to meet.")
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
            castings = drained(net).map(lambda taken: Casting(hits, *wound, *taken))
            if play.live and (casting := castings.only()):
                _report(play, cast, spell, casting)
            return castings

        return effect.of(hits).then(finish)

    say = f"roll {pool.wording()}; at most {cast.force} hits count" if play.live else ""
    return pool.hits("cast", say, cap=cast.force).then(resolve)


def _report(play: Play, cast: Cast, spell: Spell, casting: Casting) -> None:
    """Once anyone is hurt, if only by Drain, the result has a line for each person and no headline."""
    hits = counted(casting.hits, "hit")
    failed = not casting.hits or (not casting.success and not casting.track)
    play.tell(
        ACTOR,
        f"{spell.name} fails, with {hits}" if failed else f"casts {spell.name} at Force {cast.force}, with {hits}",
    )
    if told := targets_told(play):
        play.headline(f"{told}; {drain_told(casting.drain, casting.drain_track)}")
    elif len(cast.targets) == 1 and casting.hits and casting.track and not casting.success:
        play.tell(TARGET, "resists it")
    elif len(cast.targets) == 1 and not casting.track and play.record.harms_anyone and not play.is_left_open(TARGET):
        play.tell(TARGET, "the spell takes hold" if casting.success else "not affected")


def _drain_value(play: Play, cast: Cast, spell: Spell, net_hits: int) -> int:
    table, value = play.table("drain"), play.tally("Drain")
    if spell.drain.typed:
        value.start("Toxin DV or overflow", stats.needed(cast.drain_base, Cast.drain_base))
    elif spell.drain.by_boxes:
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
    if not cast.targets:
        raise Cast.targets.refuse("healing needs a patient.")
    return stats.needed(cast.targets[0].wounded, Subject.wounded, TARGET)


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
        if spell.kind == "other" and cast.spell and (effect := effect_of(play.rules, spell.name)):
            return self._listed_effect(effect, hits)
        if spell.kind == "other" or not cast.targets:
            play.note("Threshold", cast.threshold or 1)
            return self._sustain(Wound(hits >= adjust_threshold(play, self.pool, cast.threshold or 1), 0, ""))
        if not hits:
            track = self.blow.damage.track
            return Chance.sure(
                wound_of(0, track, cast.targets[0].victim().left(play, TARGET, track))._replace(hit=False)
            )
        resolve = self._direct if spell.kind == "direct" else self._indirect
        return each_target(play, cast.targets, partial(resolve, hits))

    def _listed_effect(self, effect: Row, hits: int) -> Chance[Wound]:
        """A spell of the table of effects. With no one target picked, its caster is its subject."""
        play, cast = self.play, self.cast
        attribute = _resisted_with(effect)
        needs = effect.number("Needs")
        if attribute and cast.targets and hits:
            counting = self._resistance(effect, attribute, hits).map(lambda resisted: hits - resisted)
        else:
            needs = adjust_threshold(play, self.pool, max(needs, cast.threshold or 1))
            play.note("Threshold", needs, row=effect, column="Needs")
            counting = Chance.sure(hits)

        def settle(net: int) -> Chance[Wound]:
            if play.is_left_open(TARGET):
                play.leave_open(TARGET, f"resists {counted(hits, 'hit')} with {attribute}; nothing is marked")
                return Chance.sure(Wound(True, 0, "", None))
            if net >= needs and play.live:
                self._take_hold(effect, net)
            return self._sustain(Wound(net >= needs, 0, ""))

        return counting.then(settle)

    def _resistance(self, effect: Row, attribute: str, hits: int) -> Chance[int]:
        play, target = self.play, self.cast.targets[0]
        if target.machine:
            if self.spell.mana:
                play.refuse("A mana spell cannot touch a thing.")
            thing = list(play.table("object-resistance").named_rows())[-1]
            play.note(f"Object resistance: {thing.label}", thing.number(), row=thing)
            return Chance.sure(thing.number() - 1)  # hits that reach the threshold are enough
        base = target.resisting
        if base is None:
            base = {"Willpower": target.willpower, "Body": target.body}.get(attribute)
        play.note("Resisted with", attribute, row=effect, column="Resisted with")
        section, missing = f"Resistance pool: {target.title(1)}", Subject.resisting.missing(TARGET)
        pool = DicePool(play, section, attribute, base, missing, TARGET, purpose="resistance", inputs=target)
        pool.add("Counterspelling", target.counterspelling)
        pool.add("Ward", target.ward)
        pool.edge = target.victim().target_edge_use(target.soak_edge, TARGET)
        return pool.hits("resist", f"resist {counted(hits, 'hit')} with {pool.wording()}" if play.live else "")

    def _take_hold(self, effect: Row, hits: int) -> None:
        """Say what the spell does, and mark its subject. `hits` are net of any resistance."""
        play, cast = self.play, self.cast
        figures = {"Force": cast.force, "Magic": cast.magic, "hits": hits, "net": hits - (cast.threshold or 1)}
        works_out = effect.read("Works out", lambda text: worked_out(text, figures, round_up=True, commas=True))
        for column, words in (("Effect", ListedTest(effect).outcome("Effect", hits)), ("Works out", works_out)):
            if words.strip("-"):
                play.note(column, words, row=effect, column=column)
                play.explain(words)
        if not cast.targets and _resisted_with(effect) and effect.text("Changes") != "-":
            return  # it is meant for a victim, and none is picked
        subject = TARGET if len(cast.targets) == 1 else ACTOR
        if mark := (spell_mark if self.spell.sustained else lasting_mark)(subject, effect, hits):
            play.effect(mark)

    def _sustain(self, outcome: Wound) -> Chance[Wound]:
        if outcome.hit and self.spell.sustained:
            name = self.spell.name
            about = TARGET if len(self.cast.targets) == 1 and TARGET in self.play.dice.ids else ""
            key = f"{marks.SUSTAINING}:{name.replace('@', ' ')}"
            self.play.effect(Remember(ACTOR, key, self.cast.force, f"sustaining {name}", until="night", about=about))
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
            boxes = play.harm(role, wound.boxes, wound.track) if wound.hit else 0
            return wound_of(boxes, wound.track, target.victim().left(play, role, wound.track))._replace(hit=wound.hit)

        if target.machine:
            if spell.mana and spell.area:
                return Chance.sure(Wound(False, 0, damage.track))
            thing = list(play.table("object-resistance").named_rows())[-1]
            return Chance.sure(land(self._on_thing(thing, hits)))
        field, base = (Subject.willpower, target.willpower) if spell.mana else (Subject.body, target.body)
        section = f"Resistance pool: {name}"
        pool = DicePool(
            play, section, field.label, base, field.missing(role), role, purpose="resistance", inputs=target
        )
        pool.add("Counterspelling", target.counterspelling)
        pool.add("Ward", target.ward)
        target.add_cover(pool, self.cast.modifiers)
        pool.edge = target.victim().target_edge_use(target.soak_edge, role)

        def wound(resisted: int) -> Wound:
            net = hits - resisted
            if play.is_left_open(role):
                taken = f"{damage.value} + net hits as {damage.track.title()}"
                play.leave_open(role, f"resists {counted(hits, 'hit')} and marks their own damage: {taken}")
                return Wound(True, 0, damage.track, None)
            if net <= 0:
                play.explain(f"{name}: {hits} v {resisted}")
                return land(Wound(False, 0, damage.track))
            play.explain(f"{name}: {hits} v {resisted}, Force {damage.value} + {net} net")
            return land(Wound(True, damage.value + net, damage.track))

        say = f"resist {counted(hits, 'hit')} with {pool.wording()}" if play.live else ""
        return pool.hits(numbered("resist", number), say).map(wound)

    def _indirect(self, hits: int, target: Subject, number: int) -> Chance[Wound]:
        play = self.play
        pool = target.defense_pool(play, number)
        if pool:
            pool.add("Ward", target.ward)
            target.add_cover(pool, self.cast.modifiers)
            if self.spell.area:
                pool.add_row(play.table("defense-modifiers").row("Area weapon"))
        blow = self.blow._replace(counterspelling=target.counterspelling)
        net = defend(play, pool).map(lambda defended: max(0, hits - defended))
        return target.soak(play, blow, number).after_any(net)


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
        danger=lambda casting, _: bool(casting.drops),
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
