"""Save files: a format line, then a compressed summary and game. Writing one, and taking it up."""

import zlib
from contextlib import ExitStack, suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from msgspec import Raw, Struct, msgpack, structs

from roguelike.base.errors import InputError
from roguelike.base.files import read_bytes
from roguelike.base.text import printable
from roguelike.content.catalogue import Content
from roguelike.content.regions import LevelId
from roguelike.loop.game import Bookmark, Game
from roguelike.loop.history import Checkpoint, Played, rules_of
from roguelike.loop.snapshots import LeftLevels, Snapshot, levels_in
from roguelike.model.codec import MAX_UNPACKED_BYTES, decode, encode, inflate
from roguelike.model.world import World
from roguelike.storage.changed_content import disguisable, fit_to_content
from roguelike.storage.formats import Format, NewerFormatError
from roguelike.storage.home import Home, file_stamp, first_name, lock_run, save_paths
from roguelike.storage.journal import JournalEntry, play_journal, read_journal, skip_to_snapshot
from roguelike.storage.migration import migrate_save
from roguelike.storage.mods import content_with
from roguelike.storage.recordings import recorded_checkpoints
from roguelike.storage.runs import NOTHING, Mode, Run
from roguelike.storage.scores import is_scored
from roguelike.storage.validation import check_world

FORMAT = Format("save", 2)


class Save(Struct):
    """A save file's contents."""

    hero: str
    depth: int
    turns: int
    game: Raw  # A `SavedGame`, left encoded until it is wanted, so that listing saves is quick.
    mods: tuple[str, ...] = ()
    mode: Mode = "classic"
    origin: str = ""  # The run's first name, which a copy of its file keeps.
    adventure: str = ""  # Its name, for the list.
    side_level: str = ""  # Likewise, if the hero is in one.
    climb: str = ""  # Likewise, the level of the way home.

    def __post_init__(self) -> None:
        self.hero, self.adventure = printable(self.hero), printable(self.adventure)
        self.side_level, self.climb = printable(self.side_level), printable(self.climb)

    @property
    def place(self) -> str:
        """'depth 3', 'The Mint, off depth 3' or 'homeward through The Rootways'."""
        if self.climb:
            return f"homeward through {self.climb}"
        inside = f"{self.side_level}, off " if self.side_level else ""
        return f"{inside}depth {self.depth}"


class SavedGame(Struct):
    """The controller and the screens are decoded apart, so that no change to them costs the run."""

    bookmark: Bookmark | None = None
    kept: bool = True
    rules: str = ""
    disguisable: list[str] = []
    control: Raw = NOTHING
    screens: Raw = NOTHING
    levels: dict[LevelId, Snapshot] = {}  # Those that the hero has left, which its world lacks.
    recent: Raw = NOTHING  # The `Played` that ends its recording, which a kill can cut off.


class OpenedSave(NamedTuple):
    """A save as it was found on the disk."""

    save: Save
    journal: list[JournalEntry | None]
    data: bytes  # What it was read from.
    damaged: bytes | None  # What the file itself holds, if its spare has had to stand in.


class SaveFile(NamedTuple):
    """A line of the list of saves."""

    path: Path
    save: Save | InputError
    damaged: bool = False

    @property
    def summary(self) -> str:
        """'Wren, depth 3, turn 812, Explorer'."""
        if isinstance(save := self.save, InputError):
            return "an unreadable save"
        mode = ", Explorer" if save.mode == "explorer" else ""
        modded = ", modded" if save.mods else ""
        if save.adventure:
            return f"{save.hero}, {save.adventure}, turn {save.turns}{mode}"
        return f"{save.hero}, {save.place}, turn {save.turns}{mode}{modded}"


def save_of(run: Run, control: Raw, screens: Raw) -> Save:
    """A run, with what its controller and its front end remember."""
    world, content = run.game.world, run.game.world.content
    bookmark = run.game.bookmark()
    levels = run.game.history.left.snapshots_of(bookmark.world)
    bookmark.world = structs.replace(bookmark.world, left_levels={})
    game = SavedGame(bookmark, run.kept, rules_of(content), disguisable(content))
    game.levels = {name: snapshot.alone() for name, snapshot in levels.items()}
    game.control, game.screens, game.recent = control, screens, Raw(encode(run.recent))
    summary = world.hero_name, world.level.depth, world.hero.actions
    origin, adventure = run.origin or run.name, world.adventure.name if world.adventure else ""
    inside = world.level.title if world.level.place.side else ""
    climb = world.level.title if world.level.place.climb else ""
    names = origin, adventure, inside, climb
    return Save(*summary, Raw(encode(game)), content.mods, run.mode, *names)


def to_bytes(save: Save) -> bytes:
    """A save as its file holds it."""
    return FORMAT.first_line + zlib.compress(msgpack.encode(save), level=1)


def from_bytes(data: bytes) -> Save:
    """The reverse of `to_bytes`. Raises `ValueError`."""
    return msgpack.decode(inflate(FORMAT.body_of(data)), type=Save)


def open_save(home: Home, path: Path) -> OpenedSave:
    """Read a save and its journal, or its spare if it is damaged. Raises `InputError`."""
    data, damaged = read_bytes(path), None
    try:
        save = from_bytes(data)
    except NewerFormatError as error:
        raise _unreadable(path, error) from error
    except (ValueError, RecursionError) as error:
        try:
            data, damaged = read_bytes(home.spare_of(path.stem)), data
            save = from_bytes(data)
        except (ValueError, RecursionError, InputError):
            raise _unreadable(path, error) from error
    return OpenedSave(save, read_journal(home.journal_of(path.stem), save.game), data, damaged)


def resume_run(home: Home, path: Path) -> Run:
    """Claim a saved run for this process, and load it. Raises `InputError` or `OSError`."""
    with ExitStack() as held:
        unlocked_stamp = None
        try:
            held.enter_context(lock_run(home, path.stem))
        except OSError:  # A read-only folder. Play goes on, and the autosaver will warn of it.
            unlocked_stamp = file_stamp(home, path.stem)
        run = load_run(home, path)
        run.lock, run.unlocked_stamp = None if unlocked_stamp else held.pop_all(), unlocked_stamp
    return run


def load_run(home: Home, path: Path) -> Run:
    """Load a save, migrating it if it is old, and play its journal. Nothing is written."""
    name = path.stem
    if home.score_of(name).exists():
        raise InputError("This run has ended. It is among the scores.")
    save, journal, data, damaged = open_save(home, path)
    outdated = not data.startswith(FORMAT.first_line)
    try:
        content, to_play = content_with(home, save.mods), journal
        if outdated:
            later, to_play = _last_old_snapshot(home, name, save, journal, content)
            save.game = migrate_save(save.game, save.mode, content, later)
            save.origin = first_name(name)
        run, played = run_from_save(save, name, content, to_play)
    except Exception as error:  # A world can be well formed, and still be impossible.
        raise _unreadable(path, error) from error
    if outdated:
        run.set_aside[original := home.set_aside("originals", name, data)] = data
        if journal:
            run.set_aside[original.with_suffix(".tail")] = read_bytes(home.journal_of(name))
    if damaged is not None:
        run.set_aside[kept := home.set_aside("damaged", name, damaged)] = damaged
        run.news.append(
            "This run's save was damaged, so its last good one has taken its place. "
            f"The damaged file is kept as {kept}"
        )
    if played < len(to_play):
        turn = run.game.world.hero.actions
        run.news.append(
            "The game was cut off, and its last commands cannot be played again: their file is "
            f"damaged, or the rules have changed. You go on from turn {turn}."
        )
    if run.mode == "classic" and is_scored(home, run.origin):
        run.mode = "custom"
        run.news.append("This is a copy of a run that has ended, so it will not be scored again.")
    run.past_in = home.recordings
    return run


def _last_old_snapshot(
    home: Home, name: str, save: Save, journal: list[JournalEntry | None], content: Content
) -> tuple[Checkpoint | None, list[JournalEntry | None]]:
    """The recording's last snapshot within a format 1 journal, and the commands after it.

    That journal has none of its own, and today's rules soon part from its commands.
    """
    if journal:
        start = msgpack.decode(save.game)["bookmark"]["commands_before"]
        reached = {(start + n, entry.check) for n, entry in enumerate(journal, 1) if entry}
        recorded = recorded_checkpoints(home.recordings, name, content)
        for later, earlier in pairwise(reversed(recorded)):
            if (later.start, *earlier.checks[-1:]) in reached:
                return later, journal[later.start - start :]
    return None, journal


def run_from_save(
    save: Save, name: str, content: Content, journal: list[JournalEntry | None]
) -> tuple[Run, int]:
    """The run after as much of the journal as still goes as it went, and how much that is."""
    saved = decode(bytes(save.game), SavedGame, content)
    if not (bookmark := saved.bookmark):
        raise ValueError("it holds no game")
    if sum(snapshot.size for snapshot in saved.levels.values()) > MAX_UNPACKED_BYTES:
        raise ValueError("it is over the limit of 128 MiB once unpacked")
    for snapshot in saved.levels.values():
        snapshot.attach(None)
    left = LeftLevels() if saved.rules == rules_of(content) else None
    levels = levels_in(saved.levels, content, left)
    try:
        later, skipped = skip_to_snapshot(journal, bookmark.commands_before, content)
        bookmark.world = later or bookmark.world
        bookmark.world.left_levels = levels
        _make_playable(bookmark.world, saved)
    except Exception:
        if not any(entry and entry.world for entry in journal):
            raise
        # The commands alone lead to the same place.
        bare = [entry and structs.replace(entry, world=None) for entry in journal]
        return run_from_save(save, name, content, bare)
    game = Game(bookmark.world, skipped.end, left) if journal else Game.resume(bookmark, left)
    played = len(skipped.commands)
    if (played := played + play_journal(game, journal[played:])) < len(journal):
        return run_from_save(save, name, content, journal[:played])
    run = Run(game, name, save.mode, saved.kept, save.origin)
    run.lead_in = _lead_in(saved, skipped, content)
    if not journal:  # Otherwise they are out of date.
        run.control, run.screens = saved.control.copy(), saved.screens.copy()
    return run, played


def _make_playable(world: World, saved: SavedGame) -> None:
    world.hero_name = printable(world.hero_name)
    if saved.rules != rules_of(world.content):
        fit_to_content(world, saved.disguisable)
    check_world(world)


def _lead_in(saved: SavedGame, skipped: Played, content: Content) -> Played:
    """The commands that the save and its journal hold, and that have not been played again."""
    with suppress(ValueError):  # They are only for the recording, and may not cost the run.
        ours = decode(bytes(saved.recent), Played, content)
        if ours.end == skipped.start:
            commands = ours.commands + skipped.commands
            return Played(
                ours.start, commands, ours.checks + skipped.checks, ours.turns + skipped.turns
            )
    return skipped


def list_saves(home: Home, most: int | None = None) -> list[SaveFile]:
    """The saves, the latest first."""
    paths = save_paths(home)
    paths.sort(key=lambda path: max(file_stamp(home, path.stem)), reverse=True)
    return [_listed(home, path) for path in paths[:most]]


def _listed(home: Home, path: Path) -> SaveFile:
    try:
        save, journal, _, damaged = open_save(home, path)
    except InputError as error:
        return SaveFile(path, error)
    if last := next(filter(None, reversed(journal)), None):
        if last.depth != save.depth:  # The journal has left that level, and holds no names.
            save.side_level = save.climb = ""
        save.depth, save.turns = last.depth, last.turns
    return SaveFile(path, save, damaged is not None)


def _unreadable(path: Path, cause: Exception) -> InputError:
    return InputError(f"{path}: cannot read this save, which is left as it is: {cause}")
