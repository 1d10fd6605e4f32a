"""Keys that only a mod's monsters use, so that no scenario can show them. A goblin stands in."""

import pytest

from roguelike.scenario import Playtest


@pytest.fixture
def goblin(content, monkeypatch):
    def given(**keys):
        for key, value in keys.items():
            monkeypatch.setitem(vars(content.monsters["goblin"]), key, value)

    return given


def test_a_confined_monster_fights_from_its_terrain_and_never_leaves_it(goblin, content):
    goblin(confined=True, at_home=(content.terrain["shallow_water"],))
    legend = "@ = hero hp=500\ng = shallow_water, goblin hunting"
    game = Playtest(f"-- map --\n..@~~~g\n-- legend --\n{legend}")
    game.run("wait until hp @ < 500 within 20", "move w 2", "wait 10", "expect at g 3,0")


def test_a_wounded_monster_flees_and_fights_when_it_is_cornered(goblin):
    goblin(flees_below=50)
    game = Playtest("-- map --\n@g...\n-- legend --\n@ = hero hp=500\ng = goblin hunting hp=100")
    game.stage.actor("g").hp = 50
    game.run("wait 5", "expect status g fleeing", "expect at g 4,0", "expect hp @ = 500")
    game.run("move e 3", "wait until hp @ < 500 within 20")
