"""The header `map: FILE`."""

import pytest

from roguelike.base.errors import InputError
from roguelike.cli import main
from roguelike.scenario import check_scenario

LEVEL = """\
title: The porch
-- map --
@.g
-- legend --
@ = hero hp=9
g = goblin asleep
-- events --
on enter 1,0: set stepped
on start if early: set late
"""
SCRIPT = "-- script --\nmove e\nexpect flag stepped\nexpect alive g\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    return write


def test_the_map_its_legend_and_its_events_are_played_in_every_orientation(write):
    write("maps/porch.map", LEVEL)
    more = 'expect hp @ = 9\nexpect screen "The porch"'
    check_scenario(write("a.scenario", f"map: maps/porch.map\norientations: all\n{SCRIPT}{more}"))


def test_the_scenario_may_redefine_a_glyph_and_add_events(write):
    write("porch.map", LEVEL)
    own = "-- legend --\n@ = hero hp=5\n-- events --\non start: set early\n"
    more = "expect hp @ = 5\nexpect flag late"
    check_scenario(write("a.scenario", f"map: porch.map\n{own}{SCRIPT}{more}"))


@pytest.mark.parametrize("name", ["../vaults/porch.map", "vaults/porch.map", "vaults\\porch.map"])
def test_in_a_mod_it_is_found_from_either_folder(write, name):
    write("tale/mod.toml", 'name = "Tale"')
    write("tale/vaults/porch.map", f"depths: 1..2\n{LEVEL}")
    check_scenario(write("tale/tests/a.scenario", f"map: {name}\n{SCRIPT}"))


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("map: ../porch.map", ":1: .* is outside the scenario's folder"),
        ("map: {folder}/porch.map", ":1: .* is outside the scenario's folder"),
        ("map: none.map", ":1: there is no file 'none.map'"),
        ("map: a.scenario", ":1: .* has no map"),
        ("map: bad.map", "bad.map:8: unknown trigger"),
        ("map: bad.map\n-- map --\n@", ":2: the map comes from 'bad.map'"),
    ],
)
def test_a_file_that_cannot_be_used_is_named(write, tmp_path, header, cause):
    write("porch.map", LEVEL)
    write("tests/bad.map", LEVEL.replace("on enter", "on entr"))
    with pytest.raises(InputError, match=cause):
        check_scenario(write("tests/a.scenario", f"{header.format(folder=tmp_path)}\n{SCRIPT}"))


def test_updating_rewrites_only_the_scenario(write):
    level = write("porch.map", LEVEL)
    path = write("a.scenario", f"map: porch.map\n{SCRIPT}expect map after\n-- after --\n")
    assert main(["scenario", "--update", str(path)]) == 0
    assert (path.read_text("utf-8").split()[-1], level.read_text("utf-8")) == (".@g", LEVEL)
