from itertools import combinations

import numpy as np
import pytest
from tcod.console import Console

from roguelike.content.terrain import GAS
from roguelike.engine.atlas import Atlas, load_atlas
from roguelike.engine.font import SQUARE
from roguelike.engine.input import Key
from roguelike.engine.sprite_shaping import EAST, NORTH, SOUTH, WEST
from roguelike.scenario import Playtest
from roguelike.ui.layout import Camera
from roguelike.ui.map import art as map_art
from roguelike.ui.map.view import MapView

ROOM = """
items: unknown
-- map --
#####+#####
#...!....g#
+.@.......{east}{beyond}
#...#.....#
###########
-- legend --
! = healing_potion
g = goblin {goblin}
S = secret_door
"""


def room(goblin="", east="#", beyond="#"):
    return Playtest(ROOM.format(goblin=goblin, east=east, beyond=beyond)).world


def view_of(world):
    view = MapView(Console(80, 28), world, Camera(), tiles=True)
    view.draw(None)
    return view


def code_at(view, x, y):
    """The level has a border, which the map's text has not."""
    return view.cells["ch"][y + 1, 2 * x + 2]


@pytest.fixture(scope="module")
def pixels():
    return {code: load_atlas().pixels(code, 24) for code in load_atlas()}


def test_everything_shipped_has_a_sprite_and_every_sprite_a_use(content):
    wanted = {("terrain", kind.id) for kind in content.terrain.values() if kind.height != GAS}
    wanted |= {("monsters", name) for name in content.monsters}
    wanted |= {("items", name) for name in content.items | content.families}
    wanted |= {("marks", name) for name in (map_art.MARKS | map_art.BADGES).values()}
    assert set(load_atlas().codes) == wanted


def test_monsters_that_share_a_depth_can_be_told_apart(content, pixels):
    for depth in range(1, content.deepest + 1):
        met = [k for k in content.monsters.values() if k.depths.low <= depth <= k.depths.high]
        met = dict.fromkeys([*met, *(escort for kind in met for escort in kind.escort)])
        assert len(met) > 1
        for a, b in combinations(met, 2):
            one, other = (pixels[load_atlas().codes["monsters", k.id]][..., 3] > 0 for k in (a, b))
            colour_gap = np.abs(np.subtract(a.colour, b.colour)).sum()
            assert (one != other).mean() > 0.15 or colour_gap > 120, (a.id, b.id)


def test_walls_have_an_edge_only_where_they_end():
    view, wall = view_of(room()), load_atlas().terrain["wall"]
    assert code_at(view, 2, 0) in wall[:, SOUTH]
    assert code_at(view, 0, 1) in wall[:, EAST]
    assert code_at(view, 4, 3) in wall[:, NORTH | WEST]  # Its far side is out of sight.
    assert len(set(wall[0])) == 16


def test_doors_face_along_their_wall():
    view, front = view_of(room()), load_atlas().codes["terrain", "door"]
    assert code_at(view, 5, 0) == front
    assert code_at(view, 0, 2) == load_atlas().terrain["door"][0, EAST | WEST] != front


def test_a_wall_gives_away_neither_a_secret_door_nor_what_is_behind_it():
    plain, secret = view_of(room()), view_of(room(east="S", beyond="."))
    assert code_at(secret, 10, 2) in load_atlas().terrain["wall"][:, WEST]
    assert np.array_equal(plain.cells, secret.cells)


def test_an_item_shows_its_family_until_it_is_known(content):
    world, codes = room(), load_atlas().codes
    assert code_at(view_of(world), 4, 1) == codes["items", "potion"]
    del world.unknown[content.items["healing_potion"]]
    assert code_at(view_of(world), 4, 1) == codes["items", "healing_potion"]


def test_a_missile_is_known_by_its_look(content):
    art, codes, dart = map_art.map_art(content, True), load_atlas().codes, content.items["dart"]
    assert art.missile(dart.glyph, dart.colour) == codes["items", "dart"]
    assert art.missile("!", content.items["fire_flask"].colour) == codes["items", "potion"]
    assert art.missile("•", (1, 2, 3)) == codes["marks", "bolt"]


def test_content_with_no_sprite_shows_its_glyph(content, monkeypatch):
    atlas = Atlas([])
    atlas.codes["monsters", "hero"] = load_atlas().codes["monsters", "hero"]
    monkeypatch.setattr("roguelike.ui.map.view.map_art", lambda *_: map_art.MapArt(content, atlas))
    view = view_of(room())
    assert [code_at(view, *at) for at in ((9, 1), (4, 1), (0, 0))] == [SQUARE[g] for g in "g!#"]
    assert code_at(view, 2, 2) == atlas.codes["monsters", "hero"]


def test_an_ally_wears_a_badge_that_the_cursor_takes_off():
    world = room("ally")
    view = view_of(world)
    assert code_at(view, 9, 1) == load_atlas().badged["goblin", "ally"]
    view.highlight(world.level.monsters[0].cell)
    assert code_at(view, 9, 1) == load_atlas().codes["monsters", "goblin"]


def test_each_badge_looks_different(pixels):
    looks = {pixels[load_atlas().badged["rat", b]].tobytes() for b in map_art.BADGES.values()}
    assert len(looks) == len(map_art.BADGES)


def test_the_key_switches_and_the_choice_is_kept(start_app):
    app, console = start_app(room()), Console(130, 36)
    for tiles in (True, False, True):
        app.stack.input(Key("f3"))
        app.stack.draw(console)
        assert (load_atlas().codes["monsters", "hero"] in console.ch) == tiles
    app.autosave(closing=True)
    assert start_app().settings.tiles


def test_a_tint_colours_a_terrain_tile_but_not_a_figure():
    world = room()
    view, hero = view_of(world), world.hero.cell
    before = view.cells["fg"].copy()
    view.tint(hero, (255, 0, 0), 0.8)
    assert np.array_equal(view.cells["fg"], before)
    view.tint(hero - 2, (255, 0, 0), 0.8)  # The door, which fills its cell.
    assert not np.array_equal(view.cells["fg"], before)
