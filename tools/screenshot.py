"""Regenerates docs/play.png, from a real game that the bot plays."""

import argparse
from pathlib import Path

from tcod.console import Console

from roguelike.bot.games import commands
from roguelike.engine.screenshot import save_screenshot
from roguelike.loop.new_game import new_world
from roguelike.rules.perception import visible_monsters
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.states.play import Play

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "play.png"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=4)
    parser.add_argument("--out", type=Path, default=PICTURE)
    arguments = parser.parse_args()
    app = App()
    world = new_world(app.content, arguments.seed)
    launch.start(app, world)
    app.stack.settle()
    play, console, best = app.stack.states[-1], Console(*app.size), 0
    assert isinstance(play, Play)
    for command in commands(world):
        app.game.play(command)
        level, foes = world.level, visible_monsters(world)
        if level.depth > 10:
            break
        # The liveliest moment: much in view, some of it alight, and a fight going on.
        flames = int((level.terrain.where("aflame") & level.view.visible).sum())
        score = int(level.view.visible.sum()) * min(len(foes), 3) * (2 + min(flames, 10))
        if score > best and flames < 40:
            best, play.pointer = score, foes[0].cell
            app.stack.draw(console)
    save_screenshot(console, arguments.out)


if __name__ == "__main__":
    main()
