"""System operations and utilities (SR2 p. 166-177)."""

from typing import NamedTuple

from gmkit.dice import Chance, Sum
from gmkit.reference import Row
from gmkit.reference.spans import row_reaching
from gmkit.rules import (
    ACTOR,
    ROLL,
    SCENE,
    Calculator,
    Choice,
    Combatant,
    Inputs,
    NodeChange,
    Number,
    Play,
    Remember,
    RowOf,
    Rules,
    Share,
    Situation,
    Spend,
    Stat,
)
from gmkit.rules.network_rules import AtNode, node_figure, node_in, node_total
from gmkit.systems.sr2 import character, sources
from gmkit.systems.sr2.acting import Acting
from gmkit.systems.sr2.hooks import Test
from gmkit.systems.sr2.matrix import icons
from gmkit.systems.sr2.rolls import TestKarma, karma_steps, successes
from gmkit.systems.sr2.throws import successes_text
from gmkit.systems.sr2.unknown import begin, known, lacks, needed

ALERTS = ("Passive alert", "Active alert")
TRIES = "failed tries"
_PAST_IC = {"Sleaze": "slipped past", "Deception": "IC fooled", "Decrypt": "decrypted"}


def node_code(situation: Situation, who: Combatant) -> str | None:
    node = node_in(situation)
    codes = list(situation.rules.table("security-codes").named_rows())
    return codes[min(node.figures["code"], len(codes) - 1)].label if node else None


class InNode(Acting, TestKarma, AtNode):
    code = RowOf(
        "Security Code", "security-codes", of=ROLL, source=node_code, example="Orange", section="Node"
    ).needed()
    system_rating = Number(
        "System Rating", of=ROLL, source=node_figure("rating"), low=1, high=30, example=4, section="Node"
    ).needed()
    pool = Number("Hacking Pool", of=ACTOR, high=50)

    def successes_needed(self, play: Play) -> int:
        assert self.code is not None
        play.note(f"Successes needed, {self.code.label}", self.code.number(), row=self.code)
        return self.code.number()

    def roll(self, play: Play, step: str, name: str, rating: int, tn: tuple[str, int], retries: int = 0) -> Chance[int]:
        """The actor's `rating` with their Hacking Pool, against a named figure."""
        dice, against = play.tally("Dice"), play.tally("Target number")
        begin(dice, name, rating)
        dice.add("Hacking Pool", self.pool)
        dice.add("Threat Rating", self.threat)
        self.karma.add_dice(play, dice, rating)
        count = Test("success", inputs=self).dice(play, dice)
        if self.pool:
            if not lacks(rating) and self.pool > rating:
                play.refuse(f"Hacking Pool: at most as many dice as the rating, {rating}.")
            play.effect(Spend(ACTOR, icons.HACKING_POOL, self.pool))
        against.start(*tn)
        if retries:
            row = play.table("decking").row("Each retry")
            against.add(f"Retries ×{retries}", retries * row.number(), row)
        self.add_state(play, against)
        number = Test("success", inputs=self).tn(play, against)
        play.detail(tn=number)
        play.effect(Spend(ACTOR, character.ACTIONS, character.COMPLEX))
        return successes(play, step, count, number, say=f"roll {name}, TN {number}", karma=self.karma)


def _operations(rules: Rules) -> list[str]:
    return list(dict.fromkeys(name for row in rules.table("matrix-nodes").named_rows() for name in operations_of(row)))


def operations_of(row: Row) -> list[str]:
    return [name.strip() for name in row.text().split(",") if name.strip("- ")]


def _alert(situation: Situation, who: Combatant) -> int | None:
    node = node_in(situation)
    return node.alert or None if node else None


_ALERT = Number("Alerts so far", of=ROLL, source=_alert, high=len(ALERTS), rare=True, section="Node")


class Operating(InNode):
    operation = Choice("Operation", _operations, of=ROLL, example="read")
    computer = Number("Computer", of=ACTOR, source=sources.Rating("Computer"), example=6).optional()
    tries = Number("Failed tries", of=ACTOR, source=node_total(TRIES), high=20)
    alerts = _ALERT


class Operated(NamedTuple):
    success: bool
    alert: bool


def operate(play: Play, test: Operating) -> Chance[Operated]:
    rolled = test.roll(
        play, "test", "Computer", needed(play, test, "computer"), ("System Rating", test.system_rating), test.tries
    )
    least, alarm = test.successes_needed(play), Chance.sure(False)
    if test.tries:
        play.note("An alert on 1D6 of at most", test.tries + 1)
        alarm = play.throw("alert", Sum(1), SCENE).map(lambda face: face <= test.tries + 1)

    def settle(count: int, alert: bool) -> Operated:
        success = count >= least
        play.explain(f"{successes_text(count)}, of {least} needed")
        level = min(len(ALERTS), test.alerts + 1) if alert else None
        if not success:
            play.carry(tries=test.tries + 1)
        if test.node and not play.is_left_open(ACTOR):
            change = NodeChange(ACTOR, test.node, alert=level, totals=() if success else ((TRIES, test.tries + 1),))
            if success and test.operation == "cancel an alert":
                change = change._replace(alert=0)
            elif success and test.operation == "show the map":
                change = change._replace(scouts=count)
            elif success:
                change = change._replace(opened=test.operation or "open")
            play.effect(change)
        return Operated(success, alert)

    return rolled.both(alarm, settle)


def _utility_rating(situation: Situation, who: Combatant) -> object:
    utility = situation.value(Utility.utility)
    return icons.program_rating(who, utility.name, "utilities") if utility else None


def _node_ic(situation: Situation) -> Combatant | None:
    """The strongest IC of the node."""
    node = node_in(situation)
    guards = filter(None, (icons.npc(situation.rules, name) for name in (node.guards if node else ())))
    return max(guards, key=lambda guard: guard.stats["rating"], default=None)


def _ic_rating(situation: Situation, who: Combatant) -> int | None:
    guard = _node_ic(situation)
    return icons.raised(situation.rules, guard.stats["rating"], bool(_alert(situation, who))) if guard else None


def _ic_type(situation: Situation, who: Combatant) -> str | None:
    guard = _node_ic(situation)
    return guard.traits["ic"] if guard else None


def _evasion(situation: Situation, who: Combatant) -> object:
    mirrors = who.mark(icons.MIRRORS)
    return Stat(icons.program_rating(who, "Evasion", "persona").name, plus=mirrors.times if mirrors else 0)


class Utility(InNode):
    utility = RowOf("Utility", "utilities", of=ROLL, assumed="Analyze", example="Sleaze").needed()
    rating = Number("Its rating", of=ACTOR, source=_utility_rating, low=1, high=30, example=5).optional()
    evasion = Number("Evasion", of=ACTOR, source=_evasion, example=4).optional()
    masking = Number("Masking", of=ACTOR, source=icons.persona("Masking"), example=4).optional()
    ic = RowOf("IC", "intrusion-countermeasures", of=ROLL, source=_ic_type, section="Node")
    ic_rating = Number("IC rating", of=ROLL, source=_ic_rating, high=60, example=4, section="Node").optional()
    alerts = _ALERT


class Ran(NamedTuple):
    success: bool
    net: int


def run_utility(play: Play, test: Utility) -> Chance[Ran]:
    row = test.utility
    assert row is not None
    if row.name == "Attack":
        raise Utility.utility.refuse("an attack is rolled under Cybercombat.")
    if row.name == "Medic" and test.pool:
        play.refuse("Medic takes no Hacking Pool dice.")
    rating, masks = needed(play, test, "rating"), row.text("Opposed by") == "IC"
    mine = test.roll(play, "test", row.label, rating, ("System Rating", test.system_rating))
    if masks and test.ic_rating is None:
        raise Utility.ic_rating.missing()
    dice, name = (test.ic_rating or 0, "masking") if masks else (test.system_rating, "evasion")
    tn = known(needed(play, test, name))
    play.note(f"{'The IC' if masks else 'The node'} rolls against {name.capitalize()} {tn}", dice)
    answer = Test("success", SCENE, test)
    theirs = successes(play, "node", answer.dice(play, dice), answer.tn(play, tn), by=SCENE)
    least = test.successes_needed(play)

    def settle(count: int, against: int) -> Ran:
        ran = Ran(count - against >= least, count - against)
        if play.live and not play.is_left_open(ACTOR):
            play.explain(f"{count} against {against}, with {least} net needed")
            if ran.success:
                _takes_effect(play, test, row, rating, ran.net)
            elif masks:
                _is_noticed(play, test, row)
        return ran

    return mine.both(theirs, settle)


def _takes_effect(play: Play, test: Utility, row: Row, rating: int, net: int) -> None:
    play.headline(f"{row.label} works: {row.text('Effect')}")
    if row.name == "Medic":
        play.harm(ACTOR, -net, icons.MATRIX)
    elif row.name == "Shield":
        play.effect(Remember(ACTOR, icons.SHIELD, known(rating), f"Shield {rating}"))
    elif row.name == "Mirrors":
        play.effect(Remember(ACTOR, icons.MIRRORS, 1, "Mirrors", "round", known(rating)))
    elif row.name in _PAST_IC and test.node:
        play.effect(NodeChange(ACTOR, test.node, opened=_PAST_IC[row.name]))


def _is_noticed(play: Play, test: Utility, row: Row) -> None:
    """Access raises the next alert, and tar an active one."""
    ic = test.ic.name if test.ic else ""
    if ic.startswith("Tar"):
        play.tell(ACTOR, f"{ic} crashes their {row.label}")
    level = {"Access": min(len(ALERTS), test.alerts + 1), "Tar Baby": len(ALERTS), "Tar Pit": len(ALERTS)}.get(ic)
    if level:
        play.explain(ALERTS[level - 1].lower())
    if level and test.node:
        play.effect(NodeChange(ACTOR, test.node, alert=level))


def _programs(rules: Rules) -> dict[str, Row]:
    return {row.label: row for table in ("utilities", "persona-programs") for row in rules.table(table).named_rows()}


class Shopping(Inputs):
    program = Choice("Program", lambda rules: list(_programs(rules)), "Attack", of=ROLL, example="Attack")
    rating = Number("Rating", of=ROLL, low=1, high=30, example=6).needed()


class Priced(NamedTuple):
    size: int
    cost: int


def price(play: Play, wanted: Shopping) -> Chance[Priced]:
    row, rate = _programs(play.rules)[wanted.program], row_reaching(play.table("program-prices"), wanted.rating)
    column, size = "Utility" if row.table.id == "utilities" else "Persona", wanted.rating**2 * row.number()
    play.note(f"Size in Mp, {wanted.rating} × {wanted.rating} × {row.number()}", size, row=row)
    play.note("Nuyen for each Mp", rate.number(column), row=rate, column=column)
    return Chance.sure(Priced(size, size * rate.number(column)))


_SUCCEEDS = Share("succeeds", lambda outcome, _: outcome.success)

CALCULATORS = [
    Calculator(
        "sr2.operation",
        "System operation",
        Operating,
        operate,
        about="Computer against a node's System Rating, with retries and alerts.",
        subject="Matrix",
        aliases=("hack", "decking", "download a file"),
        steps=[*karma_steps("test"), "alert"],
        headline=lambda done: ("Success" if done.success else "Failure") + (", and an alert" if done.alert else ""),
        summary=[_SUCCEEDS, Share("raises an alert", lambda done, _: done.alert)],
        roles={ACTOR: "Decker"},
    ),
    Calculator(
        "sr2.utility",
        "Run a utility",
        Utility,
        run_utility,
        about="A utility against the System Rating, opposed by the node or its IC.",
        subject="Matrix",
        aliases=("sleaze", "deception"),
        steps=[*karma_steps("test"), "node"],
        headline=lambda ran: "It works" if ran.success else "It fails",
        chart="net",
        summary=[_SUCCEEDS],
        roles={ACTOR: "Decker"},
    ),
    Calculator(
        "sr2.program-price",
        "A program's size and price",
        Shopping,
        price,
        about="From its rating and its size factor.",
        subject="Matrix",
        steps=[],
        headline=lambda priced: f"{priced.size:,} Mp, {priced.cost:,} nuyen",
    ),
]
