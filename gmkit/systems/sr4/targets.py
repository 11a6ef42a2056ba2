"""Several targets of one attack, each with a short row of figures."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from gmkit.dice import Chance
from gmkit.rules import TARGET, Bout, Combatant, Flag, Grid, Inputs, Modifier, Number, Play, Text
from gmkit.systems.sr4 import stats
from gmkit.systems.sr4.damage import Blow, Soak, Victim, numbered, victim
from gmkit.systems.sr4.defense import Defender, cover_of, defender, helps_defender
from gmkit.systems.sr4.rolling import DicePool
from gmkit.systems.sr4.throws import IN_ROW

T = TypeVar("T")
R = TypeVar("R", bound=Inputs)


class Named(Inputs):
    name = Text("Name")

    def title(self, number: int) -> str:
        return self.name or f"Target {number}"


class Target(Named):
    name = Named.name
    body = Number("Body").optional()
    armor = Number("Armor").optional()
    hardened, machine, willpower = Victim.hardened, Victim.machine, Victim.willpower
    boxes_left, stun_left = Victim.boxes_left, Victim.stun_left
    soak_edge, target_edge = Victim.soak_edge, Victim.target_edge

    def soak(self, play: Play, blow: Blow, number: int) -> Soak:
        return Soak(play, self.as_(Victim), blow, number, self.title(number))


class Dodging(Target):
    defense = Number("Defense", help="Reaction, and Dodge on full defense").optional()
    defense_modifier = Number("Defense ±", low=-100, high=50, rare=True, help="Wounds, earlier defenses and the like")
    unaware = Flag("Unaware", rare=True)

    def defense_pool(self, play: Play, number: int, name: str = "Reaction") -> DicePool | None:
        if self.unaware:
            play.note(self.title(number), "no defense roll")
            return None
        section = f"Defense pool: {self.title(number)}"
        pool = DicePool(
            play,
            section,
            name,
            self.defense,
            IN_ROW + "defense",
            numbered(TARGET, number),
            purpose="defense",
            inputs=self,
        )
        pool.add("Wounds and modifiers", self.defense_modifier)
        return pool


class Sheltered(Dodging):
    cover = Number("Cover dice", high=20, rare=True, help="Their own, where cover helps the defender").optional()

    def add_cover(self, pool: DicePool, modifiers: Iterable[Modifier]) -> None:
        """`modifiers` are the attack's, whose cover is the first target's and that of any without their own."""
        pool.add_all(filter(helps_defender, modifiers) if self.cover is None else ())
        pool.add("Cover", self.cover or 0)


def target_row(bout: Bout, who: Combatant, *, impact: bool, magical: bool = False) -> dict[str, object]:
    """The `Target` inputs of a combatant."""
    figures = victim(bout, who, impact=impact, magical=magical)
    return {"name": who.name} | {name: value for name, value in figures.items() if name in Target.fields()}


def dodging(bout: Bout, who: Combatant) -> dict[str, object]:
    """The inputs that `Dodging` adds."""
    typed = defender(bout, who)
    kept = Defender.defense_modifiers.times(who.kept.get("defense_modifiers:defense-modifiers", {}), bout.rules)
    typed["defense_modifiers"] = Defender.defense_modifiers.times(typed["defense_modifiers"], bout.rules) | kept
    own = Defender({name: Defender.fields()[name].parse(v, bout.rules) for name, v in typed.items() if v is not None})
    modifiers = [each for each in (*own.defense_modifiers, *own.target_general) if each.row.name != "Prone"]
    return {
        "defense": stats.total(own.defense, own.dodge_skill if own.full_defense else 0),
        "defense_modifier": own.target_wounds + sum(modifier.value for modifier in modifiers) or None,
        "unaware": own.unaware or None,
    }


def sheltered(bout: Bout, who: Combatant) -> dict[str, object]:
    """The inputs that `Sheltered` adds."""
    rows = filter(None, map(bout.rules.table("defense-modifiers").find, cover_of(who)))
    return dodging(bout, who) | {"cover": None if who is bout.target else sum(row.number() for row in rows)}


def each_target(play: Play, targets: Sequence[R], resolve: Callable[[R, int], Chance[T]]) -> Chance[T]:
    """The first target's outcome. The others follow up, and the result lists them all."""
    first = resolve(targets[0], 1)
    if not play.live:
        return first
    outcomes: list[Any] = [first.only()]

    def follow(target: R, number: int) -> Chance[None]:
        return resolve(target, number).map(outcomes.append)

    for number, target in enumerate(targets[1:], 2):
        play.follow_up(partial(follow, target, number))
    if len(outcomes) == len(targets) > 1 and outcomes[0] is not None:
        names = [target.as_(Named).title(number) for number, target in enumerate(targets, 1)]
        play.detail(targets=[{"name": name} | each._asdict() for name, each in zip(names, outcomes, strict=True)])
        play.show(Grid("Targets", ("Target", "Result"), tuple(zip(names, map(str, outcomes), strict=True))))
    return first
