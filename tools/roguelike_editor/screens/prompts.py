"""The questions that are asked when a map is opened."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from roguelike.base.errors import InputError
from roguelike.base.files import remove_file
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Push, Replace, Transition
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.dialogs import Notice
from roguelike_editor import files
from roguelike_editor.recovery import Draft, abandoned_drafts
from roguelike_editor.state import state_of, switch_to

NOTES_SHOWN = 10


def pending_prompt(app: App, recovering: bool) -> Transition | None:
    """Open whatever is due: an offer of a draft, a question about blanks, or an import's notes."""
    state = state_of(app)
    for file, draft in abandoned_drafts(app.home).items() if recovering and app.home else ():
        if draft.path == state.path or not (state.path or state.unsaved):
            return Push(Recover(str(file), draft))
    if state.source:
        source, state.source = state.source, ""
        return Push(Spaces(source))
    if state.notes:
        notes, state.notes = state.notes, []
        more = [f"…and {len(notes) - NOTES_SHOWN} more."] if len(notes) > NOTES_SHOWN else []
        advice = "The legend (e) lists what is unmapped, and lets you say what each means."
        return Push(Notice("Imported", "\n".join([*notes[:NOTES_SHOWN], *more, "", advice])))
    return None


class Recover(ListScreen):
    """Offers a draft that an earlier editor left."""

    width: ClassVar[int] = 60
    file: str
    draft: Draft

    def intro(self, app: App) -> str:
        name = Path(self.draft.path).name or "an untitled map"
        return f"The editor was stopped with unsaved work on {name}."

    def entries(self, app: App) -> list[MenuEntry]:
        return [
            MenuEntry("Recover it", lambda: self._answer(app, recover=True)),
            MenuEntry("Ask me next time", Pop),
            MenuEntry("Discard it", lambda: self._answer(app, recover=False)),
        ]

    def _answer(self, app: App, recover: bool) -> Transition:
        if recover:
            try:
                switch_to(app, self.draft.state())
            except InputError as error:
                return Replace(Notice("Not recovered", str(error)))
            app.autosave()  # This editor's own copy is written before the old one goes.
            if state_of(app).message:  # It could not be.
                return Pop()
        with suppress(OSError):  # Then it is offered again.
            remove_file(Path(self.file))
        return Pop()


class Spaces(ListScreen):
    """Asks what an imported file's blank cells are."""

    width: ClassVar[int] = 60
    source: str

    def intro(self, app: App) -> str:
        return f"{Path(self.source).name} has blank cells. What are they?"

    def entries(self, app: App) -> list[MenuEntry]:
        return [
            MenuEntry("Outside: rock in a level, left alone in a vault", Pop),
            MenuEntry("Floor", partial(self._reopen_with_floor, app)),
        ]

    def _reopen_with_floor(self, app: App) -> Transition:
        assert app.home
        try:
            state = files.open_map(app.home, Path(self.source), "floor")
        except InputError as error:
            return Replace(Notice("Not opened", str(error)))
        state.source = ""
        switch_to(app, state)
        return Pop()
