import ast
import shutil
from pathlib import Path

import numpy as np
import pytest
from tcod.console import Console

import roguelike
from roguelike.base.appearance import MAP_GLYPHS
from roguelike.base.errors import InputError
from roguelike.engine import font
from roguelike.engine.display import MIN_COLUMNS, MIN_ROWS, fitting_font
from roguelike.engine.font import FONT_SIZES, SQUARE, console_text, load_font


@pytest.fixture(scope="module")
def printed(content):
    """Every character in the interface's string literals, and in the content's names and text."""
    package = Path(roguelike.__file__).parent
    sources = [*package.glob("ui/**/*.py"), *package.glob("engine/*.py")]
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_bytes()))]
    values = [node.value for node in nodes if isinstance(node, ast.Constant)]
    values += [k.name + k.about for table in content.tables.values() for k in table.values()]
    return set("".join(value for value in values if isinstance(value, str)))


@pytest.mark.parametrize("size", FONT_SIZES)
def test_nothing_that_the_game_prints_is_blank(size, printed):
    tiles = load_font(size)
    assert tiles.tile_shape == (size, size // 2)
    assert not "".join(printed).isascii()
    wanted = [mark for mark in sorted(printed | set(MAP_GLYPHS)) if not mark.isspace()]
    assert [m for m in wanted if ord(m) not in tiles or not tiles[ord(m)][..., 3].any()] == []


@pytest.mark.parametrize("size", FONT_SIZES)
def test_each_map_glyph_is_whole_in_its_square(size):
    tiles = load_font(size)
    for glyph in MAP_GLYPHS:
        square = np.hstack([tiles.pixels_of(SQUARE[glyph] + half) for half in (0, 1)])[..., 3]
        middle = square[:, size // 4 : size // 4 + size // 2]
        assert np.array_equal(middle, tiles[ord(glyph)][..., 3]), glyph
        assert square.sum() == middle.sum(), glyph


def test_square_glyphs_read_back_as_text():
    console = Console(3, 1)
    console.ch[0] = [SQUARE["@"], SQUARE["@"] + 1, ord("x")]
    assert console_text(console) == "@ x"


def test_a_missing_font_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(font, "data_folder", lambda: tmp_path)
    with pytest.raises(InputError, match=r"ter-u16b\.bdf: the font is missing"):
        load_font.__wrapped__(16)


def test_a_damaged_font_is_named(tmp_path, monkeypatch):
    (tmp_path / "font").mkdir()
    (tmp_path / "font" / "ter-u16b.bdf").write_bytes(b"not a font\n")
    monkeypatch.setattr(font, "data_folder", lambda: tmp_path)
    with pytest.raises(InputError, match=r"ter-u16b\.bdf: the font is missing or damaged"):
        load_font.__wrapped__(16)


def test_the_font_loads_from_a_folder_outside_windows_code_page(tmp_path, monkeypatch):
    folder = tmp_path / "Дима"
    shutil.copytree(font.data_folder() / "font", folder / "font")
    monkeypatch.setattr(font, "data_folder", lambda: folder)
    monkeypatch.setattr("tcod.tileset._path_encode", lambda path: str(path).encode("cp1252"))
    assert load_font.__wrapped__(16).tile_shape == (16, 8)


@pytest.mark.parametrize("window", [(640, 448), (1340, 700), (1920, 1080), (3840, 2160)])
def test_the_screens_fit_whatever_size_is_asked_for(window):
    for wanted in (0, *FONT_SIZES):
        size = fitting_font(*window, wanted)
        assert MIN_COLUMNS * size // 2 <= window[0]
        assert MIN_ROWS * size <= window[1]


def test_a_full_hd_window_shows_no_less_than_a_laptop_does():
    small, large = fitting_font(1340, 700, 0), fitting_font(1920, 1080, 0)
    assert 1920 // large >= 1340 // small
    assert 1080 // large >= 700 // small


def test_a_size_that_fits_is_granted():
    assert tuple(fitting_font(3840, 2160, size) for size in FONT_SIZES) == FONT_SIZES
