"""Keeping one run's files up to date: its save, that save's tail, its recording and its ending."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from roguelike.base.files import remove_file, write_atomically
from roguelike.storage.endings import conclude
from roguelike.storage.home import Home
from roguelike.storage.journal import Journal
from roguelike.storage.locks import claim, stamp
from roguelike.storage.recordings import Recorder
from roguelike.storage.runs import Run
from roguelike.storage.saves import Save, damaged_path, remove_drafts, to_bytes

AUTOSAVE_COMMANDS = 250  # About the most that a load has to play again.


class Autosaver:
    def __init__(self, home: Home, run: Run, freeze: Callable[[], Save]) -> None:
        self.run, self._home, self._freeze = run, home, freeze
        self._recorder = Recorder(home.recordings, run.name, [*run.undone, run.game.history][0])
        self._journal: Journal | None = None
        self._depth, self._ended = 0, False  # As of the last save.
        self.owed = False  # A save has been asked for or tried, and has not been completed.
        self._concluded = False
        self._faults: list[OSError] = []

    def secure(self) -> None:
        """Do the least that lets the game as it stands outlive the process."""
        if self._concluded:
            return
        if self.run.over or self._needs_save():
            self.keep(closing=False)
        elif self.run.claim:
            self._extend_journal()

    def keep(self, closing: bool) -> bool:
        """Write whatever is due. Returns whether all is now well, or raises the first fault."""
        run, self._faults = self.run, []
        if not self._concluded:
            self._claim()
            with self._noting_faults():
                self._extend_journal()
            due = closing or bool(self._faults) or self._is_due()
            # The recording must always reach the save: so it goes on before the save is written,
            # and is taken back by a rewind only afterwards.
            with self._noting_faults():
                self._recorder.flush()
            if run.over:
                conclude(self._home, run)
                self._concluded, self.owed = True, False
            elif due:
                self._save()
        with self._noting_faults():
            self._record()
        if run.claim and (closing or run.over):
            run.left_as = stamp(self._home, run.name)
            run.release()
        if self._faults:
            raise self._faults[0]
        return not self.owed

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        """One file's trouble is no reason to neglect the others."""
        try:
            yield
        except OSError as error:
            self._faults.append(error)

    def _claim(self) -> None:
        run = self.run
        run.claim = run.claim or claim(self._home, run.name, run.left_as)

    def _extend_journal(self) -> None:
        if self._journal and self._journal.history is self.run.game.history:
            self._journal.extend(self.run.game.world.level.depth)

    def _needs_save(self) -> bool:
        """Whether something has happened that a tail cannot hold."""
        game = self.run.game
        if bool(game.world.ending) != self._ended:  # Or a kill in mid-animation would undo it.
            return True
        unfollowed = self._journal is None or self._journal.history is not game.history
        return unfollowed and not (self.owed and game.busy)

    def _is_due(self) -> bool:
        game = self.run.game
        if self._needs_save():
            return True
        if game.busy or not self._journal:  # A save in mid-command is slow.
            return False
        long = self._journal.end - self._journal.start >= AUTOSAVE_COMMANDS
        rested = not game.history.just_opened  # No key pays for both a snapshot and a save.
        return self.owed or (rested and (long or game.world.level.depth != self._depth))

    def _save(self) -> None:
        home, run, self.owed = self._home, self.run, True
        if self._journal is None:
            remove_drafts(home, run.name)
        if run.damaged is not None:
            write_atomically(damaged_path(home, run.name, run.damaged), run.damaged)
            run.damaged = None
        save, world = self._freeze(), run.game.world
        write_atomically(home.save_of(run.name), data := to_bytes(save), force=True)
        self._journal = Journal(home.journal_of(run.name), save.game, run.game.history)
        self._depth, self._ended = world.level.depth, bool(world.ending)
        with self._noting_faults():
            remove_file(home.journal_of(run.name))
            write_atomically(home.spare_of(run.name), data, force=True)
            self.owed = False

    def _record(self) -> None:
        undone = self.run.undone
        while undone:
            self._recorder.flush(undone[0])
            del undone[0]
        self._recorder.flush(self.run.game.history)
