"""An exchange between two plain fighters."""

from tests.systems.sr2.gm import calc

PLAIN = {"dice": 8, "defense": 8, "strength": 5, "target_strength": 4, "body": 6, "attacker_body": 6}


def fight(rules="", attack=1, defend=0, resist=0, thrown=None, name="sr2.melee", **inputs):
    counts = {"attack": attack, "defense": defend, "resist": resist, "knockdown": 4} | (thrown or {})
    return calc(name, counts, rules, **(PLAIN | inputs))


def calls(run):
    return {step.name: step.call for step in run.steps}


def tns(run):
    """The attacker's target number and the defender's."""
    return tuple(int(calls(run)[step].split()[-1]) for step in ("attack", "defense"))


def told(run, *keys):
    return tuple(run.result.get(key) for key in keys)
