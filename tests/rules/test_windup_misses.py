from roguelike.model.events import AbilityUsed
from roguelike.scenario import Playtest

HALL = """
-- map --
############
#M.....@...#
#....g.....#
############
-- legend --
@ = hero hp=200
M = storm_bell hunting speed=100
g = goblin asleep hp=100
"""


def test_a_chain_that_starts_on_an_empty_cell_is_a_miss_whoever_else_was_marked():
    game = Playtest(HALL)
    game.run("wait until marked 7,1 within 5", "expect marked 5,2", "move e", "expect hp @ = 200")
    events = game.driver.control.game.events
    assert [event.missed for event in events if isinstance(event, AbilityUsed)] == [True]
