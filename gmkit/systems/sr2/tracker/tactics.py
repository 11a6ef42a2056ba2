"""The plain tactics of Shadowrun 2, for the forecast."""

from collections.abc import Mapping

from gmkit.rules import Combatant, Weapon
from gmkit.rules.tactics import Attack, Routine, Tactics
from gmkit.systems.sr2 import character
from gmkit.systems.sr2.care.patient import STABLE
from gmkit.systems.sr2.character import ACTIONS, COMBAT_POOL, MAGIC_POOL, PHYSICAL, STUN
from gmkit.systems.sr2.damage import Ladder
from gmkit.systems.sr2.magic.defense import SPELL_DEFENSE
from gmkit.systems.sr2.magic.spell_inputs import known_spell
from gmkit.systems.sr2.melee.weapons import row_of
from gmkit.systems.sr2.ranged.carried import MODES, Held, calculator_for, row_and_skill
from gmkit.systems.sr2.ranged.modifiers import COVERS
from gmkit.systems.sr2.tracker.phases import plane

_FULL_AUTO_ROUNDS = (6, 10)
"""The lengths of full auto that are weighed: recoil often makes the longest the worst."""


class Sr2Tactics(Tactics):
    stated = (
        "A gun fires twice in a phase where its mode allows. Full auto is one burst of 6 or 10 rounds.",
        "The Combat Pool is spent by the stat block's split, or else half to attack and half to defend.",
        "A spell is cast at its full Force, with half of the Magic Pool and the other half kept for Drain.",
        "Anyone who is knocked down fights on from the ground.",
    )
    needed_stats = ("body", "quickness", "strength", "intelligence", "willpower")
    wound_tracks = (PHYSICAL, STUN)
    pools = (ACTIONS, COMBAT_POOL, MAGIC_POOL, "services")
    talents: Mapping[str, str] = {"Conjuring": "conjuring", "Computer": "decking", "Biotech": "medical help"}
    covered = "sr2.ranged"
    ambusher: Mapping[str, object] = {"ambusher": True}
    morale = "sr2.morale"

    def routines(self, who: Combatant) -> list[Routine]:
        if plane(who) != "physical":
            return []
        found = [routine for spell in who.spells for routine in self._casting(who, spell)]
        for weapon in who.weapons:
            calculator = calculator_for(self.rules, who, weapon)
            if calculator == "sr2.ranged":
                found += self._shooting(who, weapon)
            elif row := row_of(self.rules, weapon):
                found.append(Routine(weapon.name, (Attack("sr2.melee", {"weapon": str(row.label)}),), in_melee=True))
            elif who.kind == "spirit":
                found.append(Routine(weapon.name, (Attack("sr2.melee", {}),), in_melee=True))
        if not who.kind:
            found.append(Routine("Unarmed", (Attack("sr2.melee", {"weapon": "Unarmed"}),), in_melee=True))
        return found

    def _shooting(self, who: Combatant, weapon: Weapon) -> list[Routine]:
        row = row_and_skill(self.rules, who, weapon)[0]
        held = Held(row, weapon)
        in_hand = {"weapon": str(row.label) if row else "", "carried": held.own_name or ""}
        if row is None or row.table.id != "firearms":
            return [Routine(weapon.name, (Attack("sr2.ranged", in_hand),))]
        found = []
        for mode, label in MODES.items():
            shot = Attack("sr2.ranged", in_hand | {"mode": mode}, label.lower())
            if not held.fires(mode, self.rules):
                continue
            if mode != "fa":
                found.append(Routine(weapon.name, (shot, shot)))
                continue
            for rounds in _FULL_AUTO_ROUNDS:
                burst = Attack("sr2.ranged", {**shot.inputs, "rounds": rounds}, f"{rounds} rounds of full auto")
                found.append(Routine(weapon.name, (burst,)))
        return found

    def _casting(self, who: Combatant, spell: str) -> list[Routine]:
        row = self.rules.table("spells").find(known_spell(spell)[0])
        if row is None or row.text("Damage") in ("", "-"):
            return []
        pool = character.pool_size(who, MAGIC_POOL) or 0
        pool = max(0, pool - who.number(SPELL_DEFENSE))
        casting = min(pool // 2, who.stats.get("magic", pool))
        inputs = {"spell": str(row.label), "pool": casting, "drain_pool": pool - casting}
        return [Routine(spell, (Attack("sr2.spell", inputs),), is_area="area" in row.text("Kind").lower())]

    def standing_split(self, who: Combatant) -> Mapping[str, int]:
        pool = character.pool_size(who)
        if not pool or "attack pool" in who.stats or "defense pool" in who.stats:
            return {}
        return {"attack pool": pool // 2, "defense pool": pool - pool // 2}

    def covers(self) -> list[str]:
        table = self.rules.table("ranged-modifiers")
        return [name for name in COVERS if table.find(name)]

    def cover_inputs(self, cover: str) -> Mapping[str, object]:
        return {"modifiers": {cover: 1}}

    def is_dying(self, who: Combatant) -> bool:
        has_deadly_wound = who.damage.get(PHYSICAL, 0) >= Ladder(self.rules).track
        return has_deadly_wound and not who.mark(STABLE) and self.referee.status(who).state != "dead"

    def has_quit(self, who: Combatant) -> bool:
        return bool(who.mark("quit"))


TACTICS = Sr2Tactics
