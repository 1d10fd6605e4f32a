"""Regenerates every picture in docs/, from a real game that the bot plays."""

import argparse
from pathlib import Path

from filming import frames
from PIL import Image

from roguelike.bot.games import commands
from roguelike.content.loading import standard_content
from roguelike.engine.input import Key
from roguelike.engine.screenshots import frame_pixels, save_screenshot
from roguelike.engine.tiles.scene import SceneConsole
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world
from roguelike.mapgen.generate import generate_level
from roguelike.maps.writing import level_text
from roguelike.model.commands import Command
from roguelike.model.world import World
from roguelike.rules.perception import marked_cells, visible_foes
from roguelike.storage.settings import Settings
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.states.play import Play
from roguelike_editor.launch import start_scenario

DOCS = Path(__file__).resolve().parent.parent / "docs"
SEED, DEPTH = 1, 3
SIZE = (128, 38)  # Narrower than a window, so that the map is still legible on a page.
FILM_SIZE, FILM_FONT = (112, 36), 16
FILMED, FILM_STEP = 4, 40  # Commands, and milliseconds for each frame.
NEAR = 6  # Cells. A fight further off than this is hard to make out.
MOST_FOES = 4  # More than these overflow the sidebar.


def liveliness(world: World) -> int:
    """Nothing unless a few foes have marked the hero. Then the more to see, the better."""
    level, marked, foes = world.level, marked_cells(world), visible_foes(world)
    near = sum(level.grid.distance(world.hero.cell, cell) <= NEAR for cell in marked)
    if world.hero.cell not in marked or len(foes) > MOST_FOES:
        return 0
    kinds = len({foe.kind for foe in foes})
    flames = int((level.terrain.where("aflame") & level.view.visible).sum())
    sights = int(level.view.visible.sum())
    return sights * min(kinds, 3) * (3 + min(near, 6)) * (20 + min(flames, 10))


def best_moment(seed: int, depth: int) -> tuple[list[Command], int]:
    """The bot's commands to the end of that depth, and how many lead to its liveliest moment."""
    game = Game(new_world(standard_content(), seed))
    played, best, length = [], 0, 0
    for command in commands(game):
        game.play(command)
        played.append(command)
        if game.world.level.depth > depth:
            break
        if game.world.level.depth == depth and (score := liveliness(game.world)) > best:
            best, length = score, len(played)
    if not best:
        raise SystemExit(f"With seed {seed}, no wind-up marks the bot on depth {depth}.")
    return played, length


def after(seed: int, played: list[Command]) -> World:
    again = Game(new_world(standard_content(), seed))
    for command in played:
        again.play(command)
    return again.world


def playing(world: World, tiles: bool) -> App:
    app = App(settings=Settings(tips=False, tiles=tiles))
    app.size = SIZE
    launch.start(app, world)
    return app


def editing(seed: int, depth: int) -> App:
    app, level = App(), generate_level(standard_content(), seed, depth)
    start_scenario(app, level_text(level, level.title))
    app.stack.settle()
    app.stack.input(Key("s"))  # Selecting, so that no brush hides what is under the cursor.
    return app


def photograph(app: App, path: Path) -> None:
    app.stack.settle()
    app.stack.draw(console := SceneConsole(*app.size))
    save_screenshot(console, path)


def film(app: App, played: list[Command], path: Path) -> None:
    """Record these commands as the window would show them."""
    app.size, app.font_size, app.redraws, app.settings.pickup = FILM_SIZE, FILM_FONT, True, False
    app.stack.settle()
    pictures = []
    for command in played:
        if isinstance(play := app.stack.states[-1], Play):
            app.stack.apply(play.issue(app, command))
        for console in frames(app, FILM_STEP / 1000, least=0.5):
            pictures.append(Image.fromarray(frame_pixels(console, FILM_FONT)).convert("RGB"))
    first, *rest = pictures
    first.save(path, save_all=True, append_images=rest, duration=FILM_STEP, quality=60, kmax=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--depth", type=int, default=DEPTH)
    parser.add_argument("--out", type=Path, default=DOCS, metavar="DIR")
    arguments = parser.parse_args()
    played, length = best_moment(arguments.seed, arguments.depth)
    world, start = after(arguments.seed, played[:length]), max(length - FILMED, 0)
    fight = playing(after(arguments.seed, played[:start]), tiles=True)
    film(fight, played[start : length + 2], arguments.out / "fight.webp")
    photograph(playing(world, tiles=False), arguments.out / "play.png")
    photograph(playing(world, tiles=True), arguments.out / "tiles.png")
    photograph(editing(arguments.seed, arguments.depth), arguments.out / "editor.png")


if __name__ == "__main__":
    main()
