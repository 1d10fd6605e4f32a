"""Finding the open map's faults, on a thread, so that a large map never holds up a stroke."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import NamedTuple

from roguelike.base.errors import Faults, InputError
from roguelike.content.adventures import Source
from roguelike.maps.adventure_check import adventure_faults
from roguelike.maps.adventures import level_map
from roguelike.maps.check import MapFault, map_faults
from roguelike.maps.document import MARKER, SourceLine
from roguelike.maps.events import LineFault
from roguelike.maps.lint import wiring_faults
from roguelike.maps.orientation import UPRIGHT
from roguelike.maps.reading import MapFile
from roguelike.scenario.script import parse_step
from roguelike_editor import adventure
from roguelike_editor.document import MapDocument
from roguelike_editor.meanings import choices_of, fault_of
from roguelike_editor.mods import loaded_content
from roguelike_editor.sections import numbered
from roguelike_editor.splicing import map_text

QUIET_SECONDS = 0.2  # How long the map must stay unchanged before it is checked.


class Findings(NamedTuple):
    """The faults at cells, and those in lines of the events and the script."""

    cells: list[MapFault]
    lines: list[LineFault]


def line_faults(doc: MapDocument, section: str) -> list[LineFault]:
    """The lines of the events or the script that cannot be read. Quick enough for each key."""
    held = numbered(section, doc.lines(section))
    markers = [line for line in held.lines if MARKER.fullmatch(line.text.strip())]
    faults = [LineFault(line, "this would start another section") for line in markers]
    if section == "events":
        return faults + doc.events.faults
    map_file, lines = doc.as_map(), held.statements()
    causes = {text: _step_fault(text, map_file) for text in {line.text for line in lines}}
    return faults + [LineFault(line, causes[line.text]) for line in lines if causes[line.text]]


def _step_fault(text: str, map_file: MapFile) -> str:
    try:
        parse_step(SourceLine("", 0, text), map_file)
    except InputError as error:
        return str(error).removeprefix(":0: ")
    return ""


def idle_wiring(doc: MapDocument, level: str) -> list[LineFault]:
    """Channels that nothing hears and the like. An adventure's other levels may set flags."""
    content, maps = loaded_content(), [doc.as_map()]
    for other in content.adventure.maps if content.adventure and level else ():
        with suppress(InputError):
            maps += [level_map(content, other)] if other != level else []
    return [f for f in wiring_faults(maps) if f.line.source in ("events", "legend")]


def find_faults(doc: MapDocument, level: str, abandoned: Callable[[], bool]) -> Findings:
    """All that `map check` would say, for a map on its own or as that level of the adventure."""
    idle = [] if doc.events.faults else idle_wiring(doc, level)
    lines = line_faults(doc, "events") + [f for f in idle if f.line.source == "events"]
    causes = {f.line.text[0]: f.cause for f in idle if f.line.source == "legend"}
    for glyph, meaning in doc.legend.items():
        to = choices_of(meaning)[0][0].leads_to
        if level and to not in ("", level, *loaded_content().places):
            causes[glyph] = f"there is no level {to!r}; press > on these stairs to make it"
        if fault := fault_of(meaning):
            causes[glyph] = fault
    places = {glyph: doc.first_cell(glyph) for glyph in causes}
    cells = [MapFault(*at, causes[glyph], 1, UPRIGHT) for glyph, at in places.items() if at]
    return Findings(cells + _cell_faults(doc, level, abandoned), lines + line_faults(doc, "script"))


def _cell_faults(doc: MapDocument, level: str, abandoned: Callable[[], bool]) -> list[MapFault]:
    if not level:
        return map_faults(doc.as_map(), abandoned=abandoned)
    content = adventure.with_level(level, Source(level, map_text(doc)), faults := Faults())
    if not (content.adventure and content.adventure.rules.start in content.adventure.levels):
        return []
    with suppress(InputError):  # While a level cannot be read, no way through can be followed.
        return [] if faults.lines else adventure_faults(content)[level]
    return []


class Checker:
    """Checks the map once it has stayed unchanged for a moment."""

    def __init__(self) -> None:
        self.findings = Findings([], [])
        self.checked: MapDocument | None = None
        self._wanted: MapDocument | None = None
        self._quiet_for = 0.0
        self._running: Future[Findings] | None = None
        self._pool = ThreadPoolExecutor(1)

    def update(self, doc: MapDocument, path: str, seconds: float) -> None:
        """Start the check when it is due, and collect the result."""
        self._quiet_for += seconds
        if doc is self.checked:
            return
        if doc is not self._wanted:
            self.abandon()
            self._wanted = doc
        elif self._running is None and self._quiet_for >= QUIET_SECONDS:
            level = adventure.level_of(path)
            self._running = self._pool.submit(
                find_faults, doc, level, lambda: self._wanted is not doc
            )
        elif self._running and wait([self._running], timeout=0.002).done:
            self.findings, self.checked = self._running.result(), doc
            self.abandon()

    def finish(self, doc: MapDocument, path: str) -> Findings:
        """The map's faults, however long the check takes."""
        while self.checked is not doc:
            self.update(doc, path, QUIET_SECONDS)
        return self.findings

    def abandon(self) -> None:
        """Stop any check that is running."""
        self._wanted, self._running, self._quiet_for = None, None, 0

    def forget(self) -> None:
        """Check again, though the map is the same."""
        self.abandon()
        self.checked = None
