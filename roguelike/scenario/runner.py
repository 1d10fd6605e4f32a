"""Running a scenario's steps in each of its cases, and reporting a failure."""

import shlex
import traceback
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from roguelike.base.errors import InputError
from roguelike.maps.orientation import OffMapError
from roguelike.maps.reading import Glyphs
from roguelike.scenario import grids
from roguelike.scenario.conditions import Verdict
from roguelike.scenario.driver import MAX_COMMANDS, Case, Driver, OverLimitError, StepError
from roguelike.scenario.script import Scenario, ScriptStep

FROM_PYTHON = "<step>"  # The source of a step that no file holds.
MESSAGES = 6
VIEW_WIDTH, VIEW_HEIGHT = 80, 50


class ScenarioFailure(AssertionError):  # noqa: N818
    """A scenario failed. The text is the whole report."""


def run_step(driver: Driver, step: ScriptStep, settle: bool = True) -> Iterator[None]:
    """Carry out one step, yielding after each command. Raises `ScenarioFailure`."""
    action, condition = step.action, step.condition
    try:
        verdict = condition(driver) if condition else None
        for _ in range(step.bound):
            if not action or (verdict and verdict.holds):
                break
            driver.spend(action.commands if condition else 0)
            for _ in action.do(driver):
                if settle:
                    driver.settle()
                yield
            verdict = condition(driver) if condition else None
        if action and verdict and not verdict.holds:
            verdict = verdict._replace(actual=f"{verdict.actual} (the bound is {step.bound} times)")
    except StepError as error:
        verdict = Verdict(False, str(error))
    except (OffMapError, OverLimitError) as error:
        raise step.line.error(error) from error
    except OSError as error:
        raise step.line.error(f"{error.filename}: {error.strerror}") from error
    except Exception as error:  # A bug in the game, which is what a scenario is there to find.
        verdict = Verdict(False, _crash(error))
    if verdict and not verdict.holds:
        raise _failure(driver, step, verdict)


def new_driver(scenario: Scenario, case: Case, out: Path | None = None) -> Driver:
    """Set up one run. A crash in doing so is the scenario's failure."""
    try:
        return Driver(scenario.map_file, case, out)
    except InputError:
        raise
    except Exception as error:
        source = scenario.map_file.document.source
        report = f"{source}:1: failed with {case}\n  before the first step, {_crash(error)}"
        raise ScenarioFailure(f"{report}\n{_rerun(source, case)}") from error


def _crash(error: Exception) -> str:
    return f"the game crashed\n{''.join(traceback.format_exception(error))}"


def run(scenario: Scenario, out: Path | None = None, cases: Iterable[Case] | None = None) -> None:
    """Run each case, and raise at the first failure. `cases` are its own, with a progress bar."""
    held: Counter[int] = Counter()
    examples: dict[tuple[int, bool], Case] = {}
    allowance = MAX_COMMANDS - scenario.commands * scenario.runs
    for case in scenario.cases() if cases is None else cases:
        driver = new_driver(scenario, case, out)
        driver.allowance = allowance
        for index, step in enumerate(scenario.steps):
            if step.share:
                if holds := _holds(driver, step):
                    held[index] += 1
                examples.setdefault((index, holds), case)
            else:
                for _ in run_step(driver, step):
                    pass
        allowance = driver.allowance
    for index, step in enumerate(scenario.steps):
        if step.share:
            low, high = (bound * scenario.runs for bound in step.share)
            if not low <= 100 * held[index] <= high:
                case = examples[index, 100 * held[index] > high]
                raise _share_failure(step, held[index], scenario.runs, case)


def _holds(driver: Driver, step: ScriptStep) -> bool:
    try:
        return bool(step.condition and step.condition(driver).holds)
    except StepError:
        return False
    except OffMapError as error:
        raise step.line.error(error) from error
    except Exception as error:
        raise _failure(driver, step, Verdict(False, _crash(error))) from error


def _share_failure(step: ScriptStep, held: int, runs: int, example: Case) -> ScenarioFailure:
    line = step.line
    return ScenarioFailure(
        f"{line.source}:{line.number}: failed over all runs\n"
        f"  expected: {line.text}\n"
        f"    actual: it held in {held} of {runs} runs ({100 * held / runs:.1f}%)\n\n"
        f"  One of the runs that tipped it:\n{_rerun(line.source, example)} --watch"
    )


def _failure(driver: Driver, step: ScriptStep, verdict: Verdict) -> ScenarioFailure:
    line, case = step.line, driver.case
    lines = [
        f"{line.source}:{line.number}: failed with {case}",
        f"  expected: {line.text}",
        f"    actual: {verdict.actual}",
    ]
    if driver.app.current or driver.map_screen:
        lines += ["", *(f"    {row}" for row in _maps(driver, verdict))]
        if messages := driver.world.log[-MESSAGES:]:
            lines += ["", "  last messages:"]
            lines += [f"    {m.text}{f' x{m.repeats}' if m.repeats > 1 else ''}" for m in messages]
    if line.source != FROM_PYTHON:
        lines += ["", _rerun(line.source, case)]
    return ScenarioFailure("\n".join(lines))


def _rerun(source: str, case: Case) -> str:
    options = f"--seed {case.seed} --orientation {case.orientation.name}"
    return f"  rerun: roguelike scenario {shlex.quote(source)} {options}"


def _maps(driver: Driver, verdict: Verdict) -> list[str]:
    """The grids side by side and upright, cropped to the first mark if they are large."""
    actual = grids.render(driver)
    panels: dict[str, Glyphs] = {"actual": actual}
    if verdict.expected is not None:
        panels = {"expected": verdict.expected} | panels
    if verdict.marks:
        shape = np.max([panel.shape for panel in panels.values()], axis=0)
        marked = panels["marked"] = np.full(shape, "·")
        for x, y in verdict.marks:
            marked[y : y + 1, x : x + 1] = "X"
    x, y = verdict.marks[0] if verdict.marks else driver.transform.point(driver.world.hero.cell)
    left = max(x - VIEW_WIDTH // 2, 0) if actual.shape[1] > VIEW_WIDTH else 0
    top = max(y - VIEW_HEIGHT // 2, 0) if actual.shape[0] > VIEW_HEIGHT else 0
    columns = [
        [title, *grids.rows_of(panel[top : top + VIEW_HEIGHT, left : left + VIEW_WIDTH])]
        for title, panel in panels.items()
    ]
    height = max(map(len, columns))
    padded = [
        [row.ljust(max(map(len, column))) for row in column + [""] * (height - len(column))]
        for column in columns
    ]
    rows = ["   ".join(parts).rstrip() for parts in zip(*padded, strict=True)]
    return [f"(from {left},{top})", *rows] if left or top else rows
