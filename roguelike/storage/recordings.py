"""Recording files: a format line, then for each checkpoint a frame that opens it, and its commands.

Only a file's end ever changes. It is the same however often it was flushed, or the game rewound.
"""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec import convert, msgpack

from roguelike.base.errors import InputError
from roguelike.base.files import MAX_FILE_BYTES, read_bytes, write_atomically
from roguelike.content.catalogue import Content
from roguelike.loop.history import Checkpoint, History, Played
from roguelike.model.codec import MAX_UNPACKED_BYTES, from_plain, inflate
from roguelike.storage.formats import Format, ShrunkError, append, framed, frames_in
from roguelike.storage.migration import migrate_frames
from roguelike.storage.playback import before, caught_up
from roguelike.storage.recording_frames import Commands, Opening

FORMAT = Format("recording", 2)
# A longer game goes on in a new file, so that each can be read.
FULL_AT, FULL_UNPACKED_AT = MAX_FILE_BYTES * 3 // 4, MAX_UNPACKED_BYTES * 3 // 4


class Recording(NamedTuple):
    checkpoints: list[Checkpoint]
    cut_short: bool


@dataclass
class _Written:
    """A checkpoint as its file holds it."""

    checkpoint: Checkpoint
    unpacked: int  # The size of the file's snapshots, up to and with its own.
    commands_at: int  # Where its two frames end.
    end: int


class Recorder:
    """Keeps a run's recording up to date with its history."""

    def __init__(
        self, folder: Path, run_name: str, history: History, lead_in: Played | None = None
    ) -> None:
        """A run that was loaded gives its `lead_in`, in case a kill kept that from the file."""
        self._folder, self._run_name, self._history = folder, run_name, history
        self._lead_in = lead_in
        self._part = 0  # Until the folder has been looked at.
        self._written: list[_Written] = []
        self._index, self._opened = 0, False  # The checkpoint that is being written.

    @property
    def path(self) -> Path:
        """The file that is being added to."""
        return _part_path(self._folder, self._run_name, self._part)

    def flush(self, history: History | None = None) -> None:
        """Write what is new. Another `history`, as after a rewind, takes back what it overlaps."""
        if history and history is not self._history:
            self._history, self._index, self._opened = history, 0, False
        if not self._part:
            self._take_up_file()
        checkpoints = self._history.checkpoints
        while True:
            checkpoint = checkpoints[self._index]
            if not self._opened:
                self._open(checkpoint)
                self._opened, self._lead_in = True, None
            if checkpoint.end != self._written[-1].checkpoint.end:
                self._write_commands(checkpoint.played)
            if checkpoint is checkpoints[-1]:
                return
            self._index, self._opened = self._index + 1, False

    def _take_up_file(self) -> None:
        """Go on in the run's last file, unless that is damaged or in another format."""
        self._part = max(len(parts_of(self._folder, self._run_name)), 1)
        if not (self.path.exists() and self.path.stat().st_size):
            return
        try:
            data = read_bytes(self.path)
            if not data.startswith(FORMAT.first_line):
                raise ValueError("it is in another format")
            self._written = _parsed(data, self._history.content)
        except (InputError, ValueError, RecursionError):
            self._part += 1

    def _open(self, checkpoint: Checkpoint) -> None:
        written = self._written
        while written and written[-1].checkpoint.start > checkpoint.start:
            written.pop()
        if written and written[-1].checkpoint.start == checkpoint.start:
            if _opens_alike(written[-1].checkpoint, checkpoint):
                self._write_commands(checkpoint.played)
                return
            written.pop()
        if written:
            self._end_at(checkpoint.start)
            if written[-1].end > FULL_AT or written[-1].unpacked > FULL_UNPACKED_AT:
                self._part += 1
                written.clear()
        last = written[-1] if written else None
        frame = Opening.of(checkpoint, last.checkpoint if last else None)
        data = (b"" if last else FORMAT.first_line) + framed([frame])
        written.append(_added(frame, last, self._write_at(last.end if last else 0, data)))

    def _end_at(self, position: int) -> None:
        """Have the last checkpoint's commands lead just up to the one that is about to open."""
        last = self._written[-1].checkpoint
        wanted = last.first(position - last.start)
        if self._lead_in and self._lead_in.end == position:
            [wanted] = caught_up([last], self._lead_in)
        if wanted.checks != last.checks:
            self._write_commands(wanted.played)

    def _write_commands(self, played: Played) -> None:
        """Replace the last checkpoint's: they pack far better together than one by one."""
        last = self._written[-1]
        last.checkpoint, last.end = last.checkpoint.first(0), last.commands_at
        last.end = self._write_at(
            last.end, framed([Commands.of(played)] if played.commands else [])
        )
        last.checkpoint.extend(played)

    def _write_at(self, offset: int, data: bytes) -> int:
        try:
            return append(self.path, offset, data)
        except ShrunkError:  # Begin again, with all that this sitting has played.
            self._part, self._written, self._index, self._opened = 0, [], 0, False
            raise


def _opens_alike(one: Checkpoint, other: Checkpoint) -> bool:
    return one.rules == other.rules and one.world.same_as(other.world)


def _added(frame: Opening, last: _Written | None, end: int) -> _Written:
    """The checkpoint that a frame opens. It follows `last` in the file, and reaches to `end`."""
    unpacked = (last.unpacked if last else 0) + sum(each.size for each in frame.snapshots)
    return _Written(frame.after(last.checkpoint if last else None), unpacked, end, end)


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


def read_recording(path: Path, content: Content) -> Recording:
    """Read a file, migrating it if it is old. Raises `InputError`."""
    try:
        written = _parsed(data := read_bytes(path), content)
        if not written:
            raise ValueError("it is cut short before its first snapshot")
    except (ValueError, RecursionError) as error:
        raise unreadable(path, error) from error
    return Recording([each.checkpoint for each in written], written[-1].end < len(data))


def _parsed(data: bytes, content: Content) -> list[_Written]:
    body = FORMAT.body_of(data)
    end, unpacked = len(data) - len(body), 0

    def inflated() -> Iterator[bytes]:
        nonlocal end, unpacked
        for packed in frames_in(body):
            plain = inflate(packed)
            end, unpacked = end + 4 + len(packed), unpacked + len(plain)
            yield plain

    decoder = msgpack.Decoder(Opening | Commands, dec_hook=partial(from_plain, content=content))
    current = data.startswith(FORMAT.first_line)
    written: list[_Written] = []
    frames = map(decoder.decode, inflated()) if current else migrate_frames(inflated(), content)
    for frame in frames:
        last = written[-1] if written else None
        if isinstance(frame, Opening):
            new = _added(frame, last, end)
            unpacked += new.unpacked - (last.unpacked if last else 0)
            _take_back(written, frame.start)
            written.append(new)
        elif last:
            last.checkpoint.extend(frame.played(last.checkpoint.end))
            last.end = end
        else:
            raise ValueError("its commands are out of order")
        if unpacked > MAX_UNPACKED_BYTES:
            raise ValueError("it is over the limit of 128 MiB once unpacked")
    return written


def _take_back(written: list[_Written], position: int) -> None:
    """In format 1, what a rewind took back stayed in the file."""
    while written and written[-1].checkpoint.start >= position:
        written.pop()
    if written and (last := written[-1].checkpoint).end > position:
        written[-1].checkpoint = last.first(position - last.start)


def unreadable(path: Path, cause: Exception) -> InputError:
    """The error for a recording that cannot be used."""
    return InputError(f"{path}: cannot read this recording: {cause}")


def recorded_mods(path: Path) -> tuple[str, ...]:
    """The mods that a recording needs. Any damage is left for `read_recording` to report."""
    with suppress(ValueError, RecursionError):
        for data in frames_in(FORMAT.body_of(read_bytes(path))):
            match msgpack.decode(inflate(data)):
                case [0, *_, [_, mods]] | [0, {"mods": mods}]:  # Format 2, and format 1.
                    return convert(mods, tuple[str, ...])
            break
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
