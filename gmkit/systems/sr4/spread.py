"""One spread of shot against several targets."""

from gmkit.dice import Chance
from gmkit.rules import (
    ACTOR,
    TARGET,
    WEAPON,
    Calculator,
    Flag,
    Group,
    Play,
    RowOf,
    Rules,
    Weapon,
)
from gmkit.systems.sr4 import marks
from gmkit.systems.sr4.armory import Armory
from gmkit.systems.sr4.damage import SUMMARY, Wound, drops
from gmkit.systems.sr4.defense import defend
from gmkit.systems.sr4.rolling import with_edge
from gmkit.systems.sr4.shooting import RANGE_TO_SEVERAL, Shooting, ShotModifiers, attack_pool, spread_modifiers
from gmkit.systems.sr4.targets import Sheltered, each_target, targets_told
from gmkit.systems.sr4.weapons import RANGED, RangedWeapon, range_class, weapon_row
from gmkit.text import counted


class InSpread(Sheltered):
    name, defense, body, armor = Sheltered.name, Sheltered.defense, Sheltered.body, Sheltered.armor
    prone = Flag("Prone", of=TARGET, source=lambda _, who: marks.PRONE in who.marks or None, rare=True)


def _is_shotgun(rules: Rules, weapon: Weapon) -> bool:
    kind = range_class(rules, weapon_row(rules, weapon.name, RANGED))
    return (weapon.figures.get("range_class") or (kind.name if kind else "")).startswith("Shotgun")


_SHOTGUNS = Armory(RANGED, RangedWeapon("Weapon", of=ACTOR, kept_as="shotgun", example="Remington 990"), _is_shotgun)


class Spread(Shooting):
    carried, weapon = _SHOTGUNS.carried, _SHOTGUNS.picked
    choke = RowOf(
        "Choke", "shotgun-choke", of=WEAPON, example="Medium", help="Left out, the narrowest that takes in all of them"
    )
    range, mode, pool = RANGE_TO_SEVERAL, Shooting.mode, Shooting.pool
    modifiers, spend_edge = ShotModifiers(source=spread_modifiers, example="Smartlink"), Shooting.spend_edge
    ammo = RowOf("Ammunition", "ammunition", of=WEAPON, rare=True)
    targets = Group(
        "Targets",
        InSpread,
        of=TARGET,
        example=[
            {"name": "Guard", "defense": 4, "body": 4, "armor": 6},
            {"name": "Ganger", "defense": 3, "body": 5, "armor": 2},
        ],
    )


def spray(play: Play, shot: Spread) -> Chance[Wound]:
    count = len(shot.targets)
    if not count:
        raise Spread.targets.refuse("name who is in the spread.")
    chokes = sorted(play.table("shotgun-choke").named_rows(), key=lambda row: row.number("Targets"))
    choke = shot.choke or next((row for row in chokes if row.number("Targets") >= count), chokes[-1])
    if count > choke.number("Targets"):
        play.refuse(f"A {choke.label.lower()} spread takes in {counted(choke.number('Targets'), 'target')} at most.")
    spread = shot.but(choke=choke)
    blow, burst = spread.volley(play)
    attack = attack_pool(play, spread, burst).hits("attack")
    spread.fire(play, burst, count)

    def resolve(target: InSpread, number: int) -> Chance[Wound]:
        pool = target.defense_pool(play, number)
        if pool:
            if target.prone and not spread.is_far(play):
                pool.add_row(play.table("defense-modifiers").row("Prone"))
            target.add_cover(pool, spread.modifiers)
            spread.hinder(play, pool, burst)
        net = attack.both(defend(play, pool), lambda mine, theirs: max(0, mine - theirs))
        return target.soak(play, blow, number).after_any(net)

    wounds = each_target(play, shot.targets, resolve)
    play.headline(targets_told(play))
    return wounds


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
