"""What the melee calculator asks."""

from gmkit.rules import Bout, Choice, Code, Flag, Inputs, Modifiers, Number, RowOf
from gmkit.systems.sr2 import character
from gmkit.systems.sr2.character import stat
from gmkit.systems.sr2.damage import read_damage
from gmkit.systems.sr2.melee.sides import Corner, Own, both_sides
from gmkit.systems.sr2.melee.weapons import WEAPONS, armament, wielded
from gmkit.systems.sr2.rolls import Karma, bought_field, karma_dice_field, rerolls_field
from gmkit.systems.sr2.visibility import Scene, vision_field

MODIFIERS = "melee-modifiers"
DEFAULTS = {"skill": "Armed for Unarmed, or back", "strength": "Strength for melee", "body": "Body for melee"}
"""Rows of the defaulting table."""
_WORKED_OUT = (
    "Base",
    "More friends in the fight",
    "Fewer friends",
    "Friends that count, at most",
    "Longer reach",
    "Shorter reach",
    "Opponent prone",
    "Prone or held oneself",
    "Aiming",
)


class Fighter(Own):
    dice = Number("Skill", high=60, example=(6, 4), help="The dice rolled, before any pool").optional()
    pool = Number("Pool", high=60, keep="once", help="Combat Pool dice, at most the skill")
    weapon = RowOf("Weapon", WEAPONS, example=("Sword", "Club"), help="Left out, unarmed")
    strength = Number("Strength", low=1, high=50, example=(5, 4)).optional()
    body = Number("Body", high=50, example=(5, 4)).optional()
    armor = Number("Armour", high=60, example=(3, 2), also=("armour",), help="Impact")
    modifiers = Modifiers("Modifiers", MODIFIERS, skip=_WORKED_OUT, usual=("Superior position",), rare=True)
    damage = Code("Damage", read_damage, rare=True, help="In place of the weapon's, as 7M or (Str+2)M Stun")
    reach = Number("Reach", low=-5, high=10, rare=True, help="In place of the weapon's").optional()
    natural_reach = Number("Natural reach", high=10, rare=True, help="1 for a troll")
    friends = Number("Friends in the fight", high=40, rare=True, keep="actor")
    prone = Flag("Prone", rare=True)
    defaulting = Choice("Defaulting", DEFAULTS, rare=True)
    wounds = Number("Wound modifier", high=9, rare=True)
    penalty = Number("Conditions", high=50, rare=True, help="What shock, a hold or sustained spells add to the TN")
    modifier = Number("Other modifier", low=-30, high=30, rare=True, keep="once", help="Added to the TN")
    vision = vision_field(rare=True, keep="actor")
    threat = Number("Threat Rating", high=20, rare=True, help="An NPC's extra dice, in place of pools")
    body_pool = Number("Pool on Body", high=60, rare=True, keep="once", help="Spent only if hit")
    hardened = Number("Hardened armour", high=60, rare=True)
    willpower = Number("Willpower", high=50, rare=True, help="Against shock").optional()
    karma_dice = karma_dice_field()
    reroll = rerolls_field("attack")
    buy = bought_field("attack")

    @property
    def karma(self) -> Karma:
        return Karma(self.karma_dice, self.reroll, self.buy)

    @classmethod
    def known(cls, corner: Corner) -> dict[str, object]:
        me, rules = corner.me, corner.bout.rules
        arms = armament(corner, wielded(corner))
        vision = character.trait(me, "vision")
        return {
            **arms,
            **({"vision": vision} if vision else {}),
            "pool": standing_pool(corner, arms["dice"]),
            "strength": stat(me, "strength") or None,
            "body": character.body_dice(me),
            "armor": stat(me, "impact"),
            "reach": None,
            "natural_reach": stat(me, "reach") or None,
            "prone": True if me and me.mark("prone") else None,
            "wounds": character.wound_modifier(rules, me),
            "penalty": character.hindrance(rules, me),
            "threat": stat(me, "threat") or None,
            "hardened": stat(me, "hardened") or None,
            "willpower": stat(me, "willpower"),
        }


def standing_pool(corner: Corner, skill: object) -> int | None:
    """The pool dice of an NPC's standing split, as far as the skill allows."""
    me = corner.me
    if me is None or stat(me, "threat") or not isinstance(skill, int):
        return None
    if corner.attacks:
        return character.pool_dice(me, "attack", skill)
    if me.mark("full defense"):
        return character.pool_left(me) or None
    return None if corner.bout.chosen.get("dodge") else character.pool_dice(me, "defense", skill)


def response_field(full: str) -> Choice:
    ways = {"counter": "Counterattack", "full": full, "none": "No defense"}
    return Choice("Target's defense", ways, "counter", section="Target", keep="once")


class Exchange(Scene):
    response = response_field("Full defense")
    boxes_left = Number("Boxes to drop", 10, low=1, high=50, rare=True, section="Target")
    resist_karma_dice = karma_dice_field("Whoever is hit")
    resist_reroll = rerolls_field("resist")
    resist_buy = bought_field("resist")

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        target, weapon = bout.target, wielded(Corner(bout, True))
        row = bout.rules.table(WEAPONS).find(weapon.name if weapon else "Unarmed")
        stun = row is not None and row.read("Damage", read_damage).stun
        response = "full" if target and target.mark("full defense") else None
        unskilled_drone = target and target.kind == "drone" and armament(Corner(bout, False), None)["dice"] in (None, 0)
        if unskilled_drone or (target and bout.rules.referee.status(target).state in ("out", "dead")):
            response = "none"
        return {"response": response, "boxes_left": character.boxes_left(bout.rules, target, stun)}


Melee = both_sides(Fighter, Exchange)
FISTFIGHT = {"dice": 6, "defense": 5, "strength": 5, "target_strength": 4, "body": 4, "attacker_body": 4}
"""What the examples of house rules start from."""


def in_melee(record: type[Inputs]) -> dict[str, type[Inputs]]:
    """A house rule's inputs, for each calculator that fights an exchange."""
    return {"sr2.melee": record, "sr2.grapple": record}
