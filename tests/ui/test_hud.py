"""What surrounds the map hides nothing: checked on the bot's games, at several sizes and zooms."""

import re
from itertools import islice, product

import numpy as np
import pytest

from roguelike.bot.games import commands
from roguelike.describe.log import message_text
from roguelike.engine import large
from roguelike.engine.font import console_text
from roguelike.engine.input import Click, Hover, Key
from roguelike.engine.tiles.scene import Picture, SceneConsole
from roguelike.loop.new_game import new_world, world_of_map
from roguelike.maps.reading import parse_map
from roguelike.model.world import Message
from roguelike.rules.perception import visible_monsters
from roguelike.ui import icons
from roguelike.ui.advice import Advice
from roguelike.ui.blocks import WIDTH
from roguelike.ui.hud.log import latest_lines
from roguelike.ui.layout import SIDEBAR_WIDTH
from roguelike.ui.map import art

SIZES = [(80, 28), (100, 31), (128, 40), (137, 38)]
CROWD = """\
items: unknown
-- map --
#############
#jjjKK!.ggg.#
#j..@..?..g.#
#jjjKK..ggg>#
#############
-- legend --
@ = hero hp=900 class=lamplighter
j = jackal
K = kiln_knight
g = goblin_slinger
! = haste_potion
? = might_potion
"""
ARENA = "-- map --\n#######\n#@...C#\n#######\n-- legend --\nC = cellarer\n"


@pytest.fixture
def play(start_app, content):
    def start(text, tiles=False, size=(128, 40)):
        app = start_app(world_of_map(parse_map(text, "hud", content), 1))
        app.size, app.settings.tiles, app.settings.tips = size, tiles, False
        return app

    return start


def frame(app):
    console = SceneConsole(*app.size)
    app.stack.draw(console)
    return console


def rows(app):
    return console_text(frame(app)).split("\n")


def press(app, *keys):
    for key in keys:
        frame(app)
        app.stack.input(Key(key))
        app.stack.settle()


def squeezed(lines):
    return re.sub(r"[\s!]", "", "".join(lines))


def pictures(app):
    codes = np.unique(frame(app).ch).tolist()
    pieces = [large.PIECES[code - large.FIRST_PIECE] for code in codes if code >= large.FIRST_PIECE]
    return {piece.of.pixels.tobytes() for piece in pieces if isinstance(piece.of, Picture)}


def picture_of(app, kind):
    return icons.icon_of(app.world, kind).pixels.tobytes()


def check_log(app, screen):
    shown = squeezed(row[:-SIDEBAR_WIDTH] for row in screen)
    latest = [message_text(m) for m in app.world.log if m.command >= app.world.commands]
    assert squeezed(latest) in shown


def check_sidebar(app, screen):
    side = [row[-SIDEBAR_WIDTH:] for row in screen]
    assert not any("…" in row or row[2 + WIDTH :].strip() for row in side)
    lines = [line for block in app.sidebar for line in block.lines]
    assert all(line.indent + len(line.text) + len(line.right) <= WIDTH for line in lines)
    assert any("Health" in row for row in side)
    missing = [line.text for line in lines if line.text not in "\n".join(side)]
    if missing:
        assert side[-1].split()[0] == "F4"
        press(app, "f4")
        pages = []
        for _ in range(6):
            pages += rows(app)
            press(app, "pagedown")
        press(app, "escape")
        assert [text for text in missing if text not in "\n".join(pages)] == []
    return bool(missing)


def check_advice(app):
    level, box, projection = app.world.level, app.advice.area, app.camera.projection(app.size)
    assert projection.shows(*level.grid.xy(app.world.hero.cell))
    for x, y in product(range(box.x, box.x + box.width), range(box.y, box.y + box.height)):
        if (cell := app.camera.to_cell(level.grid, x, y, app.size)) is not None:
            assert not level.view.visible_at[cell]
    return app.advice.docked


@pytest.mark.parametrize(("seed", "depth"), [(1, 2), (2, 6), (3, 11)])
def test_nothing_is_hidden_or_clipped_in_the_bots_games(start_app, content, seed, depth):
    app = start_app(new_world(content, seed, depth=depth))
    app.world.hero.hp = app.world.hero.max_hp = 500
    app.settings.tips, views, docked = False, list(product(SIZES, (False, True), (0, 1, 3))), set()
    app.home = None  # So that no real tip takes the place of this one.
    checked = 0
    for number, command in enumerate(islice(commands(app.game), 200)):
        app.game.play(command)
        if app.world.ending or not (visible_monsters(app.world) or number % 10 == 0):
            continue
        app.size, app.settings.tiles, zoom = views[checked * 7 % len(views)]
        app.settings.tile_zoom = app.settings.glyph_zoom = zoom
        app.advice = Advice("Tip", "Step off a marked cell before the blow lands. " * 3)
        screen = rows(app)
        check_log(app, screen)
        docked.add(check_advice(app))
        check_sidebar(app, screen)
        if (checked := checked + 1) == 2 * len(views):
            break
    assert docked == {False, True}


@pytest.mark.parametrize(("size", "tiles"), list(product(SIZES[::2], (False, True))))
def test_a_crowd_is_all_there_to_be_read(play, size, tiles):
    app = play(CROWD, tiles, size)
    for _ in range(3):
        app.clock += 5
        press(app, ".")
        if size != (80, 28):  # Where such a turn is more than a screenful.
            check_log(app, rows(app))
        assert check_sidebar(app, rows(app))
    press(app, "x")
    assert check_sidebar(app, rows(app))


def test_a_click_on_the_sidebars_last_line_shows_the_rest(play):
    app = play(CROWD, size=(80, 28))
    assert "more in view" in rows(app)[-1]
    app.stack.input(Click(60, 27))
    assert app.stack.states[-1].name == "sidebar"


def test_a_turn_longer_than_the_screen_says_where_its_start_is(play):
    app = play(ARENA, size=(80, 28))
    world = app.world
    world.log += [Message(f"Line {n} {'x' * 30}", "plain", world.commands) for n in range(40)]
    screen = "\n".join(rows(app))
    hidden = int(re.search(r"for the (\d+) lines before these", screen)[1])
    assert hidden + screen.count("Line ") == 40
    assert "Line 39" in screen


@pytest.mark.parametrize("tiles", [False, True])
def test_a_boss_has_a_bar_below_the_map(play, tiles):
    app = play(ARENA, tiles, (80, 28))
    boss = app.world.level.monsters[0]
    boss.hp, boss.phase = 90, 1
    row = rows(app)[app.camera.projection(app.size).area.height]
    assert re.search(rf"Cellarer +phase 2 of 3 · 90/{boss.max_hp}", row)


@pytest.mark.parametrize(("size", "tiles"), list(product(SIZES, (False, True))))
def test_an_entrance_is_clear_of_the_hero_and_the_boss_and_still_with_no_motion(play, size, tiles):
    app = play(ARENA, tiles, size)
    app.settings.motion, app.redraws = False, True
    card = [y for y, row in enumerate(rows(app)) if "═" * 40 in row]
    assert "THECELLARER" in squeezed(row[:-SIDEBAR_WIDTH] for row in rows(app)[card[0] : card[1]])
    _, y = app.camera.to_screen(app.world.level.grid, app.world.hero.cell, size)
    assert not card[0] <= y <= card[1]
    app.clock += 3
    assert not any("═" in row for row in rows(app))


def test_tiles_show_pictures_and_name_no_foe_by_its_letter(play):
    app = play(CROWD, tiles=True)
    assert picture_of(app, app.world.content.monsters["kiln_knight"]) in pictures(app)
    assert not re.search(r"if you \w+ \w:", "\n".join(rows(app)))
    press(app, "i")
    assert {picture_of(app, app.world.apparent(i).kind) for i in app.world.hero.pack} <= pictures(
        app
    )


def test_an_unknown_item_is_pictured_by_its_look_alone(play):
    app = play(CROWD.replace("KK!", "..!"), tiles=True)
    world, kind = app.world, app.world.content.items["haste_potion"]
    cell = next(cell for cell, pile in world.level.items.items() if pile[0].kind is kind)
    frame(app)
    at = app.camera.to_screen(world.level.grid, cell, app.size)
    for event in (Hover(*at), Click(*at, right=True)):
        app.stack.input(event)
        assert picture_of(app, world.apparent_kind(kind)) in pictures(app)
        assert picture_of(app, kind) not in pictures(app)
    assert "haste" not in app.stack.states[-1].icon


def test_glyphs_load_no_sprites(play, content, monkeypatch):
    content.caches.pop(art.art_of, None)
    monkeypatch.setattr(art, "load_sprites", lambda files: pytest.fail("sprites were loaded"))
    app = play(CROWD)
    press(app, "x", "enter", "escape", "escape", "i", "?", "escape", "escape", "f4", "escape")
    for page in ("sheet", "overview", "discoveries", "bestiary"):
        press(app, app.keys.of(page)[0])
        assert app.stack.states[-1].name == page
        assert not pictures(app)


def test_the_title_and_creation_switch_the_view_by_key_and_by_mouse(start_app):
    app = start_app()
    app.size = (80, 28)
    y = next(y for y, row in enumerate(rows(app)) if "View" in row)
    app.stack.input(Hover(40, y))
    assert "@" in "".join(rows(app))
    press(app, "right")
    assert frame(app).scenes
    app.stack.input(Click(60, y))  # On the preview.
    assert not app.settings.tiles
    press(app, "home", "enter", "down", "right")
    assert len(pictures(app)) == len(app.content.classes)
    assert frame(app).scenes
    x, y = np.argwhere(frame(app).ch >= large.FIRST_PIECE)[-1][::-1]
    app.stack.input(Click(int(x), int(y)))
    assert list(app.content.classes.values())[-1].name in "".join(rows(app))


def test_what_stopped_a_chore_is_not_said_twice(content):
    world = world_of_map(parse_map("@", "<map>", content), 1)
    world.log.append(Message("A scrap says hello.", "notice", world.commands))
    said = [text for line in latest_lines(world, 60, "A scrap says hello.") for text, _ in line]
    assert "".join(said).count("hello") == 1
