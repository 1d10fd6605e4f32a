"""Choosing a saved run."""

import logging
import os
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import ClassVar

from msgspec import Struct

from roguelike.base.errors import InputError
from roguelike.engine.state import Push, Transition
from roguelike.storage.locks import claim, stamp
from roguelike.storage.saves import Save, list_saves
from roguelike.ui.app import App
from roguelike.ui.frames.lists import Entry, ListScreen
from roguelike.ui.saving import load
from roguelike.ui.states.notice import Notice


class Listed(Struct):
    file: bytes  # As the system has it, since a name need not be valid text.
    summary: str


def saved_runs(app: App, most: int | None = None) -> list[Listed]:
    saves = list_saves(app.home, most) if app.home else []
    return [Listed(os.fsencode(found.path.name), _summary(found.save)) for found in saves]


def _summary(save: Save | InputError) -> str:
    if isinstance(save, InputError):
        return "an unreadable save"
    marks = ", Explorer" * (save.mode == "explorer") + ", modded" * bool(save.mods)
    return f"{save.hero}, depth {save.depth}, turn {save.turns}{marks}"


def resume(app: App, listed: Listed) -> Transition:
    assert app.home
    path = app.home.saves / Path(os.fsdecode(listed.file)).name
    try:
        with ExitStack() as held:
            left_as = None
            try:
                held.enter_context(claim(app.home, path.stem))
            except OSError:  # A read-only folder. Play goes on, and the keeper will warn of it.
                left_as = stamp(app.home, path.stem)
            restore = load(app, path)
            app.run.claim, app.run.left_as = None if left_as else held.pop_all(), left_as
    except (InputError, OSError) as error:
        logging.getLogger(__name__).error("%s", error)
        return Push(Notice("This run cannot go on", str(error)))
    if news := app.run.news:
        restore.states.append(Notice("This run has been recovered", "\n\n".join(news)))
    return restore


class Saves(ListScreen):
    width: ClassVar[int] = 72
    runs: list[Listed]

    def heading(self, app: App) -> str:
        return "Saved runs"

    def entries(self, app: App) -> list[Entry]:
        return [Entry(run.summary, partial(resume, app, run)) for run in self.runs]
