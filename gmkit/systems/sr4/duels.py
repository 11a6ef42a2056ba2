"""Astral and Matrix combat, which follow the same sequence with other pools."""

from functools import cache

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.rules import ACTOR, TARGET, Bout, Calculator, Choice, Code, Harm, Number, Play, RowOf, Spend
from gmkit.systems.sr4 import marks, stats
from gmkit.systems.sr4.codes import MATRIX, PHYSICAL, STUN, Damage, half, read_damage
from gmkit.systems.sr4.damage import SUMMARY, Blow, Victim, Wound, adjust_damage, drops
from gmkit.systems.sr4.defense import DEFENDED, Defender, cannot_defend, defend
from gmkit.systems.sr4.opposed import opponent
from gmkit.systems.sr4.roller import Roller, chosen, roller
from gmkit.systems.sr4.rolling import DicePool, edge_choice, net_hits, with_edge


class Duel(Roller):
    pool = Number("Attack pool", example=8).optional()
    defense = Number("Defense pool", section="Target", example=6).optional()
    resist = Number("Resists with", section="Target", example=4, help="Willpower, or System").optional()
    armor = Number("Armor", section="Target", help="Mystic armor, the Armor program or a Biofeedback Filter")
    full_defense, unaware = Defender.full_defense, Defender.unaware
    dodge_skill = Number("Full defense adds", section="Target", rare=True, help="Dodge, or Hacking").optional()
    defended = Number("Earlier defenses", section="Target", rare=True)
    boxes_left = Number("Boxes left", section="Target", rare=True).optional()
    target_wounds, target_general = Defender.target_wounds, Defender.target_general
    defense_edge, soak_edge = Defender.defense_edge, Victim.soak_edge
    target_edge, target_edge_left = Victim.target_edge, Victim.target_edge_left
    edge_after = edge_choice("Edge after the roll", "attack")


def _duelist(bout: Bout, skill: str, track: str) -> dict[str, object]:
    who = bout.target
    if who is None:
        return {}
    unaware = cannot_defend(bout, who)
    return {name: value for name, value in opponent(bout, "").items() if name != "opposing"} | {
        "unaware": unaware or None,
        "full_defense": (marks.FULL_DEFENSE in who.marks and not unaware) or None,
        "dodge_skill": stats.rating(who, skill),
        "defended": who.number(marks.DEFENDED) or None,
        "boxes_left": stats.boxes_left(bout.rules, who, track),
    }


def _fight(play: Play, duel: Duel, kind: str, skill: str, value: int, track: str, resist: str) -> Chance[Wound]:
    pools, target = play.table("combat-pools").row(kind), duel.as_(Defender)
    damage = adjust_damage(play, duel, Blow(Damage(value, track))).damage
    value, track = damage.value, damage.track
    attack = duel.dice_pool(play, "Attack pool", skill, pools.text("Attack"), purpose="attack").hits("attack")
    guard = target.defense_pool(play, pools.text("Defense"), adds=pools.text("Full defense"))
    if guard and duel.defended:
        earlier = play.table("defense-modifiers").row(DEFENDED)
        guard.add(earlier.label, earlier.number() * duel.defended, earlier)
    play.effect(Spend(ACTOR, "actions", 2))
    left = stats.monitor(play.rules, track.title(), duel.resist) if duel.boxes_left is None else duel.boxes_left

    @cache
    def soaked(say: str) -> Chance[int]:
        attribute, _, armor = resist.partition(" + ")
        pool = DicePool(play, "Soak pool", attribute, duel.resist, "resist", TARGET, purpose="resistance", inputs=duel)
        pool.add(armor or "Armor", duel.armor)
        pool.edge = target.target_edge_use(duel.soak_edge)
        return pool.hits("soak", say)

    def land(net: int) -> Chance[Wound]:
        if not net:
            return Chance.sure(Wound(False, 0, track))
        marked = STUN if kind == "Astral" and value + net <= duel.armor else track
        play.explain(f"DV {value} + {net} net = {value + net} {marked.title()}")

        def wound(hits: int) -> Wound:
            boxes = max(0, value + net - hits)
            play.effect(*([Harm(TARGET, boxes, marked)] if boxes else []))
            return Wound(True, boxes, marked, boxes >= max(1, left))

        return soaked(f"resist {value + net} {marked.title()} with {resist}" if play.live else "").map(wound)

    return net_hits(play, attack, defend(play, guard)).then(land)


class Astral(Duel):
    pool = Duel.pool
    charisma = Number("Charisma", high=50, example=4, help="A spirit's Force").optional()
    track = Choice("Damage", [PHYSICAL, STUN], help="Left out, Physical")
    damage = Code("Weapon focus", read_damage, rare=True, help="Its damage code, in place of Charisma/2")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        filled = roller(bout, "Astral Combat") | _duelist(bout, "Dodge", chosen(bout, cls.track) or PHYSICAL)
        filled["track"] = None
        if bout.actor:
            filled["charisma"] = stats.stat(bout.actor, "charisma")
        if who := bout.target:
            filled["defense"] = stats.total(stats.stat(who, "intuition"), stats.rating(who, "Astral Combat"))
            filled |= {"resist": stats.stat(who, "willpower"), "armor": who.stats.get("mystic")}
        return filled


def astral(play: Play, attack: Astral) -> Chance[Wound]:
    focus = attack.damage
    if focus and focus.stat:
        raise InputError("Weapon focus (--damage): give its code worked out, such as 5P.", "damage")
    value = focus.value if focus else half(stats.needed(attack.charisma, "Charisma", "charisma"))
    play.note("Base DV: " + ("weapon focus" if focus else f"Charisma {attack.charisma} / 2"), value)
    pools = play.table("combat-pools").row("Astral")
    resist = f"{pools.text('Resist')} + {pools.text('Armor')} armor"
    track = attack.track or (focus.track if focus else PHYSICAL)
    return _fight(play, attack, "Astral", "Astral Combat", value, track, resist)


def _read_track(text: str) -> str:
    if text.lower() not in (MATRIX, STUN, PHYSICAL):
        raise InputError(f"'{text}' is not Matrix, Stun or Physical.")
    return text.lower()


class Cybercombat(Duel):
    program = RowOf("Program", "attack-programs", example="Attack", help="Left out, Attack")
    program_rating = Number("Program rating", low=1, high=30, example=4).needed()
    pool = Number("Attack pool", example=8, help="Program + Cybercombat").optional()

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        program = chosen(bout, cls.program) or bout.rules.table("attack-programs").row("Attack")
        track = program.read("Damage", _read_track)
        filled = {"program": program.label} | _duelist(bout, "Hacking", track)
        if actor := bout.actor:
            rating = chosen(bout, cls.program_rating) or actor.stats.get("attack")
            filled |= roller(bout._replace(chosen={**bout.chosen, "attribute": rating}), "Cybercombat", "attack")
            filled |= {"program_rating": rating, "attribute": rating}
        if who := bout.target:
            filled["defense"] = stats.summed(who, "Response + Firewall")
            filled["resist"] = stats.stat(who, "system" if track == MATRIX else "willpower")
            filled["armor"] = who.stats.get("matrix_armor" if track == MATRIX else "biofeedback")
        return filled


def cybercombat(play: Play, attack: Cybercombat) -> Chance[Wound]:
    program = attack.program or play.table("attack-programs").row("Attack")
    track = program.read("Damage", _read_track)
    play.note(f"Base DV: {program.label}, {track.title()}", attack.program_rating, row=program)
    if attack.attribute is None and attack.rating is not None:
        attack = attack.but(attribute=attack.program_rating)
    return _fight(play, attack, "Matrix", "Cybercombat", attack.program_rating, track, program.text("Resist"))


CALCULATORS = [
    Calculator(
        "sr4.astral",
        "Astral combat",
        Astral,
        astral,
        about="An attack between astral forms. A spirit uses its Force for each attribute and skill.",
        subject="Magic",
        aliases=["astral attack"],
        steps=with_edge("attack", "defense", "soak"),
        headline=str,
        chart="boxes",
        danger=drops,
        summary=SUMMARY,
        roles={ACTOR: "Attacker", TARGET: "Target"},
    ),
    Calculator(
        "sr4.cybercombat",
        "Matrix combat",
        Cybercombat,
        cybercombat,
        about="An attack program against an icon, or black IC against its user.",
        subject="Matrix",
        aliases=["cybercombat", "black hammer", "ic attack"],
        steps=with_edge("attack", "defense", "soak"),
        headline=str,
        chart="boxes",
        danger=drops,
        summary=SUMMARY,
        roles={ACTOR: "Attacker", TARGET: "Target"},
    ),
]
