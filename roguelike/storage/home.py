"""Where the player's files live, and the locks that keep each run to one window or terminal."""

import os
import re
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple, TypeAlias

import platformdirs

from roguelike.base.errors import InputError
from roguelike.base.files import visible

Stamp: TypeAlias = list[tuple[int, int]]
_stand_in = ContextVar["Home | None"]("home", default=None)


class Home(NamedTuple):
    data: Path
    config: Path
    added_mods: tuple[Path, ...] = ()  # Given by `--mod`, and not installed.

    @classmethod
    def of_user(cls) -> "Home":
        """The platform's folders, or `ROGUELIKE_HOME` if that is set."""
        if home := _stand_in.get():
            return home
        if chosen := os.environ.get("ROGUELIKE_HOME"):
            return cls(Path(chosen).absolute(), Path(chosen).absolute())
        folders = platformdirs.PlatformDirs("tallowdeep", appauthor=False)
        return cls(folders.user_data_path, folders.user_config_path)

    def adding(self, *mods: Path) -> "Home":
        """The same, with more mods that are not installed."""
        return self._replace(added_mods=(*self.added_mods, *mods))

    @property
    def saves(self) -> Path:
        """The folder of saves."""
        return self.data / "saves"

    @property
    def recordings(self) -> Path:
        """The folder of recordings."""
        return self.data / "recordings"

    @property
    def reports(self) -> Path:
        """The folder of bug reports."""
        return self.data / "reports"

    @property
    def vaults(self) -> Path:
        """The folder of the player's own vaults."""
        return self.data / "vaults"

    @property
    def mods(self) -> Path:
        """The folder of mods."""
        return self.data / "mods"

    @property
    def scores(self) -> Path:
        """The folder of scores."""
        return self.data / "scores"

    @property
    def record(self) -> Path:
        """The folder of the record between games."""
        return self.data / "record"

    def entry_of(self, run_name: str) -> Path:
        """A finished run's part of the record."""
        return self.record / f"{run_name}.run"

    def save_of(self, run_name: str) -> Path:
        """A run's save."""
        return self.saves / f"{run_name}.save"

    @property
    def recovery(self) -> Path:
        """The folder of spares and journals."""
        return self.data / "recovery"

    def spare_of(self, run_name: str) -> Path:
        """The copy of a run's save."""
        return self.recovery / f"{run_name}.spare"

    def journal_of(self, run_name: str) -> Path:
        """The commands since a run's save."""
        return self.recovery / f"{run_name}.tail"

    def score_of(self, run_name: str) -> Path:
        """A run's score."""
        return self.scores / f"{run_name}.score"

    def morgue_of(self, run_name: str) -> Path:
        """A run's morgue file."""
        return self.data / "morgue" / f"{run_name}.txt"

    def set_aside(self, folder: str, run_name: str, data: bytes) -> Path:
        """Where a save is kept before it is replaced. Other bytes of that run get another name."""
        return self.data / folder / f"{run_name}-{zlib.crc32(data):08x}.save"

    @property
    def settings(self) -> Path:
        """The settings file."""
        return self.config / "settings.json"

    @property
    def mod_choices(self) -> Path:
        """The file that says which mods are off."""
        return self.config / "mods.json"


@contextmanager
def using_home(home: Home) -> Iterator[None]:
    """Within this, `Home.of_user` gives this one. It is how `--mod` reaches every reader."""
    token = _stand_in.set(home)
    try:
        yield
    finally:
        _stand_in.reset(token)


def unique_name() -> str:
    """A file name for a new run. Nothing that the player typed goes into it."""
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}"


def first_name(file_name: str) -> str:
    """The name that a run was given, from that of a copy such as "NAME (1)"."""
    found = re.search(r"\d{8}-\d{6}-[0-9a-f]{6}", file_name)
    return found[0] if found else file_name


def lock_run(home: Home, run_name: str, unlocked_stamp: Stamp | None = None) -> ExitStack:
    """Lock a run until the result is closed. The system also lets go if the process dies.

    A game that was played with no lock gives its `unlocked_stamp`, in case another has had the run.
    """
    import filelock  # Only here, as it would slow the way to the title.

    folder = home.data / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            held.enter_context(filelock.FileLock(folder / f"{run_name}.lock", blocking=False))
        except filelock.Timeout as error:
            told = "This run is open in another window or terminal. Close that one first."
            raise InputError(told) from error
        if unlocked_stamp not in (None, file_stamp(home, run_name)):
            raise InputError("This run has since gone on in another window or terminal.")
        return held.pop_all()


def save_paths(home: Home) -> list[Path]:
    """The saves' files. One whose run has been scored is only waiting to be removed."""
    paths = visible(home.saves.glob("*.save"))
    return [path for path in paths if not home.score_of(path.stem).exists()]


def file_stamp(home: Home, run_name: str) -> Stamp:
    """When the run's save and its journal were last written, and their sizes."""
    return [_stamp(home.save_of(run_name)), _stamp(home.journal_of(run_name))]


def _stamp(path: Path) -> tuple[int, int]:
    try:
        found = path.stat()
    except OSError:
        return 0, 0
    return found.st_mtime_ns, found.st_size
