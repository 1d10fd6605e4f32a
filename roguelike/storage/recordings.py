"""Recording files: a format line, then frames that are only ever appended."""

import itertools
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec import Struct, msgpack, structs

from roguelike.base.errors import InputError
from roguelike.base.files import MAX_FILE_BYTES, read_bytes, write_atomically
from roguelike.content.catalogue import Content
from roguelike.content.regions import LevelId
from roguelike.loop.history import Checkpoint, History
from roguelike.model.codec import MAX_UNPACKED_BYTES, from_plain, inflate
from roguelike.model.commands import Command
from roguelike.storage.formats import Format, ShrunkError, append, framed, frames_in
from roguelike.storage.migration import migrate_frame
from roguelike.storage.playback import before

FORMAT = Format("recording", 2)
FULL_AT = MAX_FILE_BYTES * 3 // 4  # A longer game goes on in a new file, so each can be read.


class Opened(Struct, array_like=True, tag=0):
    """A checkpoint begins. It has b"" for each level that is as it was.

    Only a rewind's has commands already: in one frame, no crash can take back more than it did.
    """

    checkpoint: Checkpoint


class Played(Struct, array_like=True, tag=1):
    """One command to a frame, so that the file is the same however often it was flushed."""

    command: Command
    check: int
    turn: int


class _Mods(Struct):
    mods: tuple[str, ...] = ()


class Recording(NamedTuple):
    checkpoints: list[Checkpoint]
    cut_short: bool


class Recorder:
    """Keeps a run's recording up to date with its history."""

    def __init__(self, folder: Path, run_name: str, history: History) -> None:
        self._folder, self._run_name, self._history = folder, run_name, history
        self._part = 1
        self._checkpoint, self._written = 0, -1  # -1: not even the checkpoint's opening.
        self._rewound = False
        self._levels: dict[LevelId, bytes] = {}
        self._size: int | None = None

    @property
    def path(self) -> Path:
        """The file that is being added to."""
        return _part_path(self._folder, self._run_name, self._part)

    def flush(self, history: History | None = None) -> None:
        """Write what is new. Another `history`, as after a rewind, takes back what it overlaps."""
        if history and history is not self._history:
            self._history, self._checkpoint, self._written = history, 0, -1
            self._rewound = True
        checkpoints = self._history.checkpoints
        while True:
            checkpoint = checkpoints[self._checkpoint]
            if self._written < 0:
                self._open(checkpoint, count := len(checkpoint.checks) if self._rewound else 0)
                self._written, self._rewound = count, False
            new = slice(self._written, len(checkpoint.checks))
            if checkpoint.checks[new]:
                self._append(
                    *map(
                        Played,
                        checkpoint.commands[new],
                        checkpoint.checks[new],
                        checkpoint.turns[new],
                    )
                )
                self._written = new.stop
            if checkpoint is checkpoints[-1]:
                return
            self._checkpoint, self._written = self._checkpoint + 1, -1

    def _open(self, checkpoint: Checkpoint, commands: int) -> None:
        while self._size is None or self._size > FULL_AT:
            if self._size is not None:
                self._part, self._levels = self._part + 1, {}
            self._size = _whole_length(self.path)
        levels = {
            level: b"" if self._levels.get(level) is data else data
            for level, data in checkpoint.levels.items()
        }
        self._append(Opened(structs.replace(checkpoint.first(commands), levels=levels)))
        self._levels = checkpoint.levels

    def _append(self, *frames: Opened | Played) -> None:
        data = b"" if self._size else FORMAT.first_line
        try:
            self._size = append(self.path, self._size or 0, data + framed(frames))
        except ShrunkError:  # Begin again, with all that this sitting has played.
            self._size, self._levels, self._checkpoint, self._written = None, {}, 0, -1
            raise


def write_recording(path: Path, history: History, force: bool = False) -> None:
    """Write a whole game at once. Without `force`, a file that would change is refused."""
    with TemporaryDirectory() as folder:
        Recorder(Path(folder), path.stem, history).flush()
        for part in sorted(Path(folder).iterdir(), reverse=True):
            write_atomically(path.with_name(part.name), part.read_bytes(), force=force)


def _part_path(folder: Path, run_name: str, part: int) -> Path:
    return folder / (f"{run_name}-part{part}.rec" if part > 1 else f"{run_name}.rec")


def parts_of(folder: Path, run_name: str) -> list[Path]:
    """The files of a run's recording, in order."""
    paths = (_part_path(folder, run_name, part) for part in itertools.count(1))
    return list(itertools.takewhile(Path.exists, paths))


def run_of(path: Path) -> str:
    """The name of the run that a recording's file belongs to, or its own if the first has gone."""
    name = re.sub(r"-part\d+$", "", path.stem)
    return name if path in parts_of(path.parent, name) else path.stem


def _whole_length(path: Path) -> int:
    """How much of the file can be added to. One in another format counts as full."""
    if not path.exists() or not path.stat().st_size:
        return 0
    try:
        data = read_bytes(path)
    except InputError:
        return FULL_AT + 1
    if not data.startswith(FORMAT.first_line):
        return FULL_AT + 1
    body = FORMAT.body_of(data)
    return len(FORMAT.first_line) + sum(4 + len(frame) for frame in frames_in(body))


def read_recording(path: Path, content: Content) -> Recording:
    """Read a file, migrating it if it is old. Raises `InputError`."""
    checkpoints: list[Checkpoint] = []
    whole = unpacked = 0
    decoder = msgpack.Decoder(Opened | Played, dec_hook=partial(from_plain, content=content))
    try:
        body = FORMAT.body_of(file := read_bytes(path))
        outdated = not file.startswith(FORMAT.first_line)
        for data in frames_in(body):
            plain = inflate(data)
            whole, unpacked = whole + 4 + len(data), unpacked + len(plain)
            if unpacked > MAX_UNPACKED_BYTES:
                raise ValueError("it is over the limit of 128 MiB once unpacked")
            _add(checkpoints, decoder.decode(migrate_frame(plain) if outdated else plain))
        if not checkpoints:
            raise ValueError("it is cut short before its first snapshot")
    except (ValueError, RecursionError) as error:
        raise unreadable(path, error) from error
    return Recording(checkpoints, cut_short=whole < len(body))


def unreadable(path: Path, cause: Exception) -> InputError:
    """The error for a recording that cannot be used."""
    return InputError(f"{path}: cannot read this recording: {cause}")


def recorded_mods(path: Path) -> tuple[str, ...]:
    """The mods that a recording needs. Any damage is left for `read_recording` to report."""
    with suppress(ValueError, RecursionError):
        for data in frames_in(FORMAT.body_of(read_bytes(path))):
            return msgpack.decode(inflate(data), type=tuple[int, _Mods])[1].mods
    return ()


def recorded_checkpoints(folder: Path, run_name: str, content: Content) -> list[Checkpoint]:
    """A run's checkpoints from all its files. An unreadable file loses those before it too."""
    checkpoints: list[Checkpoint] = []
    for path in parts_of(folder, run_name):
        try:
            more = read_recording(path, content).checkpoints
            checkpoints = before(checkpoints, more[0].start) + more
        except InputError:
            checkpoints = []
    return checkpoints


def _add(checkpoints: list[Checkpoint], frame: Opened | Played) -> None:
    if isinstance(frame, Played):
        if not checkpoints:
            raise ValueError("its commands are out of order")
        checkpoints[-1].commands.append(frame.command)
        checkpoints[-1].checks.append(frame.check)
        checkpoints[-1].turns.append(frame.turn)
        return
    new = frame.checkpoint
    if not len(new.commands) == len(new.checks) == len(new.turns):
        raise ValueError("its commands and checksums do not match")
    earlier = checkpoints[-1].levels if checkpoints else {}
    new.levels = {level: data or earlier.get(level, b"") for level, data in new.levels.items()}
    # A run that was rewound, or resumed from an older save, takes back what had followed.
    if checkpoints and new.start <= max(checkpoints[-1].start, checkpoints[-1].end - 1):
        checkpoints[:] = before(checkpoints, new.start)
    checkpoints.append(new)
