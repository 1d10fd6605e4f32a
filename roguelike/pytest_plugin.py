"""Makes pytest collect each `.scenario` file as a test, in any project with the game installed."""

from collections.abc import Iterator
from pathlib import Path

import pytest

from roguelike.base.errors import InputError


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() != ".scenario":
        return None
    return ScenarioFile.from_parent(parent, path=file_path)


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ScenarioItem.from_parent(self, name=self.path.stem)


class ScenarioItem(pytest.Item):
    def runtest(self) -> None:
        # Only now, so that a pytest run with no scenarios never pays for importing the game.
        from roguelike.scenario import ScenarioFailure, check_scenario

        try:
            check_scenario(self.path)
        except (ScenarioFailure, InputError) as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
