"""Rewriting a scenario's expected grids to what now happens, and nothing else."""

import codecs
import re
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.base.files import read_bytes, read_text, write_atomically
from roguelike.maps.lines import Lines
from roguelike.maps.reading import parse_map
from roguelike.scenario import grids
from roguelike.scenario.failure import ScenarioFailure
from roguelike.scenario.runner import perform, run, set_stage
from roguelike.scenario.script import Scenario, parse_scenario

EXPECT_MAP = re.compile(r"expect\s+map\s+(\S+)", re.IGNORECASE)


def update(path: Path, scenario: Scenario) -> bool:
    """Returns whether the file changed. It does only if every run agrees on the new grids."""
    found = scenario.found
    stage = set_stage(scenario, next(scenario.cases()))
    fresh: dict[str, list[str]] = {}
    seen = {"map"}  # The starting map is never rewritten.
    for step in scenario.steps:
        expectation = EXPECT_MAP.fullmatch(step.line.text)
        if expectation and step.condition and (name := expectation[1].lower()) not in seen:
            seen.add(name)
            if (stage.app.current or stage.map_screen) and not step.condition(stage).holds:
                rows = grids.rows_of(grids.render(stage))
                fresh[name] = [row.rstrip() for row in rows if row.strip()]
        elif step.deed:
            for _ in perform(stage, step):
                pass
    if not fresh:
        return False
    lines = Lines(original := read_text(path))
    for name, rows in fresh.items():
        lines.replace_grid(found.document.sections[name], rows)
    text = str(lines) if original.endswith(("\r", "\n")) else str(lines).rstrip("\r\n")
    updated = parse_scenario(parse_map(text, str(path), found.content))
    updated.steps = [s for s in updated.steps if s.deed or EXPECT_MAP.fullmatch(s.line.text)]
    try:
        run(updated)
    except ScenarioFailure as failure:
        raise ScenarioFailure(
            f"{path}: not updated, as the new grids fail too:\n{failure}"
        ) from None
    mark = codecs.BOM_UTF8 if read_bytes(path).startswith(codecs.BOM_UTF8) else b""
    try:
        write_atomically(path, mark + text.encode(), replacing=mark + original.encode())
    except OSError as error:
        raise InputError(f"{path}: cannot update it: {error.strerror}") from error
    return True
