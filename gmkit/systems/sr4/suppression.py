"""Suppressive fire."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.rules import ACTOR, TARGET, Bout, Calculator, Decimal, Flag, Forget, Group, Number, Play, Remember, Spend
from gmkit.systems.sr4 import marks, stats
from gmkit.systems.sr4.damage import SUMMARY, Blow, Victim, Wound, numbered
from gmkit.systems.sr4.defense import COVER, cover_of
from gmkit.systems.sr4.gunfire import Gun
from gmkit.systems.sr4.roller import Roller, Seeing, pool_input
from gmkit.systems.sr4.rolling import edge_choice, with_edge
from gmkit.systems.sr4.shooting import ShotModifiers, shooter
from gmkit.systems.sr4.skills import ranged_skill
from gmkit.systems.sr4.targets import Dodging, Target, dodging, each_target, target_row
from gmkit.systems.sr4.weapons import RangedWeapon
from gmkit.text import counted


class Exposed(Dodging):
    name = Target.name
    defense = Number("Reaction + Edge", help="With Dodge on full defense").optional()
    body, armor, impact = Target.body, Target.armor, Victim.impact
    safe = Flag("Prone or covered")


class Suppression(Gun, Roller, Seeing):
    weapon = RangedWeapon("Weapon", example="AK-97")
    pool = pool_input(example=9)
    modifiers = ShotModifiers(*COVER, "Blind fire", "Aiming", "Extra target this phase")
    targets = Group("Exposed", Exposed, example=[{"name": "Ganger", "defense": 4, "body": 5, "armor": 2}])
    threshold = Number("Zone's hits", rare=True, help="For someone who enters a zone already under fire").optional()
    width = Decimal("Zone's width", rare=True)
    edge_after = edge_choice("Edge after the roll", "attack")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        rows = []
        for who in bout.targets:
            row = target_row(bout, who, impact=False) | dodging(bout, who)
            reaction = row["defense"] if isinstance(row["defense"], int) else None
            row["defense"] = stats.total(reaction, 0 if who.kind == stats.DRONE else stats.edge_rating(who))
            safe = marks.PRONE in who.marks or bool(cover_of(who))
            rows.append(row | {"impact": who.stats.get("impact"), "safe": safe or None})
        zone = bout.actor.mark(marks.SUPPRESSING) if bout.actor else None
        return shooter(bout, cls) | {"targets": rows, "threshold": zone.value if zone else None}


class Sweep(NamedTuple):
    threshold: int
    hit: bool
    boxes: int
    track: str
    drops: bool

    def __str__(self) -> str:
        caught = f". {Wound(self.hit, self.boxes, self.track, self.drops)}" if self.hit else ""
        return f"Suppressed with {counted(self.threshold, 'hit')}{caught}"


def suppress(play: Play, fire: Suppression) -> Chance[Sweep]:
    blow = fire.blow(play)

    def sweep(hits: int) -> Chance[Sweep]:
        play.note("The exposed need", counted(hits, "hit"))
        play.effect(Remember(ACTOR, marks.SUPPRESSING, hits, f"suppressing ({hits})", until="action"))
        wounds = Chance.sure(Wound(False, 0, blow.damage.track))
        if fire.targets:
            wounds = each_target(play, fire.targets, lambda target, number: _caught(play, target, number, hits, blow))
        return wounds.map(lambda wound: Sweep(hits, *wound))

    return (_open_fire(play, fire) if fire.threshold is None else Chance.sure(fire.threshold)).then(sweep)


def _open_fire(play: Play, fire: Suppression) -> Chance[int]:
    table = play.table("suppressive-fire")
    rounds, widest = table.row("Rounds"), table.row("Widest zone")
    play.note("Rounds, with no recoil", rounds.number(), row=rounds)
    if not fire.fires(play.table("fire-modes").row("Full burst (FA)")):
        play.refuse("Suppressive fire needs a weapon with the FA mode.")
    if fire.loaded is not None and fire.loaded < rounds.number():
        play.refuse(f"Suppressive fire takes {rounds.number()} rounds, and {fire.loaded} are loaded.")
    if fire.width > widest.number():
        play.refuse(f"A suppressed zone is at most {widest.text()} wide.")
    pool = fire.dice_pool(play, "Attack pool", ranged_skill(play.rules, fire.weapon_class(play)), purpose="attack")
    pool.add_all(fire.modifiers)
    fire.add_visibility(pool)
    fire.keep_loaded(play, rounds.number())
    play.effect(Spend(ACTOR, "actions", 2), Forget(ACTOR, marks.AIM))
    return pool.hits("attack")


def _caught(play: Play, target: Exposed, number: int, threshold: int, blow: Blow) -> Chance[Wound]:
    missed = Chance.sure(Wound(False, 0, blow.damage.track))
    if target.safe or not threshold:
        return missed
    pool = target.defense_pool(play, number, "Reaction + Edge")
    if pool is None:
        return target.soak(play, blow, number).of()
    hits = pool.hits(numbered("defense", number), f"roll {pool.wording()} for {counted(threshold, 'hit')}")
    caught = hits.map(lambda hits: hits < threshold)
    return caught.then(lambda hit: target.soak(play, blow, number).of() if hit else missed)


CALCULATORS = [
    Calculator(
        "sr4.suppress",
        "Suppressive fire",
        Suppression,
        suppress,
        about="Sweep a zone: whoever is exposed matches the shooter's hits or takes the base DV.",
        subject="Ranged combat",
        aliases=["suppression", "covering fire"],
        steps=[*with_edge("attack", "soak"), "defense", "shock"],
        headline=str,
        chart="boxes",
        danger=lambda sweep, _: sweep.drops,
        summary=SUMMARY,
        roles={ACTOR: "Shooter", TARGET: "Exposed"},
        targets="targets",
    )
]
