"""From a fighter's technique and style to their move: dice, target number, reach, speed and damage."""

from collections.abc import Callable

from gmkit.rules import Play, hook
from gmkit.systems.sr2.damage import Ladder
from gmkit.systems.sr2.house.naughton.techniques.arts import STYLES, Style, Technique, read_harming, read_technique
from gmkit.systems.sr2.house.naughton.techniques.martial_artist import MartialArtist, Sparring, Stance, stance_of
from gmkit.systems.sr2.melee.inputs import Fighter
from gmkit.systems.sr2.melee.moves import Move, Term
from gmkit.systems.sr2.melee.sides import Side
from gmkit.text import signed, slug


def known_styles(side: Side) -> tuple[Style, ...]:
    """Best first. A style that is named without a rating has that of the skill."""
    artist = side.read(MartialArtist)
    styles = [Style(row, value) for row, value in artist.ratings or () if row.table.id == STYLES]
    if artist.style and all(style.row.place != artist.style.place for style in styles):
        styles.append(Style(artist.style, general_skill(side)))
    return tuple(sorted(styles, key=lambda style: -style.rating))


def general_skill(side: Side) -> int:
    return side.read(MartialArtist).unarmed_skill or side.read(Fighter).dice or 0


def choose(inner: Callable[..., Move], play: Play, side: Side) -> Move:
    """Take up the technique, with the dice that it rolls."""
    artist = side.read(MartialArtist)
    technique = read_technique(artist.technique) if artist.technique else None
    if technique and technique.does("stands up"):
        side, technique = side.but(kippup=True), None
    move = inner(play, side)
    if technique and (not move.rolls or "gun" in move.tags):
        play.note(f"{side.title}'s {technique.row.label} is not used", "a shot instead" if move.rolls else "no counter")
        technique = None
    styles = known_styles(side)
    style = _style_in_use(play, move, technique, styles)
    if technique is None:
        return move.keeping(Stance(None, style, styles))
    _check(play, move, technique, styles)
    row = technique.row
    named = move._replace(name=row.label, base=Term.of(play, row, "TN"), speed=row.number("Speed"))
    if technique.does("no reach penalty"):
        named = named.tagged("no-reach-penalty")
    if move.weapon and (armed := with_weapon(play, named, technique)):
        return armed.keeping(Stance(technique, None, styles))
    if move.weapon:
        play.note(f"{side.title}'s {row.label} is made without the {move.weapon.label.lower()}")
    bare = named._replace(weapon=None, reach=row.number("Reach"), tags=named.tags - move.tags | {"unarmed"})
    return _with_dice(play, bare, technique, style).keeping(Stance(technique, style, styles))


@hook
def with_weapon(play: Play, move: Move, technique: Technique) -> Move | None:
    """Return the move for a technique made with the weapon in hand, or None to make it bare-handed.

    `move` has the technique's target number and speed already. It is asked only under naughton.techniques.
    """
    return None


def _style_in_use(play: Play, move: Move, technique: Technique | None, styles: tuple[Style, ...]) -> Style | None:
    picked = move.side.read(MartialArtist).style
    named = next((style for style in styles if picked and style.row.place == picked.place), None)
    if technique is None:
        return named or (styles[0] if styles else None)
    if named and named.teaches(technique):
        return _allowed(play, move, named)
    if named:
        play.note(f"{named.row.label} does not teach {technique.row.label}")
    teaching = [style for style in styles if style.teaches(technique)]
    usable = [style for style in teaching if not (move.side.attacks and style.has("defense only"))]
    if teaching and not usable and technique.does("exclusive"):
        return _allowed(play, move, teaching[0])
    return usable[0] if usable else None


def _allowed(play: Play, move: Move, style: Style) -> Style:
    if move.side.attacks and style.has("defense only"):
        play.refuse(f"{style.row.label} is a defense-only style: it counterattacks, but does not attack.")
    return style


def _check(play: Play, move: Move, technique: Technique, styles: tuple[Style, ...]) -> None:
    artist, foe, name = move.side.read(MartialArtist), move.side.foe.read(MartialArtist), technique.row.label
    held = artist.held if not foe.let_go or artist.held == "other" else ""
    holding = foe.held if not artist.let_go else ""
    if technique.does("exclusive") and not any(style.teaches(technique) for style in styles):
        teaching = [row.label for row in play.table(STYLES).named_rows() if Style(row, 0).teaches(technique)]
        play.refuse(f"{name} is an exclusive technique: it needs {' or '.join(teaching) or 'a style that lists it'}.")
    if technique.does("counter only") and move.side.attacks:
        play.refuse(f"{name} is only for counterattacks.")
    if technique.does("jump") and held:
        play.refuse(f"{name} is a jump, which nobody in a hold can make.")
    if technique.does("escapes") and held not in ("grapple", "lock"):
        play.refuse(f"{name} is for someone whom this opponent holds.")
    if technique.does("escapes a lock") and held != "lock":
        play.refuse(f"{name} is for someone whom this opponent holds in a lock; a grapple will not do.")
    if technique.does("follows Grapple") and holding != "grapple":
        play.refuse(f"{name} needs the opponent in a grapple.")
    if technique.made_with == "hand" and holding == "grapple":
        play.refuse(f"{name} is a hand attack, which needs the grapple to be let go first.")


def _with_dice(play: Play, move: Move, technique: Technique, style: Style | None) -> Move:
    artist, names = move.side.read(MartialArtist), (slug(technique.basis), slug(technique.row.name))
    special = [
        (value, row.label) for row, value in artist.ratings or () if row.table.id != STYLES and slug(row.name) in names
    ]
    if special:
        skill = Term(play, f"Specialisation in {max(special)[1]}", max(special)[0])
    elif style and style.rating:
        skill = Term(play, style.row.label, style.rating)
    elif artist.unarmed_skill:
        skill = Term(play, "Unarmed Combat", artist.unarmed_skill)
    else:
        return move
    side = move.side.but(defaulting="") if move.fighter.defaulting else move.side
    return move._replace(skill=skill, side=side).tagged(*(("specialised",) if special else ()))


def empower(inner: Callable[..., Move], play: Play, side: Side) -> Move:
    """Once the skill rolled is settled: the technique's damage, the style's bonus and the state of the limb."""
    move = inner(play, side)
    technique, style, _ = stance_of(move)
    if technique and not move.weapon:
        move = _with_damage(play, move, technique)
    if technique and style:
        move = _with_bonus(play, move, technique, style)
    if side.read(MartialArtist).physical and "physical-by-style" not in move.tags and move.rolls:
        play.refuse(f"Only a style's bonus, such as Coppo's, makes the {side.title.lower()}'s {move.name} Physical.")
    if technique and technique.does("throws") and side.inputs.as_(Sparring).size_counts:
        move = move.plus(Term(play, "Throwing someone bigger", max(0, _size(side.foe) - _size(side))))
    if not move.rolls:
        return move
    return _with_limb(play, move, technique.made_with if technique else "arm")


def _size(side: Side) -> int:
    body = side.read(Fighter).body
    if body is None:
        raise side.missing("body", "Body, since size hinders a throw")
    return body - side.read(MartialArtist).dermal


def _in_lock(move: Move) -> bool:
    """Whether this move's opponent is in its owner's lock."""
    return move.side.foe.read(MartialArtist).held == "lock" and not move.side.read(MartialArtist).let_go


def _with_damage(play: Play, move: Move, technique: Technique) -> Move:
    again = technique.effects.get("again (Skill+3)M Stun") if _in_lock(move) else None
    damage, by_skill = read_harming(again) if again else technique.row.read("Damage", read_harming)
    label = technique.row.label + (" again" if again else "")
    if damage and by_skill:
        if not move.skill.value and not move.fighter.damage:
            raise move.side.missing("dice", f"skill, for the Power of {label}")
        label += f", {damage.code.replace('Str', 'Skill')}"
        damage = damage.at_strength(move.skill.value)
    return move.based_on(play, label, damage, technique.row)


def _with_bonus(play: Play, move: Move, technique: Technique, style: Style) -> Move:
    name, row = style.row.label, style.row
    for kind in ("-1 TN", *(("-2 TN on a locked foe",) if _in_lock(move) else ())):
        if figure := style.bonus(kind, technique):
            move = move.plus(Term(play, f"{name} bonus", figure, row, "Bonus"))
    move = move._replace(speed=move.speed + (style.bonus("+1 speed", technique) or 0))
    price = style.bonus("Physical at +2, skill as Power", technique)
    if move.damage and price is not None and move.side.read(MartialArtist).physical:
        damage, strength = move.damage._replace(stun=False), move.fighter.strength or 0
        if damage.adds_strength and move.skill.value > strength:
            damage = damage.at_strength(move.skill.value)
        move = move.doing(play, f"{name}: Physical", damage, row, "Bonus").tagged("physical-by-style")
        move = move.plus(Term(play, f"{name}: Physical damage", price, row, "Bonus"))
    if move.damage and (power := style.bonus("+1 Power", technique)):
        damage = move.damage._replace(power=move.damage.power + power)
        move = move.doing(play, f"{name} {signed(power)} Power", damage, row, "Bonus")
    return move


def _with_limb(play: Play, move: Move, made_with: str) -> Move:
    artist = move.side.read(MartialArtist)
    numb = artist.numb or {}
    locked = artist.locked_limb if artist.held and not move.side.foe.read(MartialArtist).let_go else ""
    if not (numb or locked) or (made_with == "body" and not artist.limb_used):
        return move
    ladder, kind = Ladder(play.rules), "leg" if made_with == "leg" else "arm"
    limbs = [artist.limb_used] if artist.limb_used else [f"right {kind}", f"left {kind}"]
    limb = next((each for each in limbs if each != locked and numb.get(each, 0) < ladder.track), None)
    if limb is None:
        limb = limbs[0]
        play.refuse(f"The {move.side.title.lower()}'s {limb} is {'locked' if limb == locked else 'paralysed'}.")
    return move.plus(Term(play, f"Numb {limb}", ladder.modifier(numb.get(limb, 0))))
