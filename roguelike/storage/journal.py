"""A save's journal, in its `.tail` file: the commands that have finished since it was written.

Adding to it is cheap enough to do before every frame, which writing a save is not.
"""

import zlib
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, cast

from msgspec import Raw, Struct, msgpack

from roguelike.base.errors import InputError
from roguelike.base.files import read_bytes
from roguelike.loop.game import Game
from roguelike.loop.history import History
from roguelike.model.codec import decode, encode, inflate
from roguelike.model.commands import Command
from roguelike.storage.formats import Format, append, framed, frames_in
from roguelike.storage.playback import goes_as_it_went

FORMAT = Format("tail", 1)
LONGEST = 10_000  # Commands. Only a disk that refuses every save lets a journal grow so long.
LONGEST_ENTRY = 4096  # Bytes, unpacked.


class JournalEntry(Struct, array_like=True):
    command: Raw  # Left encoded, so that listing saves needs no content.
    check: int  # The world's checksum afterwards.
    turns: int  # The hero's count of actions.
    depth: int


class Journal:
    """Follows one history, from the moment at which `saved_game` was made of it."""

    def __init__(self, path: Path, saved_game: Raw, history: History) -> None:
        self._path, self._header, self._size = path, _header(saved_game), 0
        self.history = history
        self.start = self.end = history.length

    def extend(self, depth: int) -> None:
        """Add the commands that have finished since the last call."""
        entries: list[JournalEntry] = []
        for checkpoint in reversed(self.history.checkpoints):
            new = slice(max(self.end - checkpoint.start, 0), len(checkpoint.checks))
            played = zip(
                checkpoint.commands[new], checkpoint.checks[new], checkpoint.turns[new], strict=True
            )
            entries[:0] = [
                JournalEntry(Raw(encode(c)), check, turns, depth) for c, check, turns in played
            ]
            if checkpoint.start <= self.end:
                break
        if entries:
            data = (b"" if self._size else self._header) + framed(entries)
            self._size = append(self._path, self._size, data)
            self.end += len(entries)


def _header(saved_game: Raw) -> bytes:
    """It names its save, so the journal of an earlier one is never played after a later one."""
    return FORMAT.first_line + zlib.crc32(saved_game).to_bytes(4)


def read_journal(path: Path, saved_game: Raw) -> list[JournalEntry | None]:
    """The commands since this save. None stands for the first damaged one, and ends the list."""
    data, opening = b"", _header(saved_game)
    with suppress(InputError):
        data = read_bytes(path)
    body = data[len(opening) :] if data.startswith(opening) else b""
    entries: list[JournalEntry | None] = []
    try:
        for frame in islice(frames_in(body), LONGEST):
            entries.append(msgpack.decode(inflate(frame, LONGEST_ENTRY), type=JournalEntry))
    except (ValueError, RecursionError):
        entries.append(None)
    return entries


def play_journal(game: Game, entries: list[JournalEntry | None]) -> int:
    """Play the commands, and count those that go as they went. Any other spoils the game."""
    for count, entry in enumerate(entries):
        if entry is None:
            return count
        try:
            command = decode(bytes(entry.command), cast(Any, Command), game.world.content)
        except ValueError:
            return count
        if not goes_as_it_went(game, command, entry.check):
            return count
    return len(entries)
