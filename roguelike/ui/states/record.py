"""The record's screens: feats, the bestiary, the story, and the history of runs."""

from functools import partial

from tcod.console import Console

from roguelike.base.errors import InputError
from roguelike.base.text import readable
from roguelike.content.kinds import ActorKind
from roguelike.control import record_pages
from roguelike.control.record_pages import ASK_RECORDING, ASK_RUN, PAGES, Row
from roguelike.engine import widgets
from roguelike.engine.input import Input
from roguelike.engine.lists import MenuEntry
from roguelike.engine.screens import PORTRAIT_ROWS, Details
from roguelike.engine.state import Pop, Push, Replace, Transition
from roguelike.engine.widgets import Rect
from roguelike.loop.snapshots import SnapshotError
from roguelike.storage import past_runs
from roguelike.storage.record import read_record
from roguelike.storage.recordings import parts_of, recorded_mods
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.map.art import art_of
from roguelike.ui.states.dialogs import Notice
from roguelike.ui.states.replay import Replay


class RecordMenu(ListScreen, tag="record"):
    caption = "The record"
    width = 56
    about_lines = 2
    pages: dict[str, list[Row]] = {}
    faults: list[str] = []

    def enter(self, app: App) -> None:
        record = read_record(app.home)
        self.pages = {
            name: record_pages.page(name, app.home, record, app.content) for name in PAGES
        }
        self.faults = [readable(str(fault)) for fault in record.faults]

    def entries(self, app: App) -> list[MenuEntry]:
        pages = [
            MenuEntry(
                name,
                partial(Push, (History if name == "History" else RecordPage)(name, rows)),
                note=record_pages.progress(name, rows),
                about=PAGES.get(name, ""),
            )
            for name, rows in self.pages.items()
        ]
        faults = MenuEntry(
            "Unreadable files",
            lambda: Push(Details("Unreadable files", "\n\n".join(self.faults))),
            note=str(len(self.faults)),
            about="They are kept, and the rest of the record stands.",
        )
        return [*pages, *([faults] if self.faults else []), MenuEntry("Close", Pop)]


class RecordPage(ListScreen):
    """A long list, with the beginning of the selected row's text beneath."""

    width = 78
    key_hints = [("Enter", "read"), ("PgUp/Dn", "page"), ("Esc", "back")]
    about_lines = 6
    title: str
    listed: list[Row]

    def heading(self, app: App) -> str:
        return f"{self.title}: {record_pages.progress(self.title, self.listed)}"

    def intro(self, app: App) -> str:
        return "" if self.listed else "There is nothing here yet."

    def about_height(self) -> int:
        return 3 if self.title == "Feats" else self.about_lines

    def open(self, row: Row) -> Transition:
        """Return what choosing a row leads to."""
        return Push(Details(row.label, row.about))

    def entries(self, app: App) -> list[MenuEntry]:
        monsters = app.content.monsters if self.title == "Bestiary" else {}
        return [
            MenuEntry(
                row.label,
                partial(self.open, row),
                note=row.note,
                about=row.about,
                glyph=(kind.glyph, kind.colour) if (kind := monsters.get(row.id)) else None,
                muted=not row.found,
                group=row.group,
                data=kind,
            )
            for row in self.listed
        ] or [MenuEntry("Close", Pop)]

    def draw_about(self, app: App, console: Console, area: Rect, entry: MenuEntry) -> None:
        if isinstance(entry.data, ActorKind) and app.settings.tiles:
            side = min(area.height, PORTRAIT_ROWS)
            widgets.card(
                console, area.x, area.y, art_of(app.content).monster(entry.data).icon, side
            )
            area = area._replace(x=area.x + 2 * side + 2, width=area.width - 2 * side - 2)
        super().draw_about(app, console, area, entry)


def open_feats(app: App) -> Transition:
    """Show the feats in the middle of a run."""
    world = app.world if app.run.mode == "classic" else None
    return Push(RecordPage("Feats", record_pages.feats(read_record(app.home), app.content, world)))


class History(RecordPage):
    key_hints = [("Enter", "watch or delete"), ("PgUp/Dn", "page"), ("Esc", "back")]

    def open(self, row: Row) -> Transition:
        return Push(PastRun(row))


class PastRun(ListScreen):
    """What can be done with one run."""

    width = 72
    row: Row
    recorded: bool = False

    def enter(self, app: App) -> None:
        self.recorded = bool(app.home and parts_of(app.home.recordings, self.row.id))

    def heading(self, app: App) -> str:
        return widgets.clipped(self.row.label, self.width - 8)

    def intro(self, app: App) -> str:
        told = widgets.wrapped(self.row.about, self.width - 6)[:10]
        return "\n".join(told if self.recorded else [*told, "It has no recording."])

    def entries(self, app: App) -> list[MenuEntry]:
        recording = [
            MenuEntry("Watch", lambda: self._watch(app)),
            MenuEntry("Delete its recording", lambda: Replace(ConfirmDelete(self.row, True))),
        ]
        return [
            *(recording if self.recorded else []),
            MenuEntry("Delete the run", lambda: Replace(ConfirmDelete(self.row, False))),
            MenuEntry("Back", Pop),
        ]

    def _watch(self, app: App) -> Transition:
        assert app.home
        if not (parts := parts_of(app.home.recordings, self.row.id)):
            return Replace(Notice("This run cannot be watched", "Its recording has gone."))
        try:
            playback = past_runs.playback_of(parts, app.modded(recorded_mods(parts[0])))
            playback.seek(playback.start)
        except (InputError, SnapshotError) as error:
            return Push(Notice("This run cannot be watched", str(error)))
        return Push(Watching(playback))


class Watching(Replay):
    """A replay within the game, which has to outlive any damage that it comes upon."""

    def input(self, app: App, event: Input) -> Transition | None:
        try:
            return super().input(app, event)
        except SnapshotError as error:
            return Replace(Notice("The rest cannot be watched", str(error)))

    def update(self, app: App, seconds: float) -> Transition | None:
        try:
            return super().update(app, seconds)
        except SnapshotError as error:
            return Replace(Notice("The rest cannot be watched", str(error)))

    def leave(self, app: App) -> None:
        app.current = None


class ConfirmDelete(ListScreen):
    width = 60
    row: Row
    recording_only: bool

    def heading(self, app: App) -> str:
        return widgets.clipped(self.row.label, self.width - 8)

    def intro(self, app: App) -> str:
        return ASK_RECORDING if self.recording_only else ASK_RUN

    def entries(self, app: App) -> list[MenuEntry]:
        return [MenuEntry("Keep it", Pop), MenuEntry("Delete it", lambda: self._delete(app))]

    def _delete(self, app: App) -> Transition:
        assert app.home
        try:
            past_runs.delete(app.home, self.row.id, self.recording_only)
        except InputError as error:
            return Replace(Notice("It cannot be deleted", str(error)))
        finally:
            _read_again(app)
        return Pop()


def _read_again(app: App) -> None:
    """Only a deletion calls for this, since a long record is slow to read."""
    pages: dict[str, list[Row]] = {}
    for screen in app.stack.states:
        if isinstance(screen, RecordMenu):
            screen.enter(app)
            pages = screen.pages
        elif isinstance(screen, History):
            screen.listed = pages[screen.title]
