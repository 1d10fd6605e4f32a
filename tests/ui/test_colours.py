"""The colour schemes, and the signs that stand in for colour."""

import numpy as np
import pytest
from tcod.console import Console

from roguelike.engine.recolouring import DEUTAN, TRITAN, recolour, seen_by
from roguelike.scenario import Playtest
from roguelike.ui import theme

PROTAN = ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052))


def shown(scheme, ink, paper):
    console = Console(1, 1)
    console.print(0, 0, "x", fg=ink, bg=paper)
    recolour(console, scheme)
    assert console.ch[0, 0] == ord("x")
    return console.fg[0, 0] / 255, console.bg[0, 0] / 255


@pytest.mark.parametrize(
    ("scheme", "eyes", "pair"),
    [
        ("red-green", DEUTAN, (theme.GOOD, theme.BAD)),
        ("red-green", PROTAN, ((190, 110, 40), (80, 130, 40))),
        ("red-green", DEUTAN, (theme.HEALTH, theme.FOOD)),
        ("blue-yellow", TRITAN, ((40, 90, 200), (40, 120, 70))),
        ("blue-yellow", TRITAN, ((255, 220, 90), (255, 200, 220))),
    ],
)
def test_a_scheme_parts_colours_that_its_eyes_confuse(scheme, eyes, pair):
    def apart(scheme):
        first, second = (seen_by(eyes, shown(scheme, ink, theme.VOID)[0]) for ink in pair)
        return np.linalg.norm(first - second)

    assert apart(scheme) > 1.3 * apart("standard")


@pytest.mark.parametrize("paper", [theme.PANEL, theme.SELECTED, theme.HEALTH, theme.FUEL])
def test_high_contrast_text_reaches_a_ratio_of_seven(paper):
    for ink in (theme.TEXT, *[theme.DIM] * (paper in (theme.PANEL, theme.SELECTED))):
        light, dark = (
            c**2.2 @ (0.2126, 0.7152, 0.0722) for c in shown("high contrast", ink, paper)
        )
        assert (light + 0.05) / (dark + 0.05) >= 7


def test_sleepers_hazards_and_gases_are_told_without_colour():
    legend = "@ = hero class=lamplighter\ng = goblin asleep\nL = lava\nW = deep_water"
    game = Playtest(f"-- map --\n@gLWPS\n-- legend --\n{legend}\nP = poison_gas\nS = smoke")
    assert "@ g°≈!≈ ░*· " in game.screen
    game.driver.app.settings.marks = True
    assert "@ g°≈!≈*░*░░" in game.screen
