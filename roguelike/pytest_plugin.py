"""Makes pytest collect each of the game's `.scenario` files as a test, in any project."""

import re
from collections.abc import Iterator
from pathlib import Path

import pytest

from roguelike.base.errors import InputError
from roguelike.base.files import MAX_FILE_BYTES, has_suffix, is_hidden
from roguelike.base.text import printable_lines

# Loose, so that a scenario with mistyped or autocorrected markers is still run, and fails.
OUR_MARKER = re.compile(r"(?im)^[ \t]*[-–—]+ *(map|legend|script|snapshot) *[-–—]+[ \t]*$")
ANY_MARKER = re.compile(r"(?m)^[ \t]*[-–—]+ *[A-Za-z]+ *[-–—]+[ \t]*$")
EXPECTATION = re.compile(r"(?im)^[ \t]*expect ")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """A test for each scenario file."""
    if is_hidden(file_path) or not has_suffix(file_path, ".scenario"):
        return None
    return ScenarioFile.from_parent(parent, path=file_path)


class ScenarioFile(pytest.File):
    """A file that holds one test."""

    def collect(self) -> Iterator[pytest.Item]:
        yield ScenarioItem.from_parent(self, name=self.path.stem)


class ScenarioItem(pytest.Item):
    """The test that runs a scenario in all its cases."""

    def runtest(self) -> None:
        if _is_foreign(self.path):
            pytest.skip(f"{self.path.name} has no '-- script --', so it is not Tallowdeep's")
        # Only now, so that a pytest run with no scenarios never pays for importing the game.
        from roguelike.scenario import ScenarioFailure, check_scenario

        try:
            check_scenario(self.path)
        except (ScenarioFailure, InputError) as error:
            raise pytest.fail.Exception(printable_lines(str(error)), pytrace=False) from None

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def _is_foreign(path: Path) -> bool:
    """Whether the file is another tool's. Ours must be known even in a refused encoding."""
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES)
    text = data.replace(b"\0", b"").decode(errors="ignore").replace("\r", "\n").lstrip("\ufeff")
    return not (OUR_MARKER.search(text) or (ANY_MARKER.search(text) and EXPECTATION.search(text)))
