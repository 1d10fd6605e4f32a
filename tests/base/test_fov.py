"""Fields of view are part of the rules, and tcod has changed them in a patch release."""

import tomllib
import zlib
from importlib.metadata import version

import numpy as np
import tcod

from roguelike.base.files import data_folder
from roguelike.base.fov import field_of_view
from roguelike.base.geometry import Grid
from roguelike.base.rng import Stream
from roguelike.loop.history import rules_of


def test_a_pillar_casts_this_shadow():
    grid = Grid(8, 5)
    clear = ~grid.mask_of([grid.cell(2, 2)])
    _, seen = field_of_view(grid, clear, grid.cell(0, 2), 20)
    assert ["".join(".x"[not cell] for cell in row) for row in seen.tolist()] == [
        "........",
        ".....xxx",
        "...xxxxx",
        ".....xxx",
        "........",
    ]


def test_fields_of_view_among_pillars_are_as_they_were():
    grid, rng, total = Grid(41, 41), Stream(1, "pillars"), 0
    for _ in range(200):
        _, seen = field_of_view(grid, rng.percents(grid.shape) >= 15, grid.cell(20, 20), 20)
        total = zlib.crc32(np.packbits(seen), total)
    assert total == 994151807  # tcod 21.2.0 gives 2572266603.


def test_only_the_tcod_that_gives_them_can_be_installed():
    project = tomllib.loads((data_folder().parent / "pyproject.toml").read_text("utf-8"))
    assert f"tcod=={version('tcod')}" in project["project"]["dependencies"]


def test_any_other_tcod_would_be_other_rules(content, monkeypatch):
    rules = rules_of(content)
    monkeypatch.setattr(tcod, "__version__", "21.2.0")
    assert rules_of(content) != rules
