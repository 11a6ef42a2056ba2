"""A held person who takes the shots meant for their holder."""

from gmkit.dice import Chance
from gmkit.rules import TARGET, Combatant, Flag, Inputs, Number, Play, Situation
from gmkit.systems.cpr import harm, sources, stats, weapons
from gmkit.systems.cpr.grapple import HOLDS, HUMAN_SHIELD
from gmkit.systems.cpr.harm import Blow, Struck, Wound
from gmkit.systems.cpr.inputs import Conditions
from gmkit.systems.cpr.sources import ArmorLeft

HOSTAGE = f"{TARGET}.2"


def _hostage(situation: Situation) -> Combatant | None:
    holder = situation.target
    if holder is None or not holder.mark(HUMAN_SHIELD):
        return None
    held = (each for each in situation.fight.combatants if holder.mark(HOLDS, each))
    return next((each for each in held if each is not situation.actor), None)


def _corpse_hp(situation: Situation, hostage: Combatant) -> object:
    if not hostage.mark(stats.DEAD):
        return None
    battered = hostage.mark(harm.cover_key(None))
    return battered.value if battered else sources.BODY


class Shielded(Inputs):
    human_shield = Flag(
        "Human shield",
        of=TARGET,
        source=lambda situation, _: True if _hostage(situation) else None,
        rare=True,
        section="Target",
        help="The hostage takes the shot",
    )
    hostage_sp = Number("Hostage's SP", of=HOSTAGE, source=ArmorLeft("body"), rare=True, section="Target").optional()
    hostage_hp_left = Number(
        "Hostage's HP left", low=-100, high=500, of=HOSTAGE, source=sources.hp_left, rare=True, section="Target"
    )
    hostage_conditions = Conditions("Hostage's conditions", HOSTAGE, section="Target")
    corpse_hp = Number(
        "Or a corpse's HP", of=HOSTAGE, source=_corpse_hp, rare=True, section="Target", help="Its BODY"
    ).optional()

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
            if wound.hp_lost:
                play.tell(TARGET, "their human shield takes the shot")
            play.detail(hostage_hp_lost=wound.hp_lost)
            return harm.STOPPED

        return weapons.land(play, blow._replace(target=hostage, role=HOSTAGE, aim=None, attack=self)).map(tell)

    @classmethod
    def bystanders(cls, situation: Situation) -> dict[str, Combatant]:
        hostage = _hostage(situation)
        return {HOSTAGE: hostage} if hostage else {}
