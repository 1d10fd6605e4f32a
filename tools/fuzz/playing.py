"""Playing on with whatever a reader has accepted."""

from fuzz.harness import Case, patience
from fuzz.invariants import check_invariants
from fuzz.monkey import Monkey
from roguelike import api
from roguelike.loop.game import Game
from roguelike.model.codec import decode, encode
from roguelike.model.commands import Climb, Respond, Step
from roguelike.model.world import World
from roguelike.ui import launch
from roguelike.ui.app import App


def play_on(case: Case, world: World, commands: int = 20) -> None:
    """Take legal actions, which is quick, then save and load, and end in the window."""
    rng, game = case.rng, api.Game.around(Game(world, recorded=False))
    with patience():
        for _ in range(commands):
            check_invariants(world)
            if game.over:
                break
            actions = game.actions()
            moves = [each for each in actions if isinstance(each, Step | Respond | Climb)]
            game.act(api.Try(rng.choice(moves if moves and rng.random() < 0.8 else actions)))
        check_invariants(loaded := decode(encode(world), World, world.content))
    if rng.random() < 0.3:
        launch.start(app := App(), loaded)
        app.stack.settle()
        (monkey := Monkey(case.uncounted(), app)).draw()
        monkey.play(4)
