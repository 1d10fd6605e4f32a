"""Moving between an adventure's levels, and adding one."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from roguelike.base.errors import InputError
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Push, Transition
from roguelike.loop.adventures import level_title, levels_in_order
from roguelike.maps.document import MAX_SIDE, parse_number
from roguelike.maps.words import parse_label
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.dialogs import Notice
from roguelike_editor import adventure, files, painting, trials
from roguelike_editor.meanings import things_in, with_things
from roguelike_editor.mods import loaded_content
from roguelike_editor.screens import browser
from roguelike_editor.screens.common import closing_entry
from roguelike_editor.screens.forms import Field, Form
from roguelike_editor.splicing import map_text
from roguelike_editor.state import EditorState, editor_of, state_of, switch_to

NO_ADVENTURE = (
    "This map is no level of an adventure. Open a map in one's levels/, or start one with "
    "roguelike mod new DIR --adventure"
)


def list_levels(app: App, state: EditorState) -> Transition:
    """Open the list of levels, or say why there is none."""
    editor_of(app).reload_mods(app)
    return Push(Levels() if adventure.folder_of(state.path) else Notice("No levels", NO_ADVENTURE))


def follow(wanted: int, app: App, state: EditorState) -> Transition | None:
    """Go by the stairs at the cursor, or else the first that go the `wanted` way, 1 for down.

    If they lead to no level, offer to add one.
    """
    editor_of(app).reload_mods(app)
    level, doc = adventure.level_of(state.path), state.doc
    if not (level and (whole := loaded_content().adventure)):
        return Push(Notice("No levels", NO_ADVENTURE))
    if not adventure.way_of(doc.meaning_at(*state.cursor)):
        stairs = (glyph for glyph, text in doc.meanings.items() if adventure.way_of(text) == wanted)
        state.move_to(doc.first_cell(*stairs) or state.cursor)
    if not (way := adventure.way_of(meaning := doc.meaning_at(*state.cursor))):
        state.message = f"This level has no stairs {'down' if wanted > 0 else 'up'}."
        return None
    to = adventure.destination(level, meaning)
    return go_to(app, to) if to in whole.levels else Push(NewLevel(way=way, named=to))


def go_to(app: App, level: str) -> Transition | None:
    """Open a level, once any unsaved work is settled. A generated one can only be played."""
    whole, state = loaded_content().adventure, state_of(app)
    if not whole or level == adventure.level_of(state.path):
        return None
    if level not in whole.maps:
        return trials.play(app, state, level)
    return (
        Push(LeaveLevel(whole.maps[level].path))
        if state.unsaved
        else _open(app, whole.maps[level].path)
    )


def _open(app: App, path: str) -> Transition | None:
    """The cursor arrives on the stairs that lead back."""
    assert app.home
    left = adventure.level_of(state_of(app).path)
    try:
        state = files.open_map(app.home, Path(path))
    except InputError as error:
        return Push(Notice("Not opened", str(error)))
    back = left and adventure.stairs_to(state.doc, adventure.level_of(state.path), left)
    state.cursor, state.tool = back or state.cursor, "pointer"
    switch_to(app, state)
    return None


class LeaveLevel(ListScreen):
    """Asks whether to save one level before opening another."""

    caption: ClassVar[str] = "Unsaved"
    path: str

    def intro(self, app: App) -> str:
        return "This level has changes that are not saved."

    def entries(self, app: App) -> list[MenuEntry]:
        return browser.saving_entries(app, partial(_open, app, self.path))


class Levels(ListScreen):
    """The adventure's levels, and where the stairs of each lead."""

    width: ClassVar[int] = 74

    def heading(self, app: App) -> str:
        whole = loaded_content().adventure
        return whole.name if whole else "Levels"

    def enter(self, app: App) -> None:
        levels, here = levels_in_order(loaded_content()), adventure.level_of(state_of(app).path)
        self.cursor = levels.index(here) if here in levels else 0

    def entries(self, app: App) -> list[MenuEntry]:
        content, rows = loaded_content(), []
        assert content.adventure
        for level in levels_in_order(content):
            try:
                title, note = level_title(content, level), adventure.exits_text(level)
            except InputError:
                title, note = "", "has faults"
            note = note if level in content.adventure.maps else "generated: play it"
            entry = closing_entry(app, f"{level:<14} {title}", partial(go_to, app, level))
            rows.append(entry._replace(note=note[:30]))
        return [*rows, closing_entry(app, "New level…", lambda: Push(NewLevel()))]


class NewLevel(Form):
    """Writes a level of one room. Stairs that were being followed are made to lead to it."""

    caption: ClassVar[str] = "New level"
    about: ClassVar[str] = "It is written to levels/ at once. Its id is one word."
    way: int = 0  # Of the stairs under the cursor, if it is for them.
    named: str = ""
    made: str = ""

    def fields(self, app: App) -> list[Field]:
        sizes = [Field("Width", "24", number=True), Field("Height", "14", number=True)]
        return [Field("Id", self.named), Field("Title", ""), *sizes]

    def apply(self, app: App) -> None:
        state, values, whole = state_of(app), self.values, loaded_content().adventure
        name, folder = parse_label(values["Id"].strip(), "the id"), adventure.folder_of(state.path)
        assert whole and folder
        if name in whole.levels:
            advice = "; to lead there, press Esc, then x, and change 'to'" if self.way else ""
            raise ValueError(f"there is already a level {name!r}{advice}")
        size = (parse_number(values[side], side, 3, MAX_SIDE) for side in ("Width", "Height"))
        doc = EditorState.blank(*size).doc.with_header(title=values["Title"].strip())
        back = f"stairs_{'up' if self.way > 0 else 'down'} to={adventure.level_of(state.path)}"
        doc = painting.paint(
            doc, painting.line(doc, (1, 1), (1, 1)), back.split()[0] if self.way else "hero"
        )
        doc = painting.with_meaning_at(doc, (1, 1), back) if self.way else doc
        levels = Path(state.path).parent if adventure.level_of(state.path) else folder / "levels"
        files.write(path := levels / f"{name}.map", map_text(doc).encode())
        self.made = str(path)
        if self.way:
            meaning = state.doc.meaning_at(*state.cursor)
            stairs = [
                t.with_option("to", name) for t in things_in(meaning) if adventure.way_of(t.text)
            ]
            state.commit(
                painting.with_meaning_at(state.doc, state.cursor, with_things(meaning, stairs))
            )

    def done(self, app: App) -> Transition | None:
        app.stack.apply(Pop())
        return Push(LeaveLevel(self.made)) if state_of(app).unsaved else _open(app, self.made)
