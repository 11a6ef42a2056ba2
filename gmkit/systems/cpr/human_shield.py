"""A held person who takes the shots meant for their holder."""

from typing import Any

from gmkit.dice import Chance
from gmkit.rules import TARGET, Bout, Combatant, Flag, Inputs, Number, Play, Text
from gmkit.systems.cpr import afflictions, harm, stats, weapons
from gmkit.systems.cpr.checks import CONDITIONS_HELP
from gmkit.systems.cpr.grapple import HOLDS, HUMAN_SHIELD
from gmkit.systems.cpr.harm import Blow, Struck, Wound

HOSTAGE = f"{TARGET}.2"


class Shielded(Inputs):
    human_shield = Flag("Human shield", rare=True, keep="once", section="Target", help="The hostage takes the shot")
    hostage_sp = Number("Hostage's SP", rare=True, keep="once", section="Target").optional()
    hostage_hp_left = Number("Hostage's HP left", low=-100, high=500, rare=True, keep="once", section="Target")
    hostage_conditions = Text("Hostage's conditions", rare=True, keep="once", section="Target", help=CONDITIONS_HELP)
    corpse_hp = Number("Or a corpse's HP", rare=True, keep="once", section="Target", help="Its BODY").optional()

    def shields(self, blow: Blow) -> bool:
        """Any figure of the hostage's says that there is one. Cover that still stands comes first."""
        there = self.human_shield if self.given("human_shield") else any(map(self.given, Shielded.fields()))
        covered = harm.cover_left(blow.target) > 0
        return there and self.corpse_hp != 0 and blow.place != "head" and not (covered or blow.explosive)

    def intercept(self, play: Play, blow: Blow) -> Chance[Wound]:
        names = {"hostage_sp": "sp", "hostage_hp_left": "hp_left", "hostage_conditions": "target_conditions"}
        figures = {theirs: self.values[name] for name, theirs in names.items() if self.given(name)}
        hostage = Struck(
            {"name": "Human shield", "cover_hp": self.corpse_hp, "resist": self.values.get("resist")} | figures
        )

        def tell(wound: Wound) -> Wound:
            if self.corpse_hp is None:
                play.explain(f"the human shield loses {wound.hp_lost} HP")
            play.detail(hostage_hp_lost=wound.hp_lost)
            return harm.STOPPED

        return weapons.land(play, blow._replace(target=hostage, role=HOSTAGE, aim=None, attack=self)).map(tell)

    @classmethod
    def bystanders(cls, bout: Any) -> dict[str, Combatant]:
        hostage = _hostage(bout)
        return {HOSTAGE: hostage} if hostage else {}


def _hostage(bout: Bout) -> Combatant | None:
    holder = bout.target
    if holder is None or not holder.mark(HUMAN_SHIELD):
        return None
    return next((each for each in bout.fight.combatants if holder.mark(HOLDS, each) and each is not bout.actor), None)


def shield_fill(bout: Bout) -> dict[str, object]:
    hostage = _hostage(bout)
    if hostage is None:
        return {"human_shield": None}
    struck = harm.struck_fill(bout.rules, hostage, "body", None)
    if hostage.mark(stats.DEAD):
        left = struck["cover_hp"]
        return {"human_shield": True, "corpse_hp": hostage.stats.get("body") if left is None else left}
    return {
        "human_shield": True,
        "hostage_sp": struck["sp"],
        "hostage_hp_left": struck["hp_left"],
        "hostage_conditions": afflictions.typed(bout.rules, hostage),
    }
