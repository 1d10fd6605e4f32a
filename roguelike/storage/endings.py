"""Ending a run once, whenever the process may die.

The score is written first, and that one write is the end: a save that has a score is never
loaded. The morgue file and the removal of the save follow, and can be done again from the score.
"""

from contextlib import suppress

from roguelike.base.errors import InputError
from roguelike.base.files import FileChangedError, remove_file, write_atomically
from roguelike.storage.home import Home
from roguelike.storage.morgue import morgue_text
from roguelike.storage.runs import Run
from roguelike.storage.scores import Score, read_score, write_score


def conclude(home: Home, run: Run) -> None:
    score = Score.of(run.game.world, run.name)
    score.morgue = morgue_text(run.game.world, score, run.mode)
    if run.mode == "classic" and not home.score_of(run.name).exists():
        write_score(home, score)
    _bury(home, run.name, score.morgue)


def finish_interrupted(home: Home) -> None:
    """Complete any ending that a crash cut short. What fails is tried again next time."""
    for name in {path.stem for path in (*home.saves.glob("*.save"), *home.recovery.glob("*"))}:
        with suppress(InputError, OSError):
            if (path := home.score_of(name)).exists():
                _bury(home, name, read_score(path).morgue)


def _bury(home: Home, run_name: str, morgue: str) -> None:
    with suppress(FileChangedError):  # It was written before a crash, and has been edited since.
        write_atomically(home.morgue_of(run_name), morgue.encode())
    for path in (home.save_of(run_name), home.tail_of(run_name), home.spare_of(run_name)):
        remove_file(path)
