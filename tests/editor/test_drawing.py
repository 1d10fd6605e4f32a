import numpy as np
import pytest
from editor.designer import ROOM, VAULT

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.engine.input import Click, Hover, Release, Scroll
from roguelike.mapgen.generate import GENERATORS
from roguelike.ui.layout import map_size
from roguelike_editor.actions import BUTTONS, BY_KEY
from roguelike_editor.document import MapDocument
from roguelike_editor.painting import flood_fill


def field(width, height):
    return "-- map --\n" + ("." * width + "\n") * height


def map_part(designer):
    width, height = map_size(designer.app.size)
    return designer.draw().rgb[:height, : 2 * width]


SHAPES = {
    "c": "#.... .#... ..#.. ...#. ....#",
    "l": "#.... .#... ..#.. ...#. ....#",
    "r": "##### #...# #...# #...# #####",
    "rr": "##### ##### ##### ##### #####",
    "o": ".###. ##.## #...# ##.## .###.",
    "oo": ".###. ##### ##### ##### .###.",
    "i": "##### ##### ##### ##### #####",
}


@pytest.mark.parametrize("tool", SHAPES)
def test_one_drag_is_one_step(edit, tool):
    designer = edit(field(5, 5))
    designer.keys(*tool)
    designer.drag((0, 0), (1, 1), (4, 4))
    assert designer.rows == SHAPES[tool].split()
    designer.keys("ctrl+z")
    assert designer.rows == ["....."] * 5
    designer.keys("ctrl+z")
    assert "nothing to undo" in designer.screen
    designer.keys("ctrl+y")
    assert designer.rows == SHAPES[tool].split()


@pytest.mark.parametrize("tool", "lroi")
def test_the_preview_is_what_will_be_painted(edit, tool):
    designer = edit(field(5, 5))
    designer.keys(tool)
    if tool != "i":
        designer.drag((0, 0))
    designer.hover((4, 3))
    previewed = map_part(designer)["ch"]
    assert not designer.state.unsaved
    designer.keys(" ", "s")
    assert designer.state.unsaved
    assert np.array_equal(map_part(designer)["ch"], previewed)


def test_escape_drops_a_half_drawn_shape(edit):
    designer = edit()
    designer.keys("r", " ", "right", "down", "escape")
    assert (designer.stack, designer.state.anchor, designer.state.unsaved) == (
        ["editor"],
        None,
        False,
    )


def test_right_click_picks_all_that_is_on_a_cell(edit):
    designer = edit("-- map --\nw..\n-- legend --\nw = shallow_water, goblin asleep\n")
    designer.send(Click(*designer.place((0, 0)), right=True))
    designer.drag((2, 0))
    assert designer.rows == ["w.w"]


def test_the_palette_searches_and_describes(edit, content):
    designer = edit()
    designer.keys("p", *"goblin")
    assert designer.labels[0] == "goblin"
    assert "wall" not in designer.labels
    assert content.monsters["goblin"].about[:30] in designer.screen
    designer.keys("delete", *"goblin lit", "enter")
    assert (designer.stack[-1], designer.state.brush) == ("palette", "wall")


def test_brush_options_and_weighted_choices(edit):
    designer = edit()
    designer.brush("goblin")
    designer.keys("b")
    assert "lit" not in designer.labels
    designer.choose("asleep")
    designer.choose("Add a random choice")
    designer.keys(*"torch", "enter")
    designer.choose("lit")
    designer.choose("Make the last choice likelier")
    designer.choose("Done")
    designer.drag((3, 2))
    assert b" = goblin asleep | 2*torch lit\n" in designer.saved()


def test_a_new_glyph_is_one_that_can_be_typed(edit):
    designer = edit()
    designer.keys("p", *"brazier", "enter")
    designer.drag((3, 2))
    assert b"b = brazier" in designer.saved()


def test_the_legend_redefines_a_glyph_everywhere(edit):
    designer = edit(VAULT)
    designer.keys("e")
    designer.choose("= goblin")
    designer.keys("delete", *"torch", "enter", "escape")
    assert designer.saved().decode() == VAULT.replace("goblin", "torch")


def test_the_sidebar_shows_its_buttons_and_takes_clicks(edit):
    designer = edit()
    designer.app.size = (80, 28)
    screen = designer.screen
    assert [key for key in BUTTONS if BY_KEY[key].label not in screen] == []
    [(x, y)] = [
        (row.index("rectangle"), y)
        for y, row in enumerate(screen.split("\n"))
        if "rectangle" in row
    ]
    designer.send(Click(x, y), Release())
    assert designer.state.tool == "rectangle"


@pytest.mark.parametrize(
    ("key", "rows"),
    [("t", ["#g", ".+", "~."]), ("h", [".+g", "~.#"]), ("v", ["#.~", "g+."])],
)
def test_turning_the_whole_map(edit, key, rows):
    designer = edit("-- map --\ng+.\n#.~\n-- legend --\ng = goblin\n")
    designer.keys(key)
    assert designer.rows == rows


def test_pasting_into_a_map_whose_glyphs_mean_other_things(edit, tmp_path):
    (tmp_path / "other.map").write_text("-- map --\ng..\n-- legend --\ng = torch\n")
    designer = edit(VAULT)
    designer.keys("s")
    designer.drag((2, 1), (3, 1))
    designer.keys("ctrl+c", "ctrl+o", *"other.map", "enter", "ctrl+v")
    designer.drag((1, 0))
    assert [designer.at(x, 0) for x in range(3)] == ["torch", "goblin", "floor"]


@pytest.mark.parametrize(
    ("side", "rows"),
    [
        ({"Left": 1}, [" #.", " +~"]),
        ({"Right": 1}, ["#. ", "+~ "]),
        ({"Top": 1}, ["  ", "#.", "+~"]),
        ({"Bottom": 1}, ["#.", "+~", "  "]),
        ({"Left": -1, "Bottom": -1}, ["."]),
    ],
)
def test_resizing(edit, side, rows):
    designer = edit("-- map --\n#.\n+~\n")
    designer.keys("ctrl+r")
    designer.fill_in(**side)
    assert designer.rows == rows


@pytest.mark.parametrize("cells", [-7, 1024])
def test_an_impossible_size_is_refused(edit, cells):
    designer = edit()
    designer.keys("ctrl+r")
    designer.fill_in(Left=cells)
    assert "1024" in designer.top.fault
    assert not designer.state.unsaved


def test_panning(edit):
    designer = edit(field(200, 200))
    designer.draw()
    view = designer.state.viewport
    x, y = view.x, view.y
    designer.keys("end", "pagedown")
    assert view.x > x
    assert view.y > y
    y = view.y
    designer.send(Scroll(-1))
    assert view.y < y


def test_zooming_out_shows_it_all_and_clicks_still_land(edit):
    designer = edit(field(120, 100))
    designer.keys("-", "-", "-")
    designer.draw()
    view, size = designer.state.viewport, designer.app.size
    assert view.to_screen((0, 0), size)
    assert view.to_screen((119, 99), size)
    designer.send(Hover(*view.to_screen((60, 50), size)))
    assert np.abs(np.subtract(designer.state.cursor, (60, 50))).max() < 2 * view.stride
    designer.keys("+", "+", "+", "+")
    assert view.zoom == 0


def test_faults_are_marked_live_and_the_list_jumps_to_them(edit):
    designer = edit("-- map --\n#######\n#@...>#\n#######\n")
    designer.settle()
    assert "No faults" in designer.screen
    designer.drag((3, 1))
    designer.settle()
    assert "Faults: " in designer.screen
    fault = designer.top.findings().cells[0]
    designer.hover((0, 0))
    x, y = designer.place((fault.x, fault.y))
    red, green, _ = map(int, designer.draw().bg[y, x])
    assert red > 2 * green
    designer.keys("f", "enter")
    assert designer.state.cursor == (fault.x, fault.y)
    designer.keys("ctrl+z")
    designer.settle()
    assert "No faults" in designer.screen


def test_overlays(edit):
    row = "!.#" + "." * 27
    designer = edit(f"-- map --\n{row}\n{'.' * 30}\n-- legend --\n! = torch lit\n")
    designer.keys("s")
    designer.hover((1, 0))
    plain = designer.draw()

    def dimmed(point):
        x, y = designer.place(point)
        return designer.draw().fg[y, x].sum() < plain.fg[y, x].sum() / 2

    designer.keys("w")
    assert (dimmed((0, 1)), dimmed((6, 0))) == (False, True)
    designer.keys("w")
    assert (dimmed((0, 1)), dimmed((29, 1))) == (False, True)
    designer.keys("w")
    x, y = designer.place((13, 0))
    assert bytes(list(designer.draw().ch[y, x : x + 2])) == b"12"
    designer.keys("w")
    assert np.array_equal(designer.draw().rgb, plain.rgb)


def test_the_header_makes_a_vault(edit):
    designer = edit()
    designer.keys("m")
    designer.fill_in(First_depth=3, Last_depth=2)
    assert "last depth" in designer.top.fault
    designer.fill_in(Last_depth=5, Weight=7)
    assert designer.saved().decode() == "depths: 3..5\nweight: 7\n" + ROOM
    designer.keys("ctrl+z")
    assert designer.saved().decode() == ROOM


def test_rerolling_changes_the_picture_and_not_the_map(edit):
    designer = edit("-- map --\n" + "mmmmmmmm\n" * 4 + "-- legend --\nm = goblin | floor\n")
    before = map_part(designer)
    designer.keys("d")
    assert not np.array_equal(map_part(designer)["ch"], before["ch"])
    assert not designer.state.unsaved


def test_a_vault_is_previewed_in_a_level(edit):
    designer = edit(VAULT)
    designer.keys("f6")
    assert "seed 1" in designer.screen
    (left, top), (right, bottom) = designer.top.site
    site = [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]
    assert any("goblin" in designer.top.doc.meaning_at(*point) for point in site)
    designer.keys(" ")
    assert "seed 2" in designer.screen
    designer.keys("escape")
    assert designer.stack == ["editor"]


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_new_map_from_a_generator(edit, generator):
    designer = edit()
    designer.keys("ctrl+n", *["right"] * (1 + list(GENERATORS).index(generator)))
    designer.fill_in(Seed=5)
    assert designer.stack == ["editor"], designer.top.fault
    assert designer.state.doc.width > 24
    designer.keys("f5")
    assert designer.stack == ["editor", "play"]


def test_a_new_room(edit):
    designer = edit()
    designer.keys("ctrl+n")
    designer.fill_in(Width=4, Height=3)
    assert (designer.rows, designer.state.path) == (["####", "#..#", "####"], "")


def test_a_default_glyph_can_be_redefined(edit):
    designer = edit()
    designer.keys("e")
    designer.choose("= wall")
    designer.keys("delete", *"grass", "enter", "escape")
    assert (designer.at(0, 0), designer.state.unsaved) == ("grass", True)
    assert designer.saved().decode() == ROOM + "-- legend --\n# = grass\n"
    designer.keys("ctrl+z")
    assert (designer.at(0, 0), designer.state.unsaved) == ("wall", True)


def test_painting_and_erasing_is_no_change(edit):
    designer = edit()
    for brush in ("goblin", "floor"):
        designer.brush(brush)
        designer.drag((3, 2))
    assert not designer.state.unsaved
    assert designer.saved().decode() == ROOM
    designer.keys("ctrl+z", "ctrl+z")
    assert not designer.state.unsaved


@pytest.mark.parametrize("walls", [0, 0.2, 0.4, 0.6])
def test_a_fill_covers_just_what_can_be_walked_to_without_diagonals(walls):
    rng = np.random.default_rng(1)
    for _ in range(20):
        glyphs = np.where(rng.random(rng.integers(1, 40, size=2)) < walls, "#", ".")
        doc = MapDocument(glyphs.shape[1], glyphs.tobytes(), {}, {})
        y, x = rng.integers(glyphs.shape).tolist()
        start = doc.grid.mask_of([doc.grid.cell(x, y)])
        reached = steps_from(start, glyphs == glyphs[y, x], diagonals=False) != UNREACHED
        assert (flood_fill(doc, (x, y), reach=40) == reached).all()


@pytest.mark.parametrize(
    ("typed", "brush"), [("stairs down", "stairs_down"), ("water", "shallow_water")]
)
def test_the_palette_offers_first_what_plain_words_mean(edit, typed, brush):
    designer = edit()
    designer.brush(typed)
    assert designer.state.brush == brush


def test_the_brush_does_not_hide_the_hero_when_a_map_opens(edit):
    painting, pointing = edit(), edit(name="same.map")
    pointing.keys("a")
    x, y = painting.place((1, 1))
    assert painting.draw().ch[y, x] == pointing.draw().ch[y, x]
    painting.keys("right")
    x, y = painting.place((2, 1))
    assert painting.draw().ch[y, x] != pointing.draw().ch[y, x]
