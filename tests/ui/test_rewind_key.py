from roguelike.scenario import Playtest


def test_backspace_takes_back_a_move_only_for_an_explorer():
    game = Playtest("@...")
    game.run("move e 2", "keys backspace", "expect at @ 2,0")
    game.driver.app.run.mode = "explorer"
    game.run("keys backspace", "expect at @ 1,0")
