"""A ranged attack on one target: single shots, autofire, aimed shots and thrown weapons."""

from gmkit.dice import Chance
from gmkit.reference import Row
from gmkit.rules import (
    ACTOR,
    TARGET,
    Bout,
    Calculator,
    Choice,
    Decimal,
    Flag,
    Inputs,
    Number,
    Play,
    RowOf,
    Ruleset,
)
from gmkit.systems.cpr import afflictions, harm, stats, weapons
from gmkit.systems.cpr.checks import (
    Check,
    Opponent,
    Term,
    base_field,
    chosen,
    contest,
    defence,
    defense_field,
    difficulty,
    missing,
    verdict,
)
from gmkit.systems.cpr.dice import Roll
from gmkit.systems.cpr.figures import figure, has, times
from gmkit.systems.cpr.harm import MISS, Blow, Struck, Wound
from gmkit.systems.cpr.human_shield import HOSTAGE, Shielded, shield_fill
from gmkit.systems.cpr.weapons import MELEE, RANGED, RANGED_TAGS, Guided, Single, is_gun
from gmkit.text import slug


class Dodger(Opponent):
    dodge = Flag("Dodges", keep="target", section="Target", help="Needs REF 8+")
    defense = defense_field("Evasion base")
    target_ref = Number("Target's REF", high=30, rare=True, section="Target", help="After armour").optional()
    resist = Number("Base to resist ammunition", high=60, rare=True, section="Target").optional()


class _Weapon(RowOf):
    def parse(self, typed: object, rules: Ruleset) -> Row:
        """The book's tables call a shotgun's single shot "Shotgun (slug)"."""
        return super().parse("Shotgun" if slug(str(typed)) == "shotgun-slug" else typed, rules)


class Shot(Single, Guided, Dodger, Struck, Shielded):
    base = base_field(example=14)
    weapon = _Weapon("Weapon", RANGED, MELEE, example="Heavy pistol", keep="actor", help="A melee weapon is thrown")
    range = Decimal("Range", example=10, keep="pair").optional()
    mode = Choice("Mode", {"single": "Single shot", "autofire": "Autofire"}, "single", keep="actor")
    aim = Single.aim
    sp = Struck.sp
    dodge = Dodger.dodge
    dv = Number("DV", rare=True, keep="once", help="In place of the range table's").optional()

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        row, weapon = weapons.wielded(bout, cls.weapon, is_gun)
        found = weapons.weapon_fill(bout, row, weapon, skill_of(row, chosen(bout, cls.mode) == "autofire"))
        found |= harm.harm_fill(bout, chosen(bout, cls.aim))
        if target := bout.target:
            found["target_ref"] = stats.stat(target, "reflexes")
            struck = cls.bystanders(bout).get(HOSTAGE) if harm.place_of(chosen(bout, cls.aim)) == "body" else None
            found["resist"] = stats.base(bout.rules, struck or target, weapons.resist_skill(chosen(bout, cls.ammo)))
            found |= shield_fill(bout)
            covered = found["human_shield"] or (chosen(bout, cls.cover) is not None and found["cover_hp"] != 0)
            found["dodge"] = stats.can_dodge(bout.rules, target) and not covered and not is_gun(row, "explosive")
        return found


def skill_of(weapon: Row | None, autofire: bool) -> str:
    if autofire:
        return "Autofire"
    if weapon is None:
        return "Attack"
    return weapon.text("Skill") if is_gun(weapon) else "Athletics"


def dodge_check(play: Play, target: Inputs, role: str = TARGET, *, shot_at: bool = True) -> Check:
    """`shot_at` is false in a blast, which is aimed at the ground."""
    dodger = target.as_(Dodger)
    needed = figure(play.rules, "REF needed to dodge shots").number()
    if dodger.target_ref is not None and dodger.target_ref < needed:
        play.refuse(f"Dodging shots takes REF {needed} or more, and the target has {dodger.target_ref}.")
    if barred := afflictions.barring_dodges(dodger.afflicted(play)):
        play.refuse(f"{barred.label}: the target cannot dodge.")
    if harm.blocks(target.as_(Struck)):
        play.refuse("Shields: blocking an attack replaces dodging it.")
    return defence(target, "Evasion", ("evasion", "shot at") if shot_at else ("evasion",), role)


def shoot(play: Play, shot: Shot) -> Chance[Wound]:
    autofire = shot.mode == "autofire"
    mode = play.table("fire-modes").row("Autofire") if autofire else None
    weapon = shot.weapon
    if weapon and weapon.table.id == MELEE and has(weapon, "Damage", "body"):
        raise missing(Shot, "weapon", f"{weapon.label} cannot be thrown. Use cpr.melee.")
    cap = _autofire_cap(play, shot) if autofire else 1
    explosive = is_gun(weapon, "explosive")
    if explosive and (shot.aim or shot.dodge):
        play.refuse("Explosives are aimed at a square, and dodged by leaving the area: use cpr.explosive.")
    weapons.ready(play, shot)
    weapons.fire(play, shot, mode)
    weapons.take_action(play, shot, twice=not autofire and weapon is not None and _rof(weapon) > 1)
    blow = Blow(weapons.damage_dice(play, shot, mode or weapon), shot, aim=shot.aim, explosive=explosive)
    blow = blow._replace(ammo=weapons.load(play, shot))
    play.detail(sp_after=harm.stopping_power(shot))

    terms = weapons.attack_terms(play, shot, lambda: not autofire and weapons.scope_helps(play.rules, shot.range))
    tags: tuple[str, ...] = RANGED_TAGS if explosive else (*RANGED_TAGS, "shot")
    if autofire:
        tags += ("autofire",)
    check = Check("attack", skill_of(weapon, autofire), shot, tags, terms=tuple(terms), title="Attack")
    against = _against(play, check, shot, autofire and is_gun(weapon, "autofire"))
    near = -1 if autofire else weapons.smart_reach(play.rules, blow.ammo)

    def margin(pair: tuple[Roll, int]) -> tuple[int, int | None]:
        """How far the attack won, up to the cap; and the number to beat, if a smart round tries again."""
        attack, dv = pair
        if play.live:
            play.explain(verdict(attack.total, dv, not shot.dodge))
            weapons.check_jam(play, shot, attack)
        short = dv + 1 - attack.total
        return (min(cap, 1 - short), None) if short <= 0 else (0, dv if short - 1 <= near else None)

    def retry(dv: int) -> Chance[int]:
        return weapons.smart_retry(play, shot, dv).map(lambda total: int(total > dv))

    margins = contest(play, check, against).map(margin)
    settled = margins.then(lambda m: Chance.sure(m[0]) if m[1] is None else retry(m[1]))
    return settled.then(lambda by: _hit(play, shot, blow._replace(times=by)) if by else Chance.sure(MISS))


def _rof(weapon: Row) -> int:
    return weapon.number("ROF") if is_gun(weapon) else 1


def _autofire_cap(play: Play, shot: Shot) -> int:
    if shot.aim:
        play.refuse("Autofire cannot be an aimed shot.")
    weapon = shot.weapon
    if weapon is None:
        raise missing(Shot, "weapon", "autofire needs one, for its multiplier.")
    if not is_gun(weapon, "autofire"):
        play.refuse(f"Autofire: the {weapon.label} has no such mode.")
        return 1
    cap = weapon.read("Modes", times)
    play.note("Autofire multiplier, at most", cap, row=weapon, column="Modes")
    return cap


def _against(play: Play, check: Check, shot: Shot, autofire: bool) -> int | Check:
    """The DV, or the dodge that takes its place."""
    weapon, band = shot.weapon, None
    if shot.dv is None and weapon and shot.range is not None:
        name = weapon.text("Range") if is_gun(weapon) else "Thrown"
        band = weapons.range_band(play, f"{name} autofire" if autofire else name, shot.range)
    if shot.dodge:
        if band or shot.dv is not None:
            play.note("The dodge replaces a DV of", band.row.number(band.column) if band else shot.dv or 0)
        return dodge_check(play, shot)
    if band:
        start = Term(f"{band.row.label}, {band.column} m", band.row.number(band.column), *band)
    elif shot.dv is not None:
        start = Term("As given", shot.dv)
    else:
        raise missing(Shot, "range" if weapon else "weapon", "a value is needed, or else the DV (--dv).")
    if shot.defense is not None and shot.target_ref is None:
        play.note("Evasion", "not used: the target does not dodge")
    dv = difficulty(play, check, start)
    play.detail(dv=dv)
    return dv


def _hit(play: Play, shot: Shot, blow: Blow) -> Chance[Wound]:
    blow = harm.attack_damage(play, blow)
    return shot.intercept(play, blow) if shot.shields(blow) else weapons.land(play, blow)


CALCULATORS = [
    Calculator(
        "cpr.ranged",
        "Ranged attack",
        Shot,
        shoot,
        about="A shot, autofire or a thrown weapon, against the range DV or a dodge, and on through armour.",
        subject="Ranged combat",
        aliases=["shoot", "autofire", "aimed shot", "dodge"],
        steps=["attack", "defense", "smart", "resist", *harm.HARM_STEPS],
        headline=harm.headline,
        chart="hp_lost",
        danger=harm.drops,
        summary=harm.SUMMARY,
        roles={ACTOR: "Attacker", TARGET: "Target"},
    )
]
