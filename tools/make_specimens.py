"""Makes this version's specimen files, which the tests require every later version to open.

Run it just before a release. Those of a released version are never remade or removed.
"""

import argparse
import itertools
import json
import shutil
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from roguelike.bot.games import commands, new_game, play_out
from roguelike.content.loading import standard_content
from roguelike.engine.input import Key
from roguelike.loop.history import History
from roguelike.loop.new_game import new_world, world_of_map
from roguelike.maps.reading import parse_map
from roguelike.model.world import World
from roguelike.storage.home import Home
from roguelike.storage.recordings import write_recording
from roguelike.storage.settings import Settings, read_settings, write_settings
from roguelike.ui import launch
from roguelike.ui.app import App

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "specimens"
SNAPSHOTS_MERGED = 40
HERO = "Zoë 灯"
YARD = """
items: unknown
-- map --
##############
#$@........g.#
#.%..........#
##############
-- legend --
@ = hero class=warden gold=200
$ = shop
g = goblin asleep
% = lava
"""
SETTINGS = Settings(
    text_size=20, tiles=True, colours="red-green", marks=True, animation="fast", flicker=False,
    music_volume=10, effects_volume=20, pickup=False, tips=False, tips_seen=("guttering",),
    fullscreen=True, keys={"pack": ("ctrl+i", "é")},
)  # fmt: skip


def facts(app: App) -> dict[str, object]:
    world = app.world
    return {
        "hero": world.hero_name,
        "depth": world.level.depth,
        "levels": sorted(level.depth for level in world.left_levels.values()),
        "commands": app.game.history.length,
        "busy": app.game.busy,
        "screens": [state.name for state in app.stack.states],
    }


def started(home: Home, name: str, world: World | None = None) -> App:
    world = world or world_of_map(parse_map(YARD, "the yard", standard_content()), 1)
    world.hero_name, app = HERO, App(home)
    launch.start(app, world)
    app.run.name = name
    app.stack.settle()
    app.autosave()
    return app


def press(app: App, keys: str) -> App:
    for key in keys.split():
        app.stack.settle()
        app.stack.input(Key(key))
        app.autosave()
    return app


def late_game(home: Home) -> App:
    world = new_world(standard_content(), 1)
    world.hero.invulnerable = True
    app = started(home, "late", world)
    for command in commands(app.game):
        app.game.play(command)
        if world.level.depth == world.content.deepest - 1:
            return app
    raise AssertionError("the bot did not get there")


def first_win(hero_class: str) -> History:
    """With few snapshots: they are most of a recording, and these files live in the repository."""
    for seed in itertools.count(1):
        if play_out(game := new_game(standard_content(), seed, hero_class)).outcome == "won":
            break
    checkpoints = game.history.checkpoints
    for index, checkpoint in enumerate(checkpoints):
        if (kept := checkpoints[index - index % SNAPSHOTS_MERGED]) is not checkpoint:
            kept.commands += checkpoint.commands
            kept.checks += checkpoint.checks
            kept.turns += checkpoint.turns
    game.history.checkpoints = checkpoints[::SNAPSHOTS_MERGED]
    return game.history


def make(folder: Path, home: Home) -> None:
    apps = [
        press(started(home, "shop"), "h enter"),
        press(started(home, "animation"), "t a l l l l l enter"),
        late_game(home),
    ]
    assert apps[0].stack.states[-1].name == "shop"
    assert apps[1].game.busy
    for app in apps:
        app.autosave(closing=True)
    press(started(home, "killed"), ". . .")  # Never closed, so these are only in its tail.
    dying = press(started(home, "dead"), "l . h j down enter")
    dying.stack.settle()
    write_settings(home.settings, SETTINGS, read_settings(home.settings))
    files = [*home.saves.iterdir(), home.journal_of("killed"), home.score_of("dead"), home.settings]
    for path in (*files, home.recordings / "dead.rec"):
        target = folder / path.relative_to(home.data)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)
    for hero_class in standard_content().classes:
        write_recording(folder / "wins" / f"{hero_class}.rec", first_win(hero_class))
    known = {"saves": {app.run.name: facts(app) for app in apps}, "dead": facts(dying)}
    (folder / "facts.json").write_bytes(json.dumps(known, indent=2).encode() + b"\n")


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    if (made := FOLDER / version("tallowdeep")).exists():
        sys.exit(f"{made} exists. Raise the version, or delete it if that was never released.")
    with tempfile.TemporaryDirectory() as scratch:
        make(made, Home(Path(scratch), Path(scratch)))
    print(f"Wrote {made}")
