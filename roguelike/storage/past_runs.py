"""The history: every run that has left a file, and watching or deleting one."""

from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from roguelike.base.errors import InputError
from roguelike.base.files import remove_file, visible
from roguelike.content.catalogue import Content
from roguelike.storage.home import Home, lock_run
from roguelike.storage.playback import Playback, before
from roguelike.storage.record import Record, RecordEntry, read_record, write_entry
from roguelike.storage.recordings import parts_of, read_recording, run_of
from roguelike.storage.saves import SaveFile, list_saves


class RunFiles(NamedTuple):
    """A run that is saved, or has ended, or of which there is only a recording."""

    name: str
    save: SaveFile | None = None
    entry: RecordEntry | None = None


def past_runs(home: Home, record: Record) -> list[RunFiles]:
    """The saved runs, then the finished ones from the newest, then any other recordings."""
    runs = {save.path.stem: RunFiles(save.path.stem, save) for save in list_saves(home)}
    for entry in (each for each in record.entries if not each.deleted):
        runs.setdefault(entry.score.run, RunFiles(entry.score.run, entry=entry))
    for name in map(run_of, reversed(visible(home.recordings.glob("*.rec")))):
        runs.setdefault(name, RunFiles(name))
    return list(runs.values())


def playback_of(parts: list[Path], content: Content) -> Playback:
    """A whole run, from all its recording's files. Raises `InputError`."""
    checkpoints = read_recording(parts[0], content).checkpoints
    for path in parts[1:]:
        more = read_recording(path, content).checkpoints
        checkpoints = before(checkpoints, more[0].start) + more
    return Playback(checkpoints, content)


def delete(home: Home, name: str, recording_only: bool = False) -> None:
    """Delete a run that is open nowhere. Raises `InputError`.

    What it earned is kept. It leaves the history last, so what a kill cuts short can be done again.
    """
    try:
        with lock_run(home, name):
            entry = next((e for e in read_record(home).entries if e.score.run == name), None)
            if entry and not recording_only:
                write_entry(home, entry)  # Until now there may have been only its score.
            for path in reversed(parts_of(home.recordings, name)):
                remove_file(path)
            if recording_only:
                return
            # The save goes before the score, which is what keeps it from being loaded.
            for path_of in (home.save_of, home.journal_of, home.spare_of, home.morgue_of):
                remove_file(path_of(name))
            if entry:
                remove_file(home.score_of(name))
                write_entry(home, structs.replace(entry, deleted=True))
    except OSError as error:
        raise InputError(f"{error.filename or name}: {error.strerror}") from error
