"""What the hero cannot know shows in no pixel, and takes no time and makes no sound."""

import pytest
from filming import frames
from leaks import unknowns
from leaks.test_no_leaks import changed, moments

from roguelike.engine.screenshots import frame_pixels
from roguelike.scenario import Playtest
from roguelike.storage.settings import Settings
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.map.tile_view import TileView
from roguelike.ui.map.view import MapView
from roguelike.ui.sound.speaker import SoundSelector

APART = """
light: dark
-- map --
@...g#{}
.....#{}
-- legend --
@ = hero class=lamplighter hp=99
g = goblin hunting
h = goblin hunting hp=1 status=poisoned:9
i = goblin status=confused:99
"""


def pixels(world):
    app = App(settings=Settings(tiles=True))
    launch.start(app, world)
    app.stack.settle()
    return frame_pixels(next(frames(app)), 16).tobytes()


@pytest.mark.parametrize("depth", [3, 9, 17])
def test_what_the_hero_cannot_know_changes_no_pixel(depth):
    saved = moments(depth)[0]
    same = pixels(changed(saved, ())) == pixels(changed(saved, unknowns.CHANGES))
    assert same


@pytest.mark.parametrize("leak", ["monsters", "terrain"])
def test_a_deliberate_leak_does_change_pixels(leak, monkeypatch):
    if leak == "monsters":
        monkeypatch.setattr("roguelike.ui.map.view.can_see", lambda world, actor: True)
    else:
        monkeypatch.setattr(TileView, "widened", true_terrain)
    saved = moments(3)[0]
    same = pixels(changed(saved, ())) == pixels(changed(saved, unknowns.CHANGES))
    assert not same


def true_terrain(view, array):
    level = view.level
    if array is level.known:
        return MapView.widened(view, array | True)
    return MapView.widened(view, level.terrain.indexes if array is level.memory.indexes else array)


def film(text, tiles):
    game, ear = Playtest(text), SoundSelector()
    app = game.driver.app
    app.size, app.settings.tiles, app.settings.animation = (80, 28), tiles, "normal"
    app.listeners.append(ear.hear)
    list(frames(app))
    game.run("move e", settle=False)
    return [(hash(frame_pixels(c, 16).tobytes()), ear.take(app.game)) for c in frames(app, 0.03)]


@pytest.mark.parametrize("tiles", [False, True])
def test_what_happens_behind_a_wall_changes_no_frame_and_no_sound(tiles):
    quiet = film(APART.format("....", "...."), tiles)
    assert len({frame for frame, _ in quiet}) > 2
    assert film(APART.format("h.i.", "i..h"), tiles) == quiet


def test_a_deliberate_leak_does_change_the_frames(monkeypatch):
    monkeypatch.setattr("roguelike.ui.map.view.can_see", lambda world, actor: True)
    assert film(APART.format("i...", "...."), True) != film(APART.format("....", "...."), True)
