"""Running a scenario's steps, in each of its cases."""

import traceback
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.maps.building import OffMapError
from roguelike.scenario.conditions import Finding
from roguelike.scenario.failure import MAX_COMMANDS, OverLimitError, ScenarioFailure, Unmet
from roguelike.scenario.report import failure, rerun
from roguelike.scenario.script import Scenario, Step
from roguelike.scenario.stage import Case, Stage


def perform(stage: Stage, step: Step, settle: bool = True) -> Iterator[None]:
    """Carry out one step, yielding after each command. Raises `ScenarioFailure`."""
    try:
        finding = step.condition(stage) if step.condition else None
        for _ in range(step.bound if step.deed else 0):
            if not step.deed or (finding and finding.holds):
                break
            stage.spend(step.deed.commands if step.condition else 0)
            for _ in step.deed.do(stage):
                if settle:
                    stage.settle()
                yield
            finding = step.condition(stage) if step.condition else None
        if step.deed and finding and not finding.holds:
            finding = finding._replace(actual=f"{finding.actual} (the bound is {step.bound} times)")
    except Unmet as unmet:
        finding = Finding(False, str(unmet))
    except (OffMapError, OverLimitError) as error:
        raise step.line.error(error) from error
    except OSError as error:
        raise step.line.error(f"{error.filename}: {error.strerror}") from error
    except Exception as error:  # A bug in the game, which is what a scenario is there to find.
        finding = Finding(False, _crash(error))
    if finding and not finding.holds:
        raise failure(stage, step, finding)


def set_stage(scenario: Scenario, case: Case, out: Path | None = None) -> Stage:
    try:
        return Stage(scenario.found, case, out)
    except InputError:
        raise
    except Exception as error:
        source = scenario.found.document.source
        raise ScenarioFailure(
            f"{source}:1: failed with seed {case.seed}, orientation {case.orientation.name}\n"
            f"  before the first step, {_crash(error)}\n{rerun(source, case)}"
        ) from error


def _crash(error: Exception) -> str:
    return f"the game crashed\n{''.join(traceback.format_exception(error))}"


def run(scenario: Scenario, out: Path | None = None, cases: Iterable[Case] | None = None) -> None:
    """Raises at the first failure. `cases` is the scenario's own, wrapped to show progress."""
    held: Counter[int] = Counter()
    examples: dict[tuple[int, bool], Case] = {}
    allowance = MAX_COMMANDS - scenario.commands * scenario.runs
    for case in scenario.cases() if cases is None else cases:
        stage = set_stage(scenario, case, out)
        stage.allowance = allowance
        for index, step in enumerate(scenario.steps):
            if step.share:
                holds = _holds(stage, step)
                held[index] += holds
                examples.setdefault((index, holds), case)
            else:
                for _ in perform(stage, step):
                    pass
        allowance = stage.allowance
    for index, step in enumerate(scenario.steps):
        if step.share:
            low, high = (bound * scenario.runs for bound in step.share)
            if not low <= 100 * held[index] <= high:
                case = examples[index, 100 * held[index] > high]
                raise _share_failure(step, held[index], scenario.runs, case)


def _holds(stage: Stage, step: Step) -> bool:
    try:
        return bool(step.condition and step.condition(stage).holds)
    except Unmet:
        return False
    except OffMapError as error:
        raise step.line.error(error) from error
    except Exception as error:
        raise failure(stage, step, Finding(False, _crash(error))) from error


def _share_failure(step: Step, held: int, runs: int, example: Case) -> ScenarioFailure:
    line = step.line
    return ScenarioFailure(
        f"{line.source}:{line.number}: failed over all runs\n"
        f"  expected: {line.text}\n"
        f"    actual: it held in {held} of {runs} runs ({100 * held / runs:.1f}%)\n\n"
        f"  One of the runs that tipped it:\n{rerun(line.source, example)} --watch"
    )
