"""A house rule is found by where its file stands, and a mistake in that file is named."""

import sys
from importlib import import_module, invalidate_caches

import pytest

from gmkit.dice import ExactDice
from gmkit.errors import HouseRuleError
from gmkit.rules import Play, Ruleset

GAME = """
from gmkit.rules import Game, hook, staged_hook

GAME = Game(__name__, "Toy", tabs={}, subjects=(), notice="")

@hook
def words(play, start):
    '''The words so far.'''
    return [start]

@staged_hook(weapon="What is held.", style="How it is used.")
def swing(play):
    '''What the swing is made of.'''
    return []

def plain(play): ...
"""
PACK = '[[table]]\nid = "figures"\ntitle = "Figures"\ncolumns = ["Name", "Value"]\nrows = [["Bonus", "2"]]\n'


def rule(rule_id, more="", body=""):
    return (
        "from gmkit.rules import HouseRule, HouseSet, Inputs\n"
        "from toy import plain, swing, words\n"
        f"RULE = HouseRule({rule_id!r}, 'A rule', summary='It does a thing.', author='Ann', {more})\n{body}\n"
    )


def adding(word, stage="usual"):
    return f"RULE.wraps(words, stage={stage!r})(lambda inner, play, start: [*inner(play, start), {word!r}])"


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """Makes a game with these files under its `house/`."""

    def make(files):
        for name, text in {"../__init__.py": GAME, **files}.items():
            file = (tmp_path / "toy" / "house" / name).resolve()
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, "utf-8")
        invalidate_caches()
        return import_module("toy")

    monkeypatch.syspath_prepend(tmp_path)
    yield make
    for name in [name for name in sys.modules if name.partition(".")[0] == "toy"]:
        del sys.modules[name]


def play(game, switches):
    return Play(Ruleset(game.GAME, switches), ExactDice())


def test_one_file_is_a_rule_and_its_set(toy):
    game = toy({"anns/loud.py": rule("ann.loud", body=adding("loud"))})
    assert game.GAME.sets == {"ann": "House rules by Ann"}
    assert game.words(play(game, "ann"), "go") == ["go", "loud"]
    assert game.words(play(game, "none"), "go") == ["go"]
    assert [hook.contract for hook in game.GAME.hooks] == ["The words so far.", "What the swing is made of."]


def test_a_set_may_declare_its_title_and_place(toy):
    declared = "SET = HouseSet('zed', 'The first set', place=1)\n"
    game = toy({"a.py": rule("ann.a", body=adding("a")), "z.py": rule("zed.z", body=declared + adding("z"))})
    assert list(game.GAME.sets.items()) == [("zed", "The first set"), ("ann", "House rules by Ann")]
    assert game.words(play(game, "ann,zed"), "go") == ["go", "z", "a"]


def test_a_package_is_one_rule_with_its_pack_and_the_claims_of_all_its_modules(toy):
    part = "from toy import words\nfrom toy.house.dodge import RULE\n" + adding("dive")
    game = toy({"dodge/__init__.py": rule("ann.dodge"), "dodge/dive.py": part, "dodge/dodge.toml": PACK})
    assert [found.id for found in game.GAME.house_rules] == ["ann.dodge"]
    assert game.words(play(game, "ann"), "go") == ["go", "dive"]
    assert play(game, "ann").table("figures").row("Bonus").number() == 2


def test_stages_order_the_rules_whatever_their_files_are_called(toy):
    stages = {"a": "late", "b": "usual", "c": "early"}
    game = toy({f"{name}.py": rule(f"ann.{name}", body=adding(stage, stage)) for name, stage in stages.items()})
    assert game.words(play(game, "ann"), "go") == ["go", "early", "usual", "late"]


def test_a_replacement_drops_only_the_earlier_stages(toy):
    claims = {
        "a": "RULE.wraps(swing, stage='style')(lambda inner, play: [*inner(play), 'hard'])",
        "b": "RULE.replaces(swing, stage='style')(lambda play: ['kick'])",
        "c": "RULE.wraps(swing, stage='weapon')(lambda inner, play: ['sword'])",
    }
    game = toy({f"{name}.py": rule(f"ann.{name}", body=claim) for name, claim in claims.items()})
    assert game.swing(play(game, "ann")) == ["kick", "hard"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (rule("Ann.Point_Blank"), "line 3: 'Ann.Point_Blank' cannot be a rule's id"),
        (rule("ann.good"), "both hold a rule 'ann.good'"),
        (rule("ann.b").replace("RULE", "rule"), "rule would never be found"),
        ("RULE = 'ann.b'", "RULE must be a HouseRule"),
        (rule("ann.b", "inputs={'toy.rangd': Inputs}"), "no calculator 'toy.rangd'"),
        (rule("ann.b", "excludes=['ann.god']"), "no house rule 'ann.god'"),
        (rule("ann.b", body="RULE.wraps(plain)(print)"), "line 4: plain is not a hook"),
        (rule("ann.b", body="RULE.wraps(words)(lambda play, start: [])"), "must take (inner, play, start)"),
        (rule("ann.b", body=adding("x", "last")), "no stage 'last'. Give stage= one of early, usual, late"),
        (rule("ann.b", body="RULE.replaces(swing)(lambda play: [])"), "Give stage= one of weapon, style"),
        (rule("ann.b", body="def broken("), "line 4: '(' was never closed"),
        (rule("ann.b", body="from toy import wrods"), "line 4: ImportError: cannot import name 'wrods'"),
    ],
    ids=lambda value: "" if "RULE =" in value or "rule =" in value else value,
)
def test_a_mistake_names_its_file_and_its_cause(toy, text, message):
    game = toy({"good.py": rule("ann.good"), "mistaken.py": text})
    with pytest.raises(HouseRuleError, match=r"mistaken\.py") as raised:
        Ruleset(game.GAME, "ann")
    assert message in str(raised.value)
