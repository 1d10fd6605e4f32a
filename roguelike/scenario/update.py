"""Rewriting a scenario's expected grids to what now happens, and nothing else."""

import codecs
import re
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.base.files import read_bytes, write_atomically
from roguelike.maps.document import Section, parse_document
from roguelike.maps.legend import Legend
from roguelike.maps.line_editor import LineEditor
from roguelike.scenario import grids
from roguelike.scenario.runner import ScenarioFailure, new_driver, run, run_step
from roguelike.scenario.script import Scenario, parse_scenario
from roguelike.storage.borrowed_maps import parse_borrowing

EXPECT_MAP = re.compile(r"expect\s+map\s+(\S+)", re.IGNORECASE)
WORD = re.compile(r"[^\W\d_]{3}")
REMARK = re.compile(r"\s*#\s[^#]*")


def update(path: Path, scenario: Scenario) -> bool:
    """Rewrite the wrong grids, if the whole scenario then passes. Returns whether it did."""
    map_file = scenario.map_file
    original = map_file.document.text
    try:
        fresh = _fresh_grids(scenario)
        if not fresh:
            return False
        lines = LineEditor(original)
        for name, rows in fresh.items():
            _check_only_rows(name, map_file.document.sections[name], map_file.legend)
            lines.replace_grid(map_file.document.sections[name], rows)
        text = str(lines) if original.endswith(("\r", "\n")) else str(lines).rstrip("\r\n")
        run(parse_scenario(parse_borrowing(parse_document(text, str(path)), map_file.content)))
    except ScenarioFailure as failure:
        raise ScenarioFailure(f"{failure}\n{path}: not updated, as it would still fail") from None
    mark = codecs.BOM_UTF8 if read_bytes(path).startswith(codecs.BOM_UTF8) else b""
    try:
        write_atomically(path, mark + text.encode(), replacing=mark + original.encode())
    except OSError as error:
        raise InputError(f"{path}: cannot update it: {error.strerror}") from error
    return True


def _fresh_grids(scenario: Scenario) -> dict[str, list[str]]:
    """The rows that the first case gives for each grid that is wrong."""
    driver = new_driver(scenario, next(scenario.cases()))
    fresh: dict[str, list[str]] = {}
    seen = {"map"}  # The starting map is never rewritten.
    for step in scenario.steps:
        expectation = EXPECT_MAP.fullmatch(step.line.text)
        if expectation and step.condition and (name := expectation[1].lower()) not in seen:
            seen.add(name)
            if (driver.app.current or driver.map_screen) and not step.condition(driver).holds:
                rows = grids.rows_of(grids.render(driver))
                fresh[name] = [row.rstrip() for row in rows if row.strip()]
        # Shares need every run, and other talk of a map needs the new grids, so those wait.
        elif step.action or not (step.share or "map" in step.line.text.lower().split()):
            for _ in run_step(driver, step):
                pass
    return fresh


def _check_only_rows(name: str, grid: Section, legend: Legend) -> None:
    """Refuse a grid that holds a mistyped step or a stray note, which would be lost."""
    for line in grid.lines:
        glyphs = "".join(line.text.split())
        is_wordy = WORD.search(line.text) and 2 * sum(map(str.isalpha, glyphs)) > len(glyphs)
        if (is_wordy or REMARK.fullmatch(line.text)) and not legend.keys() >= set(glyphs):
            cause = f"not updated, as this line in the grid {name!r} does not look like a row"
            raise line.error(f"{cause}; move it or delete it")
