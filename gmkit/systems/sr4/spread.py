"""One spread of shot against several targets."""

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.rules import ACTOR, TARGET, Bout, Calculator, Flag, Group, Play, RowOf
from gmkit.systems.sr4 import marks
from gmkit.systems.sr4.damage import SUMMARY, Wound, drops
from gmkit.systems.sr4.defense import defend
from gmkit.systems.sr4.rolling import with_edge
from gmkit.systems.sr4.shooting import Shooting, attack_pool, shooting
from gmkit.systems.sr4.targets import Sheltered, each_target, sheltered, target_row
from gmkit.systems.sr4.weapons import RANGED, RangedWeapon, range_class, use_of, weapon_row
from gmkit.text import counted


class InSpread(Sheltered):
    name, defense, body, armor = Sheltered.name, Sheltered.defense, Sheltered.body, Sheltered.armor
    prone = Flag("Prone", rare=True)


class Spread(Shooting):
    weapon = RangedWeapon("Weapon", example="Remington 990")
    choke = RowOf("Choke", "shotgun-choke", example="Medium", help="Left out, the narrowest that takes in all of them")
    range, mode, pool = Shooting.range, Shooting.mode, Shooting.pool
    modifiers, spend_edge = Shooting.modifiers, Shooting.spend_edge
    targets = Group(
        "Targets, with Impact armor",
        InSpread,
        example=[
            {"name": "Guard", "defense": 4, "body": 4, "armor": 6},
            {"name": "Ganger", "defense": 3, "body": 5, "armor": 2},
        ],
    )

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        rows = [
            target_row(bout, who, impact=True) | sheltered(bout, who) | {"prone": marks.PRONE in who.marks or None}
            for who in bout.targets
        ]
        shotgun = {} if {"weapon", "carried"} & set(bout.chosen) else _shotgun(bout)
        filled = shooting(bout._replace(chosen={**shotgun, **bout.chosen}), cls)
        return filled | {"targets": rows, "choke": None, "ammo": None}


def _shotgun(bout: Bout) -> dict[str, object]:
    """The first that the actor carries."""
    for weapon in bout.actor.weapons if bout.actor else ():
        kind = range_class(bout.rules, weapon_row(bout.rules, weapon.name, RANGED))
        name = weapon.figures.get("range_class") or (kind.name if kind else "")
        if name.startswith("Shotgun") and use_of(bout.rules, weapon) == RANGED:
            return {"carried": weapon.name}
    return {}


def spray(play: Play, shot: Spread) -> Chance[Wound]:
    count = len(shot.targets)
    if not count:
        raise InputError("Targets (--targets): name who is in the spread.", "targets")
    chokes = sorted(play.table("shotgun-choke").named_rows(), key=lambda row: row.number("Targets"))
    choke = shot.choke or next((row for row in chokes if row.number("Targets") >= count), chokes[-1])
    if count > choke.number("Targets"):
        play.refuse(f"A {choke.label.lower()} spread takes in {counted(choke.number('Targets'), 'target')} at most.")
    spread = shot.but(choke=choke)
    blow, burst = spread.volley(play)
    attack = attack_pool(play, spread, burst).hits("attack")
    spread.fire(play, burst)

    def resolve(target: InSpread, number: int) -> Chance[Wound]:
        pool = target.defense_pool(play, number)
        if pool:
            if target.prone and not spread.is_far(play):
                pool.add_row(play.table("defense-modifiers").row("Prone"))
            target.add_cover(pool, spread.modifiers)
            spread.hinder(play, pool, burst)
        net = attack.both(defend(play, pool, number), lambda mine, theirs: max(0, mine - theirs))
        return net.then(target.soak(play, blow, number).after)

    return each_target(play, shot.targets, resolve)


CALCULATORS = [
    Calculator(
        "sr4.spread",
        "Shotgun spread",
        Spread,
        spray,
        about="One attack roll against each of those who stand together. The odds are for the first target.",
        subject="Ranged combat",
        aliases=["choke", "buckshot"],
        steps=[*with_edge("attack", "soak"), "defense", "shock"],
        headline=str,
        chart="boxes",
        danger=drops,
        summary=SUMMARY,
        roles={ACTOR: "Attacker", TARGET: "Targets"},
        targets="targets",
    )
]
