"""The map's share of a frame, in glyphs and in tiles."""

import statistics
from functools import cache, partial
from itertools import islice

from tcod.console import Console

from bench.timing import timed
from roguelike.bot.games import commands
from roguelike.content.loading import standard_content
from roguelike.loop.new_game import new_world
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.map.view import MapView

FRAMES = 1500


def map_frame(seed: int, tiles: bool) -> float:
    return statistics.mean(_frames(seed)[tiles][1:])  # The first one loads the art.


@cache
def _frames(seed: int) -> dict[bool, list[float]]:
    """Each moment of a game is drawn both ways, which take turns to go first."""
    app, times = App(), {False: list[float](), True: list[float]()}
    launch.start(app, world := new_world(standard_content(), seed))
    app.stack.settle()
    console, camera = Console(*app.size), app.camera
    for number, command in enumerate(islice(commands(app.game), FRAMES)):
        app.game.play(command)
        camera.follow(world.level.grid, world.hero.cell, app.size)
        for tiles in (False, True) if number % 2 else (True, False):
            view = MapView(console, world, camera, tiles)
            times[tiles].append(timed(partial(view.draw, number / 10)))
    return times
