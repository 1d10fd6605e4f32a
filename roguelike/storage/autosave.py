"""Keeping one run's files up to date: its save, journal, recording and ending."""

import glob
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from roguelike.base.errors import InputError
from roguelike.base.files import remove_file, write_atomically
from roguelike.base.text import readable
from roguelike.storage.endings import end_run
from roguelike.storage.home import Home, file_stamp, lock_run
from roguelike.storage.journal import Journal
from roguelike.storage.recordings import Recorder
from roguelike.storage.runs import Run
from roguelike.storage.saves import Save, to_bytes

AUTOSAVE_COMMANDS = 250  # About the most that a power cut can lose.
AUTOSAVE_BYTES = 2**18  # Of a journal, which a load has to read.


class Autosaver:
    """Trouble with the disk is reported until it is over, and play goes on."""

    def __init__(self, home: Home, run: Run, to_save: Callable[[], Save]) -> None:
        self.run, self._home, self._to_save = run, home, to_save
        history = [*run.undone, run.game.history][0]
        self._recorder = Recorder(home.recordings, run.name, history, run.lead_in)
        self._journal: Journal | None = None
        self._ended = False  # As of the last save.
        self.save_pending = False  # A save has been asked for or tried, and has not been completed.
        self._run_ended = False
        self._faults: list[OSError] = []
        self.trouble = ""
        self._loaded = (history, history.length) if run.lead_in else None

    def save_last_command(self) -> str:
        """Do the least that lets the game as it stands outlive the process. Returns any trouble."""
        if self._run_ended or self._just_loaded():
            return self.trouble
        if self.run.over or self._needs_save():
            return self.autosave()
        try:
            if self.run.lock:
                self._extend_journal()
        except OSError as error:
            self.trouble = cannot("save", error)
        return self.trouble

    def autosave(self, closing: bool = False) -> str:
        """Write whatever is due, or everything if `closing`. Returns any trouble."""
        if self.run.mode == "explorer":
            self.run.load_past()  # Now that a frame is up, so that no rewind has to wait for it.
        try:
            self._write(closing)
            self.trouble = self.trouble if self.save_pending else ""
        except (OSError, InputError) as error:
            self.trouble = cannot("save", error)
        return self.trouble

    def _write(self, closing: bool) -> None:
        run, self._faults = self.run, []
        if not self._run_ended:
            self._lock()
            with self._noting_faults():
                self._extend_journal()
            due = closing or bool(self._faults) or self._is_due()
            # The recording must always reach the save: so it goes on before the save is written,
            # and is taken back by a rewind only afterwards.
            with self._noting_faults():
                self._recorder.flush()
            if run.over:
                end_run(self._home, run)
                self._run_ended, self.save_pending = True, False
            elif due:
                self._save()
        with self._noting_faults():
            self._record()
        if run.lock and (closing or run.over):
            run.unlocked_stamp = file_stamp(self._home, run.name)
            run.release()
        if self._faults:
            raise self._faults[0]

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        """One file's trouble is no reason to neglect the others."""
        try:
            yield
        except OSError as error:
            self._faults.append(error)

    def _lock(self) -> None:
        run = self.run
        run.lock = run.lock or lock_run(self._home, run.name, run.unlocked_stamp)

    def _extend_journal(self) -> None:
        if self._journal and self._journal.history is self.run.game.history:
            self._journal.extend(self.run.game)

    def _just_loaded(self) -> bool:
        """Whether the files that it came from still hold all that has happened."""
        game = self.run.game
        return self._loaded == (game.history, game.history.length) and not game.world.ending

    def _needs_save(self) -> bool:
        """Whether something has happened that a journal cannot hold."""
        game = self.run.game
        if bool(game.world.ending) != self._ended:  # Or a kill in mid-animation would undo it.
            return True
        journal_outdated = self._journal is None or self._journal.history is not game.history
        return journal_outdated and not (self.save_pending and game.busy)

    def _is_due(self) -> bool:
        game = self.run.game
        if self._needs_save():
            return True
        if game.busy or not self._journal:  # A save in mid-command is slow.
            return False
        long = self._journal.end - self._journal.start >= AUTOSAVE_COMMANDS
        moved_on = long or self._journal.size >= AUTOSAVE_BYTES or self._journal.outgrown(game)
        # No key pays for both a snapshot and a save.
        return self.save_pending or (moved_on and not game.history.just_opened)

    def _save(self) -> None:
        home, run, self.save_pending = self._home, self.run, True
        if self._journal is None:
            _remove_drafts(home, run.name)
        for path, kept in run.set_aside.items():
            write_atomically(path, kept)
        run.set_aside.clear()
        save, world = self._to_save(), run.game.world
        write_atomically(home.save_of(run.name), data := to_bytes(save), force=True)
        self._journal = Journal(home.journal_of(run.name), save.game, run.game)
        self._ended = bool(world.ending)
        with self._noting_faults():
            remove_file(home.journal_of(run.name))
            write_atomically(home.spare_of(run.name), data, force=True)
            self.save_pending = False

    def _record(self) -> None:
        undone = self.run.undone
        while undone:
            self._recorder.flush(undone[0])
            del undone[0]
        self._recorder.flush(self.run.game.history)


def cannot(what: str, error: Exception) -> str:
    """'Cannot save: No space left on device'."""
    return readable(f"Cannot {what}: {getattr(error, 'strerror', None) or error}")


def _remove_drafts(home: Home, run_name: str) -> None:
    """A process that is killed while writing leaves one. Only call this with the run locked."""
    for path in (home.save_of(run_name), home.spare_of(run_name)):
        with suppress(OSError):
            for draft in path.parent.glob(f".{glob.escape(path.name)}.*.tmp"):
                draft.unlink()
