import numpy as np
import pytest
from tcod.console import Console

from roguelike.base.errors import InputError
from roguelike.engine.atlas import FIRST_TILE, load_atlas
from roguelike.engine.font import FONT_SIZES, SQUARE, font_for, load_font
from roguelike.engine.sprite_files import CLEAR, GROUPS, read_sprites
from roguelike.engine.sprite_shaping import fitted, grid_for

ROWS = ["....1234...."] * 12


def sprite(heading="== rat", rows=ROWS):
    return "\n".join([heading, *rows, ""])


def read(folder, group, text):
    for each in GROUPS:
        (folder / each).mkdir()
        (folder / each / "some.txt").write_text(text if each == group else "", "utf-8")
    return read_sprites(folder)


@pytest.mark.parametrize(
    ("group", "text", "complaint"),
    [
        ("items", "# A comment.\n....", r":2: a sprite starts with"),
        ("items", sprite("=="), r":1: write `==`"),
        ("items", sprite(rows=ROWS[1:]), r":1: .* this has 11"),
        ("items", sprite(rows=[*ROWS[1:], "...."]), r":13: .* 1 x 12"),
        ("items", sprite(rows=[ROWS[0], "....12é4....", *ROWS[2:]]), r":3: 'é' is not"),
        ("items", sprite(rows=[f"{row} {row}" for row in ROWS]), r":2: 2 frames"),
        ("items", sprite() + sprite(), r":14: rat has a sprite at .*some\.txt:1"),
        ("items", sprite("== rat [wall]"), r":1: only terrain"),
        ("terrain", sprite("== moat [pol]"), r":1: unknown style 'pol'; did you mean 'pool'"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, group, text, complaint):
    with pytest.raises(InputError, match=r"some\.txt" + complaint):
        read(tmp_path, group, text)


def test_frames_lie_side_by_side(tmp_path):
    text = sprite("== a b [wall]", [f"{'#' * 12} {'.' * 12}"] * 12).replace("\n", "\r\n")
    (found,) = read(tmp_path, "terrain", text)
    assert (found.ids, found.style, found.frames.shape) == (("a", "b"), "wall", (2, 12, 12))
    assert (found.frames[0] < CLEAR).all()
    assert (found.frames[1] == CLEAR).all()


def test_shrinking_drops_blank_lines_before_any_of_the_figure():
    figure = np.random.default_rng(1).integers(CLEAR + 1, 8, (1, 10, 10), np.uint8)
    padded = np.pad(figure, [(0, 0), (1, 1), (1, 1)], constant_values=CLEAR)
    assert np.array_equal(fitted(padded, 10, stretch=False), figure)


@pytest.mark.parametrize("grid", [10, 12, 14, 16])
def test_terrain_fills_its_cell(grid):
    texture = np.random.default_rng(1).integers(CLEAR + 1, 8, (5, 12, 12), np.uint8)
    filled = fitted(texture, grid, stretch=True)
    assert filled.shape == (5, grid, grid)
    assert (filled > CLEAR).all()


@pytest.mark.parametrize("size", FONT_SIZES)
def test_a_tile_is_made_of_whole_square_pixels(size):
    code, console = load_atlas().codes["monsters", "hero"], Console(2, 1)
    console.ch[0] = code, code + 1
    shown, scale = font_for(console, size).render(console)[..., 0], size // grid_for(size)
    assert np.array_equal(shown, shown[::scale, ::scale].repeat(scale, 0).repeat(scale, 1))
    assert shown.any(axis=1).sum() >= size * 3 // 4


def test_glyphs_alone_load_no_sprites():
    load_atlas.cache_clear()
    console = Console(1, 1)
    console.ch[:] = max(SQUARE.values()) + 1
    font_for(console, 16)
    assert not load_atlas.cache_info().currsize


def test_the_font_gains_only_the_tiles_that_are_shown():
    load_font.cache_clear()
    console = Console(2, 1)
    console.ch[0] = FIRST_TILE + 3, 0x1F600  # A right half, and a letter that is no tile.
    before = set(load_font(16))
    assert set(font_for(console, 16)) - before == {FIRST_TILE + 2, FIRST_TILE + 3}
