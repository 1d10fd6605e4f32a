"""Ending a run once, whenever the process may die: its score, record and morgue file.

The score is written first, and that one write is the end: a save that has a score is never
loaded. The rest follows, and can be done again from the score.
"""

from contextlib import suppress

from roguelike.base.errors import InputError
from roguelike.base.files import FileChangedError, remove_file, write_atomically
from roguelike.storage.home import Home
from roguelike.storage.morgue import morgue_text
from roguelike.storage.record import RecordEntry, write_entry
from roguelike.storage.runs import Run
from roguelike.storage.scores import Score, is_scored, read_score, write_score


def end_run(home: Home, run: Run) -> None:
    """Score a run that is over, write its morgue file, and remove its save."""
    score, scored = Score.of(run.game.world, run.name), home.score_of(run.name).exists()
    score.origin = run.origin or run.name
    if run.mode == "classic" and not scored and is_scored(home, score.origin):
        run.mode = "custom"  # A copy of it has ended since this one was loaded.
    score.morgue = morgue_text(run.game.world, score, run.mode)
    if run.mode == "classic" and not scored:
        write_score(home, score)
    _clean_up(home, run.name, RecordEntry(score, run.mode))


def finish_interrupted(home: Home) -> None:
    """Complete any ending that a crash cut short. What fails is tried again next time."""
    for name in {path.stem for path in (*home.saves.glob("*.save"), *home.recovery.glob("*"))}:
        with suppress(InputError, OSError):
            if (path := home.score_of(name)).exists():
                _clean_up(home, name, RecordEntry(read_score(path)))


def _clean_up(home: Home, run_name: str, entry: RecordEntry) -> None:
    with suppress(FileChangedError):  # It was written before a crash, and has been edited since.
        write_atomically(home.morgue_of(run_name), entry.score.morgue.encode())
    with suppress(InputError):  # A damaged one is left as it is, and the record says so.
        write_entry(home, entry)
    for path in (home.save_of(run_name), home.journal_of(run_name), home.spare_of(run_name)):
        remove_file(path)
