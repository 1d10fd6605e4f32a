"""Keeping one run's files up to date: its save, its recording and its ending."""

from collections.abc import Callable

from roguelike.storage.endings import conclude
from roguelike.storage.home import Home
from roguelike.storage.locks import claim
from roguelike.storage.recordings import Recorder
from roguelike.storage.runs import Run
from roguelike.storage.saves import Save, write_save

AUTOSAVE_COMMANDS = 25


class RunKeeper:
    def __init__(self, home: Home, run: Run, freeze: Callable[[], Save]) -> None:
        self.run, self._home, self._freeze = run, home, freeze
        self._recorder = Recorder(home.recordings, run.name, [*run.undone, run.game.history][0])
        self._saved_at: tuple[int, int, bool] | None = None  # Commands, depth, and whether ended.
        self._concluded = False

    def keep(self, closing: bool) -> bool:
        """Write whatever is due. Returns whether that has made the run safe as it stands."""
        run = self.run
        if self._concluded:
            self._record()
            return False
        run.claim = run.claim or claim(self._home, run.name)
        wrote = run.over or closing or self._is_due()
        if run.over:
            conclude(self._home, run)
            self._concluded = True
        elif wrote:
            self._saved_at = self._place()
            # Before the recording: after a rewind, the old save would no longer join on to it.
            write_save(self._home.save_of(run.name), self._freeze())
        try:
            self._record()
        finally:
            if closing or run.over:
                run.release()
        return wrote

    def _place(self) -> tuple[int, int, bool]:
        game = self.run.game
        return game.history.length, game.world.level.depth, bool(game.world.ending)

    def _is_due(self) -> bool:
        if self._saved_at is None or self.run.undone:
            return True
        (commands, depth, ended), (then, depth_then, ended_then) = self._place(), self._saved_at
        if ended != ended_then:  # At once, or killing the game in mid-animation would undo it.
            return True
        stale = commands - then >= AUTOSAVE_COMMANDS or depth != depth_then
        return stale and not self.run.game.busy

    def _record(self) -> None:
        undone = self.run.undone
        while undone:
            self._recorder.flush(undone[0])
            del undone[0]
        self._recorder.flush(self.run.game.history)
