"""The map's share of a frame, in glyphs and in tiles."""

import statistics
from functools import cache, partial
from itertools import islice

from bench.timing import timed
from roguelike.bot.games import commands
from roguelike.content.loading import standard_content
from roguelike.engine.tiles.scene import SceneConsole
from roguelike.loop.new_game import new_world
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.hud.map_panel import draw_map

FRAMES = 1500


def map_frame(seed: int, tiles: bool) -> float:
    return statistics.mean(_frames(seed)[tiles][1:])  # The first one loads the art.


@cache
def _frames(seed: int) -> dict[bool, list[float]]:
    """Each moment of a game is drawn both ways, which take turns to go first."""
    app, times = App(), {False: list[float](), True: list[float]()}
    launch.start(app, new_world(standard_content(), seed))
    app.stack.settle()
    console = SceneConsole(*app.size)
    for number, command in enumerate(islice(commands(app.game), FRAMES)):
        app.game.play(command)
        app.clock = number / 10
        for tiles in (False, True) if number % 2 else (True, False):
            app.settings.tiles = tiles
            console.scenes.clear()
            times[tiles].append(timed(partial(draw_map, app, console, None, False, None)))
    return times
