"""What a turn's animation shows, in what order, and what the options take away."""

import pytest
from filming import frames

from roguelike.engine.screenshots import frame_pixels
from roguelike.engine.widgets import Rect
from roguelike.model.codec import encode
from roguelike.model.events import Damaged
from roguelike.scenario import Playtest
from roguelike.ui.animation import cues
from roguelike.ui.animation.timeline import Timeline
from roguelike.ui.layout import Projection
from roguelike.ui.map.glyph_view import GlyphView
from roguelike.ui.map.numbers import NumberLayout

LEGEND = "\n-- legend --\n@ = hero hp=500\ng = goblin hunting hp=99"
RING, HALL = "ggg\ng@g\nggg", "@......g"


def started(rows, **settings):
    game = Playtest(f"-- map --\n{rows}{LEGEND}")
    for name, value in ({"animation": "normal"} | settings).items():
        setattr(game.driver.app.settings, name, value)
    list(frames(game.driver.app))
    return game


def moments(game, step):
    app, seen = game.driver.app, []
    game.run(step, settle=False)
    for _ in frames(app):
        camera = app.camera.projection(app.size)
        seen.append(app.animator.frame(game.world, camera, app.settings, app.clock)[0])
    return seen


def test_a_crowd_moves_in_the_order_that_it_acted_within_150_ms():
    game = started("g...g...g\n.........\ng...@...g\n.........\ng...g...g")
    game.run("wait")
    timeline, events = Timeline(game.world), game.driver.app.game.events
    for event in events:
        timeline.add(event)
    slides = [cue for cue in timeline.take() if isinstance(cue, cues.Slide)]
    assert len({cue.start for cue in slides}) == 8
    movers = [event.actor.id for event in events if type(event).__name__ == "Moved"]
    assert [cue.actor for cue in sorted(slides, key=lambda cue: cue.start)] == movers
    assert max(cue.start + cue.length for cue in slides) == pytest.approx(0.15)


def test_a_turns_harm_is_one_number_and_its_misses_one_word():
    game = started(RING)
    texts = max(([n.text for n in each.numbers] for each in moments(game, "wait")), key=len)
    harm = sum(e.amount for e in game.driver.app.game.events if isinstance(e, Damaged))
    assert sorted(texts) == [str(harm), "miss"]


def test_numbers_never_touch_and_are_never_cut():
    layout = NumberLayout(10, 2, gap=1)
    assert layout.place([Rect(-1, -1, 2, 1)]) == Rect(0, 0, 2, 1)
    assert layout.place([Rect(1, 0, 1, 1), Rect(2, 0, 1, 1)]) is None
    assert layout.place([Rect(2, 0, 1, 1), Rect(9, 0, 2, 1)]) == Rect(8, 0, 2, 1)


def test_the_heros_shot_is_one_flight():
    game = started(HALL)
    game.run("give dart")
    shown = [each.missiles for each in moments(game, "throw dart at 7,0") if each.missiles]
    assert {len(missiles) for missiles in shown} == {1}
    places = [missiles[0].x for missiles in shown]
    assert places == sorted(places)
    assert len(set(places)) >= 6


@pytest.mark.parametrize("motion", [False, True])
@pytest.mark.parametrize("flashes", [False, True])
def test_motion_and_flashes_can_be_turned_off(motion, flashes):
    game = started(RING, motion=motion, flashes=flashes)
    poses = [pose for each in moments(game, "wait") for pose in each.poses.values()]
    assert any(pose.dx or pose.dy for pose in poses) == motion
    assert any(pose.flash for pose in poses) == flashes


@pytest.mark.parametrize("tiles", [False, True])
def test_animation_loses_no_key_and_changes_nothing(tiles):
    shown, plain = started(RING, tiles=tiles), started(RING, animation="off")
    for count in range(1, 6):
        for game in (shown, plain):
            game.run("keys right", settle=False)
            next(frames(game.driver.app))
        assert shown.world.hero.actions == count
    assert encode(shown.world) == encode(plain.world)


@pytest.mark.parametrize("zoom", [1, 4 / 3, 8 / 7, 16 / 7, 3])
def test_a_click_on_a_cell_finds_it_at_any_zoom(zoom):
    projection = Projection(Rect(0, 0, 100, 30), 3, 5, zoom)
    for x, y in zip(range(3, 12), range(5, 14), strict=True):
        assert projection.to_point(*projection.to_screen(x, y)) == (x, y)


def test_a_boss_has_no_second_entrance_after_loading():
    game = Playtest("-- map --\n@.......C\n-- legend --\nC = cellarer hunting")
    game.driver.app.settings.animation = "normal"
    next(frames(game.driver.app))
    assert any(each.entrance for each in moments(game, "wait"))
    game.run("saveload")
    next(frames(game.driver.app))
    assert not any(each.entrance for each in moments(game, "wait"))


def test_the_look_of_a_status_stays_with_one_who_moves_on(monkeypatch):
    game, shown = Playtest(f"-- map --\n@0..g{LEGEND}\n0 = oil_barrel"), []
    game.driver.app.settings.animation = "normal"
    list(frames(game.driver.app))
    monkeypatch.setattr(GlyphView, "_draw_burst", lambda view, burst: shown.append(burst))
    (goblin,) = game.world.level.monsters
    start = goblin.cell
    game.run("shove e", settle=False)
    list(frames(game.driver.app))
    assert [burst.cell for burst in shown if burst.actor == goblin.id][-1] == goblin.cell != start


@pytest.mark.parametrize("tiles", [False, True])
def test_gas_moves_while_the_hero_thinks(tiles):
    game = Playtest("-- map --\n@..**\n...**\n-- legend --\n* = poison_gas")
    app = game.driver.app
    app.settings.tiles, app.settings.motion = tiles, False
    assert len({frame_pixels(each, 16).tobytes() for each in frames(app, 0.25, least=0.5)}) == 3


def test_a_dodged_windup_reads_as_a_miss():
    game = Playtest("-- map --\n.@c\n-- legend --\nc = goblin_cooper hunting")
    game.driver.app.settings.animation = "normal"
    game.run("wait")
    list(frames(game.driver.app))
    assert {n.text for moment in moments(game, "move w") for n in moment.numbers} == {"miss"}


def test_the_camera_glides_with_the_hero_and_never_back():
    game = started("." * 60 + "@" + "." * 60, tiles=True)
    app, lefts = game.driver.app, []
    game.run(*["move e"] * 20)
    list(frames(app))
    app.clock += 1
    game.run("move e", settle=False)
    for _ in frames(app):
        camera = app.camera.projection(app.size)
        lefts.append(app.animator.frame(game.world, camera, app.settings, app.clock)[1].x)
    assert len(set(lefts)) > 3
    assert lefts == sorted(lefts)
    assert camera.x - 1 < lefts[0] < lefts[-1] == camera.x
