"""Choosing a saved run."""

import logging
import os
from functools import partial
from pathlib import Path
from typing import ClassVar

from msgspec import Struct

from roguelike.base.errors import InputError
from roguelike.engine.state import Push, Transition
from roguelike.storage.saves import list_saves, resume_run
from roguelike.ui.app import App
from roguelike.ui.frames.lists import Entry, ListScreen
from roguelike.ui.saving import take_up
from roguelike.ui.states.notice import Notice


class Listed(Struct):
    file: bytes  # As the system has it, since a name need not be valid text.
    summary: str


def saved_runs(app: App, most: int | None = None) -> list[Listed]:
    saves = list_saves(app.home, most) if app.home else []
    return [Listed(os.fsencode(found.path.name), found.summary) for found in saves]


def resume(app: App, listed: Listed) -> Transition:
    """Go on with a saved run, or say why it cannot."""
    assert app.home
    try:
        run = resume_run(app.home, app.home.saves / Path(os.fsdecode(listed.file)).name)
    except (InputError, OSError) as error:
        logging.getLogger(__name__).error("%s", error)
        return Push(Notice("This run cannot go on", str(error)))
    restore = take_up(app, run)
    if run.news:
        restore.states.append(Notice("Before you go on", "\n\n".join(run.news)))
    return restore


class Saves(ListScreen):
    width: ClassVar[int] = 72
    runs: list[Listed]

    def heading(self, app: App) -> str:
        return "Saved runs"

    def entries(self, app: App) -> list[Entry]:
        return [Entry(run.summary, partial(resume, app, run)) for run in self.runs]
