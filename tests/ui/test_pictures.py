import pytest
from tcod.console import Console

from roguelike.ui.pictures import below_horizon, draw_backdrop


@pytest.mark.parametrize("name", ["title", "credits"])
@pytest.mark.parametrize("size", [(80, 28), (81, 29), (140, 40), (240, 67), (480, 135)])
def test_a_backdrop_is_bright_above_the_horizon_and_dark_behind_the_text(name, size):
    console, middle, top = Console(*size), size[0] // 2, below_horizon(size)
    draw_backdrop(console, name)
    assert console.bg[:top].max() > 200
    assert top + 12 <= size[1]
    assert console.bg[top : top + 12, middle - 12 : middle + 12].max() < 40
