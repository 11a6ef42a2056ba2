"""The plain tactics of Cyberpunk RED, for the forecast."""

from collections.abc import Mapping

from gmkit.rules import Combatant
from gmkit.rules.tactics import Attack, Routine, Tactics
from gmkit.systems.cpr import stats, turn
from gmkit.systems.cpr.weapons import JAMMED, is_gun, row_of

_CHORES = {"on-fire": "put-out", JAMMED: "clear-jam"}


class CprTactics(Tactics):
    stated = (
        "A weapon with ROF 2 attacks twice. Whoever is able to dodge shots does so.",
        "Anyone under 1 HP is down: they attack no more, and make their death saves until the fight ends.",
        "Cover takes every hit until it is destroyed. A jam is cleared, and a fire is put out, at once.",
    )
    needed_stats = ("reflexes", "dexterity", "body", "willpower")
    wound_tracks = ("hp",)
    pools = ("actions", turn.MOVE)
    talents: Mapping[str, str] = {"interface": "netrunning", "backup": "call for Backup", "Paramedic": "medical help"}
    covered = "cpr.ranged"
    without_cover: Mapping[str, object] = {"cover_hp": 0}

    def routines(self, who: Combatant) -> list[Routine]:
        """Each attack is tried twice, since the calculator refuses a second one at ROF 1."""
        found = []
        for weapon in who.weapons:
            row = row_of(self.rules, weapon)
            if row is None:
                continue
            if not is_gun(row):
                found.append(self._striking(weapon.name, str(row.label)))
                continue
            shot = Attack("cpr.ranged", {"weapon": str(row.label), "mode": "single"})
            found.append(Routine(weapon.name, (shot, shot), is_area=is_gun(row, "explosive")))
            if is_gun(row, "autofire"):
                autofire = Attack("cpr.ranged", {"weapon": str(row.label), "mode": "autofire"}, "autofire")
                found.append(Routine(weapon.name, (autofire,)))
        if who.skill("Martial Arts"):
            found.append(self._striking("Martial arts", "Martial arts"))
        return [*found, self._striking("Brawling", "Brawling")]

    def _striking(self, name: str, row: str) -> Routine:
        blow = Attack("cpr.melee", {"weapon": row})
        return Routine(name, (blow, blow), in_melee=True)

    def covers(self) -> list[str]:
        return [str(row.label) for row in self.rules.table("cover").named_rows()]

    def cover_inputs(self, cover: str) -> Mapping[str, object]:
        return {"cover": cover}

    def is_down(self, who: Combatant) -> bool:
        return super().is_down(who) or self.is_dying(who)

    def is_dying(self, who: Combatant) -> bool:
        return stats.is_dying(self.rules, who)

    def chore(self, who: Combatant) -> str:
        return next((action for mark, action in _CHORES.items() if who.mark(mark)), "")


TACTICS = CprTactics
