"""What the camera keeps on screen."""

from roguelike.base.geometry import Grid
from roguelike.ui.layout import Camera, map_size

GRID, SIZE = Grid(200, 200), (130, 36)
HERO = GRID.cell(100, 100)


def aimed(camera, cells, size=SIZE):
    camera.follow(GRID, HERO, size)
    camera.include(GRID, HERO, cells, size)
    return camera.x, camera.y


def test_it_shifts_to_show_a_monster_and_then_keeps_still():
    camera, near, opposite = Camera(), GRID.cell(100, 119), GRID.cell(100, 80)
    assert aimed(camera, [near, opposite]) == aimed(camera, [near, opposite])
    assert camera.to_screen(GRID, HERO, SIZE)
    assert camera.to_screen(GRID, near, SIZE)
    assert not camera.to_screen(GRID, opposite, SIZE)


def test_it_recentres_when_the_window_changes():
    camera, larger = Camera(), (160, 44)
    aimed(camera, [])
    width, height = map_size(larger)
    assert aimed(camera, [], larger) == (100 - width // 2, 100 - height // 2)
