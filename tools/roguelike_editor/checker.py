"""Running `map check` beside the drawing, so that a large map never holds up a stroke."""

from concurrent.futures import Future, ThreadPoolExecutor, wait

from roguelike.maps.check import MapFault, map_faults
from roguelike_editor.sheet import Sheet

QUIET_SECONDS = 0.2  # How long the map must stay unchanged before it is checked.


class Checker:
    def __init__(self) -> None:
        self.faults: list[MapFault] = []
        self.checked: Sheet | None = None
        self._wanted: Sheet | None = None
        self._quiet_for = 0.0
        self._running: Future[list[MapFault]] | None = None
        self._pool = ThreadPoolExecutor(1)

    def update(self, sheet: Sheet, seconds: float) -> None:
        self._quiet_for += seconds
        if sheet is not self._wanted:
            self.abandon()
            self._wanted = sheet
        elif self._running is None and self._quiet_for >= QUIET_SECONDS:
            self._start(sheet)
        elif self._running and wait([self._running], timeout=0.002).done:
            self.faults, self.checked = self._running.result(), sheet
            self.abandon()

    def finish(self, sheet: Sheet) -> list[MapFault]:
        while self.checked is not sheet:
            self.update(sheet, QUIET_SECONDS)
        return self.faults

    def abandon(self) -> None:
        self._wanted, self._running, self._quiet_for = None, None, 0

    def _start(self, sheet: Sheet) -> None:
        self._running = self._pool.submit(
            lambda: map_faults(sheet.as_map(), abandoned=lambda: self._wanted is not sheet)
        )
