"""Choosing a saved run."""

import logging
from functools import partial
from pathlib import Path
from typing import ClassVar

from msgspec import Struct

from roguelike.base.errors import InputError
from roguelike.engine.state import Push, Transition
from roguelike.storage.locks import claim
from roguelike.storage.saves import Save, list_saves
from roguelike.ui.app import App
from roguelike.ui.frames.lists import Entry, ListScreen
from roguelike.ui.saving import load
from roguelike.ui.states.notice import Notice


class Listed(Struct):
    file: str
    summary: str


def saved_runs(app: App) -> list[Listed]:
    saves = list_saves(app.home) if app.home else []
    return [Listed(path.name, _summary(save)) for path, save in saves]


def _summary(save: Save | InputError) -> str:
    if isinstance(save, InputError):
        return "an unreadable save"
    marks = ", Explorer" * (save.mode == "explorer") + ", modded" * bool(save.mods)
    return f"{save.hero}, depth {save.depth}, turn {save.turns}{marks}"


def resume(app: App, listed: Listed) -> Transition:
    assert app.home
    path = app.home.saves / Path(listed.file).name
    try:
        with claim(app.home, path.stem) as held:
            restore = load(app, path)
            if app.current:
                app.current.claim = held.pop_all()
            return restore
    except (InputError, OSError) as error:
        logging.getLogger(__name__).error("%s", error)
        return Push(Notice("This run cannot go on", str(error)))


class Saves(ListScreen):
    width: ClassVar[int] = 72
    runs: list[Listed]

    def heading(self, app: App) -> str:
        return "Saved runs"

    def entries(self, app: App) -> list[Entry]:
        return [Entry(run.summary, partial(resume, app, run)) for run in self.runs]
