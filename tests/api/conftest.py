import textwrap

import pytest

from roguelike.api import Game


@pytest.fixture
def map_file(tmp_path):
    """Writes a map, and returns its path."""

    def write(text, name="task.map"):
        (path := tmp_path / name).write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        return path

    return write


@pytest.fixture
def on_map(map_file):
    """Starts a game on a map."""
    return lambda text, seed=1, **options: Game(seed, map=map_file(text), **options)
