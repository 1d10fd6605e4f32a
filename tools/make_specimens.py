"""Makes this version's specimen files, which the tests require every later version to open.

Run it just before a release. Those of a released version are never remade or removed.
"""

import argparse
import itertools
import json
import shutil
import sys
import tempfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from roguelike.base.files import data_folder
from roguelike.bot.games import commands, new_game, play_out
from roguelike.content.loading import standard_content
from roguelike.control.reports import report_text
from roguelike.engine.input import Key
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world, world_of_map
from roguelike.loop.travel import change_level
from roguelike.maps.reading import parse_map
from roguelike.model.actor import PEACEFUL
from roguelike.model.commands import Respond, step_between
from roguelike.model.copying import copied
from roguelike.model.world import World
from roguelike.storage.home import Home, using_home
from roguelike.storage.mods import new_run_content, switch_mod
from roguelike.storage.record import draw_on_record
from roguelike.storage.recordings import write_recording
from roguelike.storage.runs import Mode, Run, players_world
from roguelike.storage.settings import Settings, read_settings, write_settings
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike_editor import files
from roguelike_editor.launch import editor_app
from roguelike_editor.state import BaseEditor

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "specimens"
# The rest is large, or is made again as it is needed.
KEPT = (
    "saves/*", "recovery/killed.tail", "recordings/dead.rec", "recordings/explorer.rec", "scores/*",
    "record/*", "settings.json", "mods.json", "mods/**/*", "vaults/*", "drafts/*", "reports/*",
    "recent-maps.json",
)  # fmt: skip
RECENT_MAP = Path("/maps/yard.map")
KILLED_AFTER = 8  # Enough commands for its journal to have a snapshot.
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
VAULT = """depths: 1..4
-- map --
#####
#.$.#
##+##
-- legend --
$ = gold count=777
"""
SETTINGS = Settings(
    text_size=20, tiles=True, colours="red-green", marks=True, animation="fast", flicker=False,
    music_volume=10, effects_volume=20, pickup=False, tips=False, tips_seen=("guttering",),
    fullscreen=True, keys={"pack": ("ctrl+i", "é")}, glyph_zoom=2, tile_zoom=3, motion=False,
    flashes=False, challenge=-1,
)  # fmt: skip


# Moments of one long run. Each is saved as it first comes.
MOMENTS: dict[str, Callable[[World], object]] = {
    "offer": lambda world: any(choice.relics or choice.paths for choice in world.choices),
    "late": lambda world: world.level.depth == world.content.deepest - 1,
    "climb": lambda world: world.level.place.climb,
}


def run_facts(world: World) -> dict[str, object]:
    """What a run has gathered. The tests ask the same of it once it is loaded."""
    hero = world.hero
    return {
        "level": world.level.id,
        "adventure": world.adventure.id if world.adventure else None,
        "mods": list(world.content.mods),
        "vaults": [name for name, _ in world.vaults],
        "challenge": world.challenge,
        "path": hero.path.id if hero.path else None,
        "relics": [relic.id for relic in hero.relics],
        "route": [region.id for region in world.route],
        "omens": [omen.id for omen in world.omens.values()],
        "side_levels": [side.id for side in world.side_levels.values()],
        "quests": list(world.quests),
        "feats": world.feats,
        "forebears": [each.name for each in world.past.forebears],
    }


def facts(app: App) -> dict[str, object]:
    world = app.world
    return {
        "hero": world.hero_name,
        "depth": world.level.depth,
        "levels": sorted(level.depth for level in world.left_levels.values()),
        "commands": app.game.history.length,
        "busy": app.game.busy,
        "screens": [state.name for state in app.stack.states],
        "run": run_facts(world),
    }


def started(home: Home, name: str, world: World | None = None, mode: Mode = "classic") -> App:
    world = world or world_of_map(parse_map(YARD, "the yard", standard_content()), 1)
    world.hero_name, app = HERO, App(home)
    launch.start(app, world, mode)
    app.begin(Run(app.game, name, mode))
    app.stack.settle()
    app.autosave()
    return app


def press(app: App, keys: str) -> App:
    for key in keys.split():
        app.stack.settle()
        app.stack.input(Key(key))
        app.autosave()
    return app


def long_run(home: Home, seed: int) -> tuple[App, dict[str, World]]:
    """A challenge, won by a hero who cannot die, and its world at each of the `MOMENTS`."""
    world = new_world(standard_content(), seed, challenge=1)
    world.hero.invulnerable = True
    draw_on_record(home, world, "classic", shared_seed=False)
    app, moments = started(home, "won", world), dict[str, World]()
    for command in commands(app.game):
        app.game.play(command)
        for name, has_come in MOMENTS.items():
            if name not in moments and has_come(world):
                moments[name] = copied(world)
    app.autosave(closing=True)
    if not (app.run.over and moments.keys() == MOMENTS.keys() and world.hero.relics):
        sys.exit(f"Seed {seed} gave only {', '.join(moments)}, or no relic. Try another --seed.")
    return app, moments


def in_side_level(seed: int) -> World:
    """The bot takes no side doors, so the hero is carried in."""
    world = new_world(standard_content(), seed)
    change_level(world, min(world.side_levels, key=int))
    assert world.level.door
    change_level(world, world.level.exits[world.level.door])
    return world


def after_talking(seed: int, wanted: Callable[[World], object]) -> World:
    """The hero is put beside each person in turn, and agrees with them, until `wanted` holds."""
    toured = new_world(standard_content(), seed)
    for depth in range(1, toured.content.deepest):
        for person in (each for each in toured.level.monsters if each.mind is PEACEFUL):
            world = copied(toured)
            level, hero = world.level, world.hero
            near = filter(level.is_free, level.grid.neighbours(person.cell))
            if (cell := next(near, None)) is None:
                continue
            level.move(hero, cell)
            game = Game(world)
            for command in (step_between(level.grid, cell, person.cell), Respond(1)):
                game.play(command)
                if wanted(world):
                    return world
        change_level(toured, str(depth))
    sys.exit(f"Nobody has enough to say on seed {seed}. Try another --seed.")


def modded_world(home: Home, seed: int) -> World:
    """With one mod that is on, one that is off, and a vault."""
    for name in ("bog", "unused"):
        shutil.copytree(data_folder() / "templates" / "mod", home.mods / name)
        shutil.rmtree(home.mods / name / "tests")  # Or pytest would collect them.
    switch_mod(home, "unused", on=False)
    home.vaults.mkdir()
    (home.vaults / "hoard.map").write_bytes(VAULT.encode())
    return players_world(home, new_run_content(home), seed)


def draft(home: Home) -> dict[str, list[str]]:
    """Paint in the editor, and never close it. Returns the map's rows, by the draft's name."""
    app = editor_app(home, None)
    app.stack.settle()
    editor = app.stack.states[-1]
    assert isinstance(editor, BaseEditor)
    press(app, "p l a v a enter right right")
    app.stack.input(Key(" "))
    app.autosave()
    assert editor.state.unsaved
    [path] = (home.data / "drafts").iterdir()
    return {path.name: ["".join(row) for row in editor.state.doc.glyphs]}


def make_files(home: Home, seed: int) -> dict[str, object]:
    """Play, and return the facts that the tests hold the files to."""
    dying = press(started(home, "dead"), "l . h j down enter")
    dying.stack.settle()
    dying.autosave()
    won, moments = long_run(home, seed)
    explorer = started(home, "explorer", new_world(standard_content(), seed), "explorer")
    apps = [
        press(started(home, "shop"), "h enter"),
        press(started(home, "animation"), "t a l l l l l enter"),
        press(explorer, ". " * 70 + "backspace backspace"),
        *(started(home, name, world) for name, world in moments.items()),
        started(home, "question", after_talking(seed, lambda world: world.questions)),
        started(home, "quest", after_talking(seed, lambda world: world.quests)),
        started(home, "side", in_side_level(seed)),
        started(home, "adventure", players_world(home, new_run_content(home, "bees"), seed)),
    ]
    assert apps[0].stack.states[-1].name == "shop"
    assert apps[1].game.busy
    press(started(home, "killed"), ". " * KILLED_AFTER)  # Never closed.
    drafts = draft(home)
    files.remember(home, RECENT_MAP)
    apps.append(started(home, "modded", modded_world(home, seed)))
    for app in apps:
        app.autosave(closing=True)
    home.reports.mkdir()  # As .txt, or pytest would run it.
    (home.reports / "report.txt").write_bytes(report_text(explorer.game).encode())
    write_settings(home.settings, SETTINGS, read_settings(home.settings))
    return {
        "saves": {app.run.name: facts(app) for app in apps},
        "dead": facts(dying),
        "killed": KILLED_AFTER,
        "record": {"dead": [], "won": won.world.feats},
        "explorers": ["explorer"],
        "mods": {"bog": True, "unused": False},
        "drafts": drafts,
        "recent": [RECENT_MAP.name],
        "reports": ["report.txt"],
    }


def record_win(folder: Path, hero_class: str, first_seed: int) -> None:
    """The bot's first win from that seed on, with a hero who can die."""
    for seed in itertools.count(first_seed):
        outcome = play_out(game := new_game(standard_content(), seed, hero_class)).outcome
        print(f"{hero_class}, seed {seed}: {outcome}", flush=True)
        if outcome == "won":
            write_recording(folder / "wins" / f"{hero_class}.rec", game.history)
            return


def main() -> None:
    classes = standard_content().classes
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=FOLDER / version("tallowdeep"), metavar="DIR")
    parser.add_argument("--seed", type=int, default=2, help="for the saves")
    parser.add_argument(
        "--wins", type=int, nargs=len(classes), default=[1] * len(classes), metavar="N",
        help=f"the first seed to try for each of {', '.join(classes)}",
    )  # fmt: skip
    arguments = parser.parse_args()
    if (folder := arguments.out).exists():
        sys.exit(f"{folder} exists. Raise the version, or delete it if that was never released.")
    with tempfile.TemporaryDirectory() as scratch:
        with using_home(home := Home(Path(scratch), Path(scratch))):
            known = make_files(home, arguments.seed)
        for path in (path for kept in KEPT for path in home.data.glob(kept) if path.is_file()):
            target = folder / path.relative_to(home.data)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
    (folder / "facts.json").write_bytes(json.dumps(known, indent=2).encode() + b"\n")
    for hero_class, seed in zip(classes, arguments.wins, strict=True):
        record_win(folder, hero_class, seed)
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()
