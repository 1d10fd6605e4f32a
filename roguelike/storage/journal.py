"""A save's journal, in its `.tail` file: the commands that have finished since it was written.

Adding to it is cheap enough to do before every frame, which writing a save is not. Every few
commands it takes a snapshot, so that a load has only those few to play again.
"""

import zlib
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, cast

from msgspec import Raw, Struct, msgpack

from roguelike.base.errors import InputError
from roguelike.base.files import MAX_FILE_BYTES, read_bytes
from roguelike.content.catalogue import Content
from roguelike.loop.game import Game
from roguelike.loop.history import Check, Played, encode_present
from roguelike.loop.snapshots import Snapshot
from roguelike.model.codec import MAX_UNPACKED_BYTES, decode, encode, inflate
from roguelike.model.commands import Command
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.storage.formats import Format, append, framed, frames_in
from roguelike.storage.playback import goes_as_it_went

FORMAT = Format("tail", 1)
LONGEST = 10_000  # Commands. Only a disk that refuses every save lets a journal grow so long.
SNAPSHOT_COST = 150  # As a history counts it: three quiet commands, or more on a large level.
CELLS_PER_COST = 100


class JournalEntry(Struct, array_like=True, omit_defaults=True):
    command: Raw  # Left encoded, so that listing saves needs no content.
    check: Check  # The world's checksum afterwards.
    turns: int  # The hero's count of actions.
    depth: int
    world: Snapshot | None = None  # Afterwards. The levels that the hero has left are the save's.


class Journal:
    """Follows one game, from the moment at which `saved_game` was made of it."""

    def __init__(self, path: Path, saved_game: Raw, game: Game) -> None:
        self._path, self._header, self.size = path, _header(saved_game), 0
        self.history = game.history
        self.start = self.end = game.history.length
        self._left_levels = _revisions(game)
        self._snapshot: Snapshot | None = None
        self._cost = game.history.cost  # When that was made.

    def outgrown(self, game: Game) -> bool:
        """Whether the levels that the hero has left are no longer those in the save."""
        return _revisions(game) != self._left_levels

    def extend(self, game: Game) -> None:
        """Add the commands that have finished since the last call."""
        entries: list[JournalEntry] = []
        for checkpoint in reversed(self.history.checkpoints):
            new = slice(max(self.end - checkpoint.start, 0), len(checkpoint.checks))
            played = zip(
                checkpoint.commands[new], checkpoint.checks[new], checkpoint.turns[new], strict=True
            )
            entries[:0] = [
                JournalEntry(Raw(encode(command)), check, turns, game.world.level.depth)
                for command, check, turns in played
            ]
            if checkpoint.start <= self.end:
                break
        if not entries:
            return
        if snapshot := self._snapshot_due(game):
            entries[-1].world = snapshot.for_file()
        data = (b"" if self.size else self._header) + framed(entries)
        self.size = append(self._path, self.size, data)
        self.end += len(entries)
        if snapshot:
            self._snapshot, self._cost = snapshot, self.history.cost

    def _snapshot_due(self, game: Game) -> Snapshot | None:
        due_at = self._cost + SNAPSHOT_COST + game.world.level.known.size // CELLS_PER_COST
        if self.history.just_opened:  # That key has paid for a snapshot already.
            due_at += SNAPSHOT_COST
        if self.history.cost < due_at or game.busy or game.world.ending or self.outgrown(game):
            return None
        return Snapshot.of(encode_present(game.world), self._snapshot)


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
    room, snapshot = MAX_UNPACKED_BYTES, None
    try:
        for frame in islice(frames_in(body), LONGEST):
            entry = msgpack.decode(plain := inflate(frame, MAX_FILE_BYTES), type=JournalEntry)
            room -= len(plain) + (entry.world.size if entry.world else 0)
            if room < 0:
                raise ValueError("it is too large")
            if entry.world:
                entry.world.attach(snapshot)
                snapshot = entry.world
            entries.append(entry)
    except (ValueError, RecursionError):
        entries.append(None)
    return entries


def skip_to_snapshot(
    entries: list[JournalEntry | None], start: int, content: Content
) -> tuple[World | None, Played]:
    """The last snapshot's world, if any, and the commands before it. Raises `ValueError`."""
    whole = list(filter(None, entries))
    while whole and not whole[-1].world:
        whole.pop()
    encoded = msgpack.encode([entry.command for entry in whole])
    commands = decode(encoded, list[Command], content)
    played = Played(start, commands, [e.check for e in whole], [e.turns for e in whole])
    snapshot = whole[-1].world if whole else None
    return snapshot.decoded(World, content) if snapshot else None, played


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


def _revisions(game: Game) -> list[tuple[Level, int]]:
    return [(level, level.revision) for level in game.world.left_levels.values()]
