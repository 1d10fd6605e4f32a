"""`map check` and `mod check` on a whole adventure."""

import pytest

from roguelike.cli import main

LEGEND = """\
-- legend --
1 = stairs_up to=one
2 = stairs_down to=two
3 = stairs_down to=three
k = iron_key
D = locked_door
R = gate channel=red
E = elder
= = bridge
: = chasm
* = first_ember
-- events --
"""
OPENS = "every start if told: signal red"
TELLS = "on talk E: set told"

# The levels, each a grid and its events, more of mod.toml, and where a fault is and part of it.
CASES = {
    "a key from upstairs": ({"one": "@k2", "two": "1D*"}, "", None),
    "a key from downstairs": ({"one": "*D@2", "two": "1k"}, "", None),
    "a flag from upstairs": ({"one": f"E@2|{TELLS}", "two": f"1R*|{OPENS}"}, "", None),
    "a key in the kit": ({"one": "@D*"}, 'kit = ["iron_key"]', None),
    "a side level beyond a bridge": ({"one": "*.@.=2", "two": "1k"}, "", None),
    "one way, and the key must be had first": ({"one": "k@D.k.D2", "two": "@*"}, "", None),
    "a generated level between": (
        {"one": "@k2", "three": "<D*"},
        '[adventure.levels.two]\nregion = "undercroft"\ndown = "three"',
        None,
    ),
    "no key anywhere": ({"one": "@2", "two": "1D*"}, "", ("two", "has no key")),
    "a key that is spent upstairs": ({"one": ".D@k2", "two": "1D*"}, "", ("two", "has no key")),
    "a key that a fresh hero loses": (
        {"one": "@k2", "two": "1D*"}, "fresh_hero = true", ("two", "has no key"),
    ),
    "a flag from beyond its gate": (
        {"one": f"@R2|{OPENS}", "two": f"1*E|{TELLS}"}, "", ("one", "cannot be reached"),
    ),
    "a flag never set": (
        {"one": "@2", "two": "1*|on start if told: set a"}, "", ("two", "'told' is never set"),
    ),
    "the way on beyond a bridge": ({"one": "@.=2", "two": "1*"}, "", ("one", "cannot be reached")),
    "nothing wins": ({"one": "@2", "two": "1."}, "", ("two", "nothing wins")),
    "stairs to nowhere": ({"one": "*@>"}, "", ("one", "lead nowhere")),
    "a key left behind": ({"one": "k@2", "two": "@D*"}, "", ("one", "'iron_key' may be left")),
    "a flag left behind": (
        {"one": f"E@2|{TELLS}", "two": f"@R*|{OPENS}"}, "", ("one", "'told' may be left"),
    ),
}  # fmt: skip


@pytest.fixture
def write(tmp_path):
    def write(levels, more=""):
        (folder := tmp_path / "tale" / "levels").mkdir(parents=True)
        (folder.parent / "mod.toml").write_text(f'[adventure]\nstart = "one"\n{more}\n', "utf-8")
        for name, text in levels.items():
            grid, _, events = text.partition("|")
            (folder / f"{name}.map").write_text(f"-- map --\n{grid}\n{LEGEND}{events}", "utf-8")
        return folder.parent

    return write


@pytest.mark.parametrize("command", ["map", "mod"])
@pytest.mark.parametrize("name", CASES)
def test_an_adventure_is_checked_as_a_whole(write, capsys, name, command):
    levels, more, fault = CASES[name]
    status = main([command, "check", str(write(levels, more))])
    said = "".join(capsys.readouterr())
    assert status == (1 if fault else 0), said
    if fault:
        assert any(f"{fault[0]}.map:" in e and fault[1] in e for e in said.splitlines()), said


def test_one_level_is_judged_with_the_rest_in_mind(write):
    folder = write({"one": f"E@k2|{TELLS}", "two": f"1RD*|{OPENS}"})
    assert main(["map", "check", str(folder / "levels" / "two.map")]) == 0


def test_a_boss_may_carry_the_prize(write, capsys):
    folder = write({"one": "@..|on start: spawn king at 2,0"})
    king = '[king]\nlike = "goblin"\nweight = 0\nboss = true\ncarries = [{}]'
    for carried, status in (('"first_ember"', 0), ('"torch"', 1)):
        (folder / "monsters.toml").write_text(king.format(carried), "utf-8")
        assert main(["map", "check", str(folder)]) == status, capsys.readouterr()
