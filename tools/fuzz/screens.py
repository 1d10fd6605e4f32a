"""Sittings at the game, at a recording and at the editor."""

import shutil
from contextlib import suppress
from typing import get_args

from fuzz.harness import Case
from fuzz.monkey import Monkey
from fuzz.worlds import eventful_world
from roguelike.base.files import data_folder
from roguelike.engine.state import Push, state_types
from roguelike.storage.playback import Playback
from roguelike.storage.recordings import read_recording
from roguelike.storage.settings import Animation, Colours
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.states.replay import Replay
from roguelike_editor.launch import editor_app

GESTURES = 300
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
    case.rng.choice((_play, _play, _play, _play, _title, _edit, _edit))(case)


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


def _title(case: Case) -> None:
    if case.rng.random() < 0.1:
        case.home.mods.mkdir(parents=True, exist_ok=True)
        (case.home.mods / "monsters.toml").write_text("[broken", "utf-8")
    app = App(case.home)
    launch.start(app)
    _sit(case, app, GESTURES)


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
