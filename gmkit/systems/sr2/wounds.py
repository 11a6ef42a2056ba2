"""Calculators for a hit that no attack roll made: resisting damage, knockdown, and the armour that counts."""

from typing import NamedTuple

from gmkit.dice import Chance
from gmkit.errors import InputError
from gmkit.rules import TARGET, Bout, Calculator, Choice, Code, Flag, Inputs, Mean, Modifiers, Number, Play, Share
from gmkit.systems.sr2 import character
from gmkit.systems.sr2.damage import Damage, read_damage, wound_text
from gmkit.systems.sr2.resistance import (
    RESIST_STEPS,
    Blow,
    Resisting,
    Victim,
    Wound,
    knockdown,
    resist_staged,
    shock,
    shot_knockdown_tn,
    take_shot,
)
from gmkit.systems.sr2.rolls import needed
from gmkit.systems.sr2.visibility import Scene

_ATTACKS = {"shot": "Shot", "impact": "Melee or blast", "fall": "Fall", "toxin": "Toxin or disease"}


def _whole_code(text: str) -> Damage:
    damage = read_damage(text)
    if damage.adds_strength:
        raise InputError(f"'{text}' needs its Strength added, as in 6M.")
    return damage


class Hit(Resisting, Scene):
    damage = Code("Damage", _whole_code, example="9M").needed()
    successes = Number("Attacker's successes", help="Left out, the code is resisted as it stands")
    attack = Choice("Attack", _ATTACKS, "shot", keep="once", help="Sets the staging, and the armour that counts")
    dodge = Number("Combat Pool", high=50, keep="once", section="Target")
    shock = Flag("Shock weapon", rare=True, keep="once")
    willpower = Number("Willpower", high=50, rare=True, section="Target", help="Against shock").optional()
    knockdown_tn = Number("Knockdown TN", low=1, rare=True, keep="once", help="A shot's is half its Power").optional()

    @property
    def can_be_dodged(self) -> bool:
        return self.attack == "shot" and self.successes > 0

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        impact = bout.chosen.get("attack") in ("impact", "fall") or bout.chosen.get("shock")
        return Resisting.fill(bout) | {
            "armor": character.stat(bout.target, "impact" if impact else "ballistic"),
            "dodge": character.pool_dice(bout.target, "defense"),
            "willpower": character.stat(bout.target, "willpower"),
        }


def resist(play: Play, hit: Hit) -> Chance[Wound]:
    assert hit.damage is not None
    needed(play, hit, "body", TARGET)
    power, blow, victim = hit.damage.power, Blow(hit.damage), hit.victim()
    if hit.shock:
        victim = victim._replace(armor=victim.armor // 2)
        play.note("Impact, halved against shock", victim.armor)
    elif hit.attack == "fall":  # Fields of Fire p. 76
        victim = victim._replace(armor=victim.armor // 2)
        play.note("Impact, halved against a fall", victim.armor)
    elif hit.attack == "toxin":  # SR2 p. 186
        victim = victim._replace(armor=0, hardened=0)
        play.note("Against a toxin", "no armour")
    if hit.can_be_dodged:
        wound = take_shot(play, blow, Chance.sure(hit.successes), victim, hit.dodge, hit)
    else:
        wound = resist_staged(play, blow, hit.successes, victim._replace(pool=hit.dodge)).map(
            lambda boxes: Wound(True, boxes)
        )
    falls_at = hit.knockdown_tn or (shot_knockdown_tn(power) if hit.attack == "shot" else None)

    def after(taken: Wound) -> Wound:
        if falls_at is not None:
            play.follow_up(lambda: knockdown(play, victim, taken.boxes, falls_at))
        if hit.shock and taken.hit:
            play.follow_up(lambda: shock(play, victim, power, hit.willpower))
        return taken

    return wound.map(after)


class Stagger(Inputs):
    body = Number("Body", high=50, example=4).optional()
    tn = Number("Target number", low=1, example=4, help="Half a shot's Power, or the foe's Strength").needed()
    boxes = Number("Boxes just taken", low=1, example=3).needed()

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        return {"body": character.body_dice(bout.target)}


class Staggered(NamedTuple):
    knockdown: str


def stagger(play: Play, given: Stagger) -> Chance[Staggered]:
    return knockdown(play, Victim(needed(play, given, "body", TARGET), inputs=given), given.boxes, given.tn).map(
        Staggered
    )


class Outfit(Inputs):
    worn = Modifiers("Worn", "armor", "Ballistic", example="Armour jacket, Helmet", keep="form").needed()
    quickness = Number("Quickness", high=30, example=4, help="For the cost of heavy armour").optional()


class Protection(NamedTuple):
    ballistic: int
    impact: int
    pool_lost: int


def protection(play: Play, outfit: Outfit) -> Chance[Protection]:
    rows = [piece.row for piece in outfit.worn]
    adding = [row for row in rows if row.text("Kind") == "adds"]
    pieces = [row for row in rows if row not in adding]
    heavy = any(row.text("Kind") == "heavy" for row in pieces)
    ratings = []
    for column in ("Ballistic", "Impact"):
        tally = play.tally(column)
        if pieces:
            best = max(pieces, key=lambda row: row.number(column))
            tally.start(best.label, best.number(column), best, column)
        for row in adding:
            if heavy:
                play.note(row.label, "part of the heavy suit", section=column)
            else:
                tally.add_row(row, column)
        ratings.append(tally.total())
    lost = 0
    if heavy:
        if outfit.quickness is None:
            raise Outfit.quickness.refuse("heavy armour needs it.")
        lost = max(0, ratings[0] - outfit.quickness)
        play.note(f"Combat Pool lost: Ballistic {ratings[0]} − Quickness {outfit.quickness}", lost)
    return Chance.sure(Protection(ratings[0], ratings[1], lost))


CALCULATORS = [
    Calculator(
        "sr2.resist",
        "Resist damage",
        Hit,
        resist,
        about="The Body roll against a damage code, with knockdown and shock.",
        subject="Damage",
        aliases=("soak", "staging", "falling", "poison"),
        steps=["dodge", *RESIST_STEPS, "shock"],
        headline=lambda wound: wound_text(wound.boxes).capitalize() if wound.hit else "Miss",
        chart="boxes",
        danger=lambda wound, hit: wound.boxes >= hit.boxes_left,
        summary=[
            Share("wounds", lambda wound, _: wound.boxes > 0),
            Mean("boxes on average", lambda wound, _: wound.boxes),
            Share("drops the target", lambda wound, hit: wound.boxes >= hit.boxes_left),
        ],
        roles={TARGET: "Who"},
    ),
    Calculator(
        "sr2.knockdown",
        "Knockdown",
        Stagger,
        stagger,
        about="Whether a wound pushes someone back or knocks them prone.",
        subject="Damage",
        steps=["knockdown"],
        headline=lambda outcome: outcome.knockdown.capitalize(),
        chart="knockdown",
        danger=lambda outcome, _: outcome.knockdown == "prone",
        summary=[Share("falls", lambda outcome, _: outcome.knockdown == "prone")],
        roles={TARGET: "Who"},
    ),
    Calculator(
        "sr2.armor",
        "Armour worn",
        Outfit,
        protection,
        about="The Ballistic and Impact of several pieces, and what heavy armour costs the Combat Pool.",
        subject="Gear",
        steps=[],
        headline=lambda o: f"{o.ballistic}/{o.impact}" + (f", Combat Pool −{o.pool_lost}" if o.pool_lost else ""),
    ),
]
