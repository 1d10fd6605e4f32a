"""Scenarios from Python."""

import textwrap
from pathlib import Path

from roguelike.base.errors import InputError, unknown
from roguelike.maps.document import SourceLine
from roguelike.maps.orientation import ORIENTATIONS
from roguelike.model.world import World
from roguelike.scenario.driver import Case, Driver
from roguelike.scenario.runner import FROM_PYTHON, run, run_step
from roguelike.scenario.script import parse_scenario, parse_step
from roguelike.storage.home import Home
from roguelike.storage.scenario_files import parse_with_mods, read_scenario


def check_scenario(path: str | Path, out: str | Path | None = None) -> None:
    """Run a file in all its cases. Raises `ScenarioFailure`, or `InputError` if it is unusable."""
    scenario = parse_scenario(read_scenario(Path(path)))
    run(scenario, out=None if out is None else Path(out))


class Playtest:
    """A map in the text format, to be played step by step."""

    def __init__(self, text: str, seed: int = 1, orientation: str = "upright") -> None:
        turns = {turn.name: turn for turn in ORIENTATIONS}
        if orientation not in turns:
            raise InputError(unknown("orientation", orientation, turns))
        map_file = parse_with_mods(textwrap.dedent(text), "<map>", Home.of_user())
        self.driver = Driver(map_file, Case(seed, turns[orientation]))
        self._lines = 0

    @property
    def world(self) -> World:
        """The world as it now stands."""
        return self.driver.world

    @property
    def screen(self) -> str:
        """What the window would show, as text."""
        return self.driver.screen_text()

    def run(self, *steps: str, settle: bool = True) -> None:
        """Carry out steps. With `settle=False`, an animation or an activity is left unfinished."""
        for text in (line.strip() for step in steps for line in step.splitlines()):
            self._lines += 1
            if not text or text.startswith("#"):
                continue
            step = parse_step(SourceLine(FROM_PYTHON, self._lines, text), self.driver.map_file)
            if step.share:
                raise step.line.error("a share of runs needs many runs; use a scenario file")
            for _ in run_step(self.driver, step, settle):
                pass
