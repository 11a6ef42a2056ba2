"""What a shot is asked for."""

from gmkit.rules import Bout, Choice, Code, Decimal, Flag, Inputs, Modifiers, Number, RowOf, Text
from gmkit.systems.sr2.acting import Acting
from gmkit.systems.sr2.damage import read_damage
from gmkit.systems.sr2.ranged import fills
from gmkit.systems.sr2.ranged.fields import BarrierRating, WeaponOrClass, band_field, metres_field
from gmkit.systems.sr2.resistance import Resisting
from gmkit.systems.sr2.rolls import AttackKarma
from gmkit.systems.sr2.visibility import Seeing

SHOTS = ("sr2.ranged", "sr2.shotgun", "sr2.autofire")
"""The calculators whose inputs are `Firing`, and whose hooks are those of a shot."""
MODES = {"ss": "Single shot", "sa": "Semi-auto", "bf": "Burst", "fa": "Full auto"}

TARGET_MOVES = ("Target stationary", "Target walking", "Target running")
ATTACKER_MOVES = ("Attacker walking", "Walking on bad ground", "Attacker running", "Running on bad ground")
COVERS = ("Light cover", "Partial cover", "Heavy cover")
BLIND_FIRE = "Blind fire"
SMARTLINKS = ("Smartlink", "Smartlink II")
SIGHTS = (*SMARTLINKS, "Smart goggles", "Laser sight")
CALLS = ("Called shot", "Part of a vehicle")


def modifiers_field(skip: tuple[str, ...] = ()) -> Modifiers:
    return Modifiers(
        "Modifiers",
        "ranged-modifiers",
        skip=skip,
        usual=("Target stationary", "Target running", *COVERS, "Attacker walking", "Aiming", "Smartlink"),
        exclusive=(TARGET_MOVES, ATTACKER_MOVES, COVERS, SIGHTS, CALLS),
        keeps=dict.fromkeys((*TARGET_MOVES, *COVERS), "target")
        | dict.fromkeys((*ATTACKER_MOVES, *SIGHTS, "Gun in each hand"), "actor"),
    )


def cover_field() -> Number:
    return Number("Cover modifier", high=20, rare=True, keep="target", section="Target", help="In place of a named one")


class Firing(AttackKarma, Acting, Seeing):
    """The shooter's side."""

    weapon = WeaponOrClass("Weapon", "firearms", "projectiles", example="Ares Predator")
    dice = Number("Skill", high=60, example=5, also=("skill",), help="Or all the dice rolled").optional()
    pool = Number("Combat Pool", high=50, example=3, keep="once", help="At most the skill")
    range = metres_field(example=12, keep="pair").optional()
    mode = Choice("Fire mode", MODES)
    rounds = Number("Rounds", low=1, high=60, keep="once", help="On full auto, or in a short burst").optional()
    modifiers = modifiers_field()
    band = band_field()
    tn = Number("Target number", low=-10, high=60, rare=True, keep="once", help="In place of the range's").optional()
    damage = Code("Damage", read_damage, rare=True, help="In place of the weapon's: 9M")
    ammo = RowOf("Ammunition", "ammunition", rare=True, section="Weapon")
    carried = Text("Carried as", rare=True, section="Weapon", help="Its name on the sheet, if no table has it")
    loaded = Number("Rounds left", high=5000, rare=True, section="Weapon").optional()
    fired = Number("Fired this phase", high=60, rare=True, section="Weapon", help="Rounds, whose recoil counts")
    compensation = Number(
        "Recoil compensation", high=30, rare=True, section="Weapon", help="In place of the weapon's"
    ).optional()
    gear = Modifiers("Recoil gear", "recoil", skip=("Plain stock",), rare=True, keep="actor", section="Weapon")
    magnification = Number("Magnification", high=3, rare=True, section="Weapon").optional()
    choke = Number("Choke", low=1, high=20, rare=True, section="Weapon", help="For shot").optional()
    strength = Number("Strength", low=1, high=50, rare=True, help="For a bow, its Strength Minimum").optional()
    quick_draw = Choice("Quick draw", {"holster": "From a holster", "loose": "No holster"}, rare=True, keep="once")
    reaction = Number("Reaction", high=40, rare=True, help="For a quick draw").optional()
    own_body = Number("Own Body", high=50, rare=True, help="Against a misfire").optional()

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        return fills.shooter(bout)

    def times(self, name: str) -> int:
        """How often the modifier of that name was chosen."""
        return sum(modifier.times for modifier in self.modifiers if modifier.row.name == name)

    @property
    def smartgun(self) -> bool:
        return any(map(self.times, (*SMARTLINKS, "Smart goggles")))


class Targeted(Resisting):
    """The target's side."""

    dodge = Number("Target's pool dice", high=50, keep="once", section="Target")
    impact = Number("Impact armour", high=60, rare=True, section="Target", help="If it is not Armour").optional()
    dermal = Flag("Dermal armour", rare=True, section="Target")
    cover = cover_field().optional()
    barrier = BarrierRating("Firing through", rare=True, keep="once", section="Target")
    transparent = Flag("The barrier is clear", rare=True, keep="once", section="Target")
    in_front = Number("People in front", high=20, rare=True, keep="once", section="Target", help="In a cone of shot")
    willpower = Number("Willpower", high=30, rare=True, section="Target", help="Against a taser").optional()
    walk = Decimal("Fire walked", high=60, rare=True, keep="once", section="Weapon", help="Metres, on full auto")


class Shooting(Firing, Targeted):
    """One shooter and one target."""

    @classmethod
    def fill(cls, bout: Bout) -> dict[str, object]:
        known = Firing.fill(bout)
        return known | fills.against(bout, bout.target, fills.stuns(bout, known))


class Person(Inputs):
    """One of several targets."""

    name = Text("Name")
    body = Number("Body", high=50).optional()
    armor = Number("Armour", high=60, also=("armour",))
    dodge = Number("Pool dice", high=50)
    hardened = Number("Hardened armour", high=60, rare=True)
    boxes_left = Number("Boxes to drop", 10, low=1, high=50, rare=True)

    def title(self, place: int) -> str:
        return self.name or f"Target {place}"


class UnderFire(Person):
    """One of several targets of bullets, for whom `armor` is Ballistic."""

    name, body, armor, dodge = Person.name, Person.body, Person.armor, Person.dodge
    impact = Number("Impact armour", high=60, rare=True).optional()
    dermal = Flag("Dermal armour", rare=True)
