from pathlib import Path
from typing import NamedTuple

import pytest

from roguelike.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs `roguelike ...` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: Result(main(words), *capsys.readouterr())


@pytest.fixture
def run(command):
    """Writes `s.scenario`, and runs it."""

    def run(text, *options):
        Path("s.scenario").write_bytes(text.encode())
        return command("scenario", "s.scenario", *options)

    return run
