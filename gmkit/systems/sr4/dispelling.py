"""Dispelling a sustained spell (SR4 p. 176)."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import ACTOR, SCENE, TARGET, Calculator, Combatant, Mean, Number, Play, RowOf, Share, Situation
from gmkit.systems.sr4.damage import tell_if_anyone_is_hurt
from gmkit.systems.sr4.drain import Drain, Magician, adjust_drain, drain_told
from gmkit.systems.sr4.roller import Rolled, pool_inputs
from gmkit.systems.sr4.rolling import DicePool, edge_choice, with_edge
from gmkit.systems.sr4.spells import read_drain
from gmkit.systems.sr4.sustaining import effect_of, spell_mark, spells_on, sustainers
from gmkit.text import counted


def _picked(situation: Situation) -> str:
    spell = situation.value(Dispel.spell)
    return str(spell.label) if spell else ""


def _force(situation: Situation, who: Combatant) -> int | None:
    return next((caster.number(key) for caster, key in sustainers(situation.fight, who, _picked(situation))), None)


def _casters_magic(situation: Situation, who: Combatant) -> int | None:
    casters = sustainers(situation.fight, who, _picked(situation))
    return next((caster.stats.get("magic") for caster, _ in casters), None)


class Dispel(Magician):
    spell = RowOf(
        "Spell on them", "spells", of=TARGET, source=lambda _, who: next(iter(spells_on(who)), None), example="Armor"
    ).needed()
    force = Number("Spell's Force", of=TARGET, source=_force, low=1, high=40, example=4).needed()
    spell_hits = Number(
        "Spell's hits",
        of=TARGET,
        source=lambda situation, who: spells_on(who).get(_picked(situation)),
        low=1,
        high=40,
        example=3,
    ).needed()
    casters_magic = Number("Caster's Magic", of=TARGET, source=_casters_magic, low=1, high=30, example=4).needed()
    magic = Magician.magic
    pool, attribute, rating, expertise = pool_inputs(Rolled("Counterspelling", "Magic", Magician.magic))
    edge_after = edge_choice("Edge after the roll", "dispel", of=ACTOR)


class Dispelled(NamedTuple):
    hits_left: int
    drain: int
    drain_track: str

    def __str__(self) -> str:
        return f"{_told(self.hits_left).capitalize()}; {drain_told(self.drain, self.drain_track)}"


def _told(hits_left: int) -> str:
    return f"the spell keeps {counted(hits_left, 'hit')}" if hits_left else "the spell is dispelled"


def dispel(play: Play, test: Dispel) -> Chance[Dispelled]:
    spell = test.spell
    assert spell, "it is a needed input"
    code, effect = spell.read("Drain", read_drain), effect_of(play.rules, spell.name)
    if not spell.text("Duration").startswith("Sustained"):
        play.refuse(f"{spell.label} is not a sustained spell.")
    hits = test.magic_pool(play, "Dispelling pool", "Counterspelling", own_force=False).hits("dispel")
    theirs = DicePool(play, "Spell's pool", "Force", test.force, by=SCENE, purpose="resistance")
    theirs.add("Caster's Magic", test.casters_magic)
    cancels = play.table("dispelling").row("Hits cancelled by each net hit")
    play.note(cancels.label, cancels.number(), row=cancels)

    def cut(mine: int, resisted: int) -> int:
        left = test.spell_hits - max(0, mine - resisted) * cancels.number()
        return left if left >= (effect.number("Needs") if effect else 1) else 0

    hits_left = hits.both(theirs.hits("spell"), cut)
    value = play.tally("Drain")
    value.start("Half the Force", test.force // 2)
    value.add(spell.label, code.plus, spell, "Drain")
    adjust_drain(play, test, value, 0)
    total = value.total(least=play.table("drain").row("Least, for a spell").number())
    drain = Drain(play, test)

    def settle(left: int) -> Chance[Dispelled]:
        if effect and left < test.spell_hits:
            play.effect(spell_mark(TARGET, effect, left), certain=True)
        drained = drain.of(total)
        tell_if_anyone_is_hurt(play, _told(left))
        return drained.map(lambda taken: Dispelled(left, *taken))

    return hits_left.then(settle)


CALCULATORS = [
    Calculator(
        "sr4.dispel",
        "Dispel a spell",
        Dispel,
        dispel,
        about="Cancel the hits of a sustained spell, and take its Drain. Pick whomever the spell is on.",
        subject="Magic",
        aliases=["dispelling"],
        steps=[*with_edge("dispel", "drain"), "spell"],
        headline=str,
        chart="hits_left",
        summary=[
            Share("ends the spell", lambda dispelled, _: not dispelled.hits_left),
            Mean("Drain on average", lambda dispelled, _: dispelled.drain),
        ],
        roles={ACTOR: "Magician", TARGET: "Spell's subject"},
    )
]
