"""What a failure looks like."""

import shlex

import numpy as np

from roguelike.maps.reading import Glyphs
from roguelike.scenario import grids
from roguelike.scenario.conditions import Finding
from roguelike.scenario.failure import ScenarioFailure
from roguelike.scenario.script import Step
from roguelike.scenario.stage import Case, Stage

FROM_PYTHON = "<step>"  # The source of a step that no file holds.
MESSAGES = 6
VIEW_WIDTH, VIEW_HEIGHT = 80, 50


def failure(stage: Stage, step: Step, finding: Finding) -> ScenarioFailure:
    line, case = step.line, stage.case
    lines = [
        f"{line.source}:{line.number}: failed with seed {case.seed}, "
        f"orientation {case.orientation.name}",
        f"  expected: {line.text}",
        f"    actual: {finding.actual}",
    ]
    if stage.app.current or stage.map_screen:
        lines += ["", *(f"    {row}" for row in _maps(stage, finding))]
        if messages := stage.world.log[-MESSAGES:]:
            lines += ["", "  last messages:"]
            lines += [f"    {m.text}{f' x{m.repeats}' if m.repeats > 1 else ''}" for m in messages]
    if line.source != FROM_PYTHON:
        lines += ["", rerun(line.source, case)]
    return ScenarioFailure("\n".join(lines))


def rerun(source: str, case: Case) -> str:
    options = f"--seed {case.seed} --orientation {case.orientation.name}"
    return f"  rerun: roguelike scenario {shlex.quote(source)} {options}"


def _maps(stage: Stage, finding: Finding) -> list[str]:
    """Side by side, upright as in the file, and cropped to the first mark if they are large."""
    actual = grids.render(stage)
    panels: dict[str, Glyphs] = {"actual": actual}
    if finding.expected is not None:
        panels = {"expected": finding.expected} | panels
    if finding.marks:
        shape = np.max([panel.shape for panel in panels.values()], axis=0)
        marked = panels["marked"] = np.full(shape, "·")
        for x, y in finding.marks:
            marked[y : y + 1, x : x + 1] = "X"
    x, y = finding.marks[0] if finding.marks else stage.frame.point(stage.world.hero.cell)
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
