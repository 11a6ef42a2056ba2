"""A box for each level past Deadly, from an attack far stronger than its victim."""

from gmkit.rules import Example, HouseRule, Play
from gmkit.systems.sr2.damage import DEADLY, Damage, stage_up
from gmkit.systems.sr2.unknown import known

RULE = HouseRule(
    "fof.overdamage",
    "Over-damage",
    summary="When the Power is above {over-damage:Power must pass}, each 2 successes left after Deadly add "
    "{over-damage:Each level past Deadly}: overflow, or Physical if the attack was Stun.",
    author="Fields of Fire, p. 79",
    subject="Damage",
    rulings=(
        "Only successes count, not the levels of a burst or a called shot.",
        "Where Body rolls after the staging, each 2 of its successes take off one such box first.",
        "The target's Body must be known, so a player is asked for it.",
    ),
    aliases=("overdamage", "overflow"),
    excludes=("renouf.overdamage",),
    example=Example("sr2.ranged", {"dice": 12, "tn": 4, "damage": "14S", "body": 4, "armor": 5}, "body"),
)


@RULE.replaces(stage_up)
def boxes_past_deadly(play: Play, damage: Damage, levels: int, body: int) -> Damage:
    level = min(damage.level + levels, DEADLY)
    past = damage.level + levels - level
    if not past:
        return damage._replace(level=level)
    table = play.table("over-damage")
    times, each = table.row("Power must pass"), table.row("Each level past Deadly")
    if damage.power <= known(body) * times.number():
        play.note("No over-damage", f"the Power is too low for Body {body}")
        return damage._replace(level=level)
    play.note("Boxes past Deadly", past * each.number(), row=each)
    return damage._replace(level=level, over=damage.over + past * each.number())
