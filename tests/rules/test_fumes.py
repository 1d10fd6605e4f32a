from roguelike.control.pathfinding import safe_ground
from roguelike.scenario import Playtest

MAP = """
    -- map --
    #######
    #@.XuX#
    #+#####
    #.#####
    #.#####
    #######
    -- legend --
    X = crystal_wall
    u = firedamp
"""


def test_firedamp_is_remembered_out_of_sight_and_feared_only_with_a_flame():
    game = Playtest(MAP)
    game.run("move s 4", "expect not visible 4,1")
    pocket = game.driver.cell((4, 1))
    assert safe_ground(game.world).flat[pocket]
    game.run("give torch lit")
    assert not safe_ground(game.world).flat[pocket]
