"""Sittings at the game, at a recording and at the editor."""

import shutil
from contextlib import suppress
from typing import get_args

from fuzz.harness import Case
from fuzz.monkey import Monkey
from fuzz.routes import follow
from fuzz.worlds import eventful_world, finish_a_run
from roguelike.base.files import data_folder
from roguelike.content.loading import standard_content
from roguelike.engine.input import Drop
from roguelike.engine.state import Push, state_types
from roguelike.loop.new_game import world_of_map
from roguelike.maps.reading import parse_map
from roguelike.storage.playback import Playback
from roguelike.storage.recordings import read_recording
from roguelike.storage.settings import Animation, Colours
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.keys import ACTIONS
from roguelike.ui.states.replay import Replay
from roguelike_editor.launch import editor_app

GESTURES, SHORT = 300, 25
SIGHTS = """side: dormitory
-- map --
.r.
*@>
r.D
-- legend --
@ = hero class=warden
r = rat asleep
* = first_ember
D = side_door
"""
FROM_PLAY = [
    ["escape", "Abandon"], ["escape", "Options", "Keys"], [ACTIONS["shove"].keys[0]], ["h", "g"],
    ["n", ">"],
]  # fmt: skip
KEYS = ["Options", "Keys"]
FROM_TITLE = [
    ["Credits"], ["Saved runs"], ["Adventures", "enter"], [*KEYS, "Reset every"], [*KEYS, "enter"],
    [*KEYS, "enter", "Add a key"], [*KEYS, "enter", "Add a key", "i"], ["New game"], ["Scores"],
    ["Record", "History"], ["Record", "History", "end", "enter"], ["Mods"],
    ["Record", "History", "end", "enter", "Watch"],
    ["Record", "History", "end", "enter", "Delete the run"],
]  # fmt: skip
PAINT = ["right", " ", "right", " "]
FROM_EDITOR = [
    ["ctrl+n"], ["f6"], ["j"], ["j", "New level"], [*PAINT, "j", "down", "enter"],
    [*PAINT, "ctrl+s"], ["escape", "Save as", "b.map"], ["ctrl+r"], ["x"],
]  # fmt: skip
NOT_TEXT = "\udcff.map"
ABSTRACT = {
    "screen", "mapscreen", "listscreen", "journalpage", "playing", "topicpage", "endofrun",
    "baseeditor", "searchlist", "savedstate", "listmenu", "searchmenu", "typedlist", "form",
    "titlemenu",
}  # fmt: skip


def every_state() -> set[str]:
    shipped = {
        tag for tag, kind in state_types().items() if kind.__module__.startswith("roguelike")
    }
    return (shipped | {"replay"}) - ABSTRACT


def screens(case: Case) -> None:
    sittings = (_edit, _play, _detours, _play, _editors_detours, _play, _title, _play)
    sittings[case.seed % len(sittings)](case)


def _dressed(case: Case, app: App) -> App:
    rng, settings = case.rng, app.settings
    app.seed = rng.randrange(10**6)
    settings.tiles, settings.marks = rng.random() < 0.4, rng.random() < 0.3
    settings.glyph_zoom, settings.tile_zoom = rng.randrange(5), rng.randrange(5)
    settings.motion, settings.flashes, app.redraws = (rng.random() < 0.7 for _ in range(3))
    settings.animation = rng.choice(get_args(Animation))
    settings.colours = rng.choice(get_args(Colours)) if rng.random() < 0.15 else "standard"
    return app


def _sit(case: Case, app: App, gestures: int) -> None:
    Monkey(case, _dressed(case, app)).play(gestures)
    app.autosave(closing=True)
    if app.current:
        app.run.release()


def _play(case: Case) -> None:
    """Then perhaps come back to its save, or watch its recording."""
    app = App(case.home)
    content = app.modded(())
    launch.start(app, eventful_world(case.rng, content), case.rng.choice(("classic", "explorer")))
    _sit(case, app, GESTURES)
    luck, recordings = case.rng.random(), sorted(case.home.recordings.glob("*.rec"))
    if luck < 0.3:
        case.rng.choice((_title, _title, _play))(case)
    elif luck < 0.45 and len(recordings) == 1:
        app = App()
        app.stack.apply(
            Push(Replay(Playback(read_recording(recordings[0], content).checkpoints, content)))
        )
        _sit(case, app, GESTURES // 4)


def _detours(case: Case) -> None:
    """Start short sittings at the screens that lie deepest, or need the most to have happened."""
    rng, content = case.rng, standard_content()
    finish_a_run(case)
    for route in rng.sample(FROM_PLAY, 4):
        launch.start(app := App(case.home), world_of_map(parse_map(SIGHTS, "", content), 1))
        follow(app, route)
        _sit(case, app, SHORT)
    for route in rng.sample(FROM_TITLE, 6):
        launch.start(app := App(case.home))
        app.offered = content
        follow(app, route)
        _sit(case, app, SHORT)
    if rng.random() < 0.3:  # Installing loads all the content.
        shutil.copytree(data_folder() / "templates" / "mod", mod := case.folder / "bog")
        (case.home.mods / "bog").mkdir(parents=True)
        launch.start(app := App(case.home))
        app.stack.settle()
        app.stack.input(Drop(mod))
        _sit(case, app, SHORT)


def _editors_detours(case: Case) -> None:
    rng, folder = case.rng, case.folder / "maps"
    shutil.copytree(data_folder() / "templates" / "adventure", folder / "adventure")
    vault, level = folder / "a.map", folder / "adventure" / "levels" / "porch.map"
    shutil.copy(data_folder() / "quests" / "goat.map", folder / "b.map")
    for route in rng.sample(FROM_EDITOR, 5):
        shutil.copy(data_folder() / "quests" / "goat.map", vault)
        app = editor_app(case.home, level if "j" in route else vault)
        follow(app, ["Ask me next time"] * (rng.random() < 0.7))
        vault.write_text("-- map --\n#.#\n", "utf-8")  # As another program might.
        follow(app, route)
        _sit(case, app, SHORT)


def _title(case: Case) -> None:
    if is_broken := case.rng.random() < 0.2:
        case.home.mods.mkdir(parents=True, exist_ok=True)
        (case.home.mods / "monsters.toml").write_text("[broken", "utf-8")
    app = App(case.home)
    launch.start(app)
    follow(app, ["New game"] * is_broken)
    _sit(case, app, SHORT if is_broken else GESTURES)


def _edit(case: Case) -> None:
    """A second sitting finds the draft that the first left."""
    folder = case.folder / "maps"
    folder.mkdir()
    shutil.copy(case.rng.choice(sorted(data_folder().glob("*/*.map"))), folder / "a.map")
    (folder / "grid.txt").write_text("#####\n#@ .#\n#####\n", "utf-8")
    with suppress(OSError):  # Some systems allow no such name.
        shutil.copy(folder / "a.map", folder / NOT_TEXT)
    shutil.copytree(data_folder() / "adventures" / "tutorial", folder / "adventure")
    for _ in range(2):
        name = case.rng.choice(("a.map", NOT_TEXT, "new.map", "grid.txt", "adventure", ""))
        _sit(case, editor_app(case.home, folder / name if name else None), GESTURES // 2)
