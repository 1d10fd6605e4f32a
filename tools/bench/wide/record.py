"""The record of past runs, in the window and in text mode."""

from collections.abc import Iterable

from msgspec import structs

from bench import games
from bench.sitting import Sitting, new_home
from bench.timing import timed
from bench.wide.probe import Case, Timings, opening, typing_at
from roguelike.control.record_pages import PAGES
from roguelike.model.world import Ending
from roguelike.storage.home import Home
from roguelike.storage.morgue import morgue_text
from roguelike.storage.record import RecordEntry, write_entry
from roguelike.storage.scores import Score, write_score
from roguelike.text.record import browse
from roguelike.text.terminal import Terminal


class Scripted(Terminal):
    """Has its answers ready, and prints nothing."""

    def __init__(self, answers: Iterable[str]) -> None:
        super().__init__()
        self._answers = iter(answers)

    def say(self, text: str) -> None:
        pass

    def read(self) -> str:
        return next(self._answers)


def _home_with_runs(case: Case) -> Home:
    """Each has met all that a winner does, and all but one in ten fell to one of those."""
    won, home = games.won_game(case.seed).world, new_home()
    score, killers = Score.of(won, ""), [f"a {kind.name}" for kind in won.met]
    score.morgue = morgue_text(won, score, "Classic")
    for number in range(100 * case.size):
        run = structs.replace(score, run=f"ended{number}", points=number)
        if number % 10:
            run.won, run.cause = False, f"killed by {killers[number % len(killers)]}"
        write_score(home, run)
        write_entry(home, RecordEntry(run))
    return home


def past_runs(case: Case) -> Timings:
    home = _home_with_runs(case)
    sitting = Sitting.at(None, home=home)
    sitting.point_at("Record")
    yield from opening(sitting, "Record", "enter")
    for name in PAGES:
        sitting.point_at(name)
        yield from opening(sitting, name, "enter")
        yield f"{name}: leaving it", sitting.frame("escape")
    sitting.point_at("History")
    sitting.respond("enter")
    yield from opening(sitting, "one run", "enter")
    yield "one run: leaving it", sitting.frame("escape")
    sitting.respond("enter")
    for label in ("Delete the run", "Delete it"):
        sitting.point_at(label)
        yield label, sitting.frame("enter")
    yield "text mode: the history", timed(browse, Scripted(["history", "back", "done"]), home)

    sitting = Sitting.at(None, home=home)
    sitting.point_at("New game")
    yield from opening(sitting, "New game", "enter")
    sitting.point_at("Begin")
    yield "Begin", sitting.frame("enter") + timed(sitting.app.stack.settle)

    sitting = Sitting.at(games.late_world(case.seed), home=home)
    yield from typing_at(sitting, "feats")
    sitting.app.world.ending = Ending(won=False, cause="a long wait")
    yield from opening(sitting, "death", ".")
    assert sitting.top == "death"
