"""Reading sprites, and the rules of edges, light and text."""

import numpy as np
import pytest
from tcod.console import Console

from roguelike.base.errors import Faults, InputError
from roguelike.engine.font import load_font
from roguelike.engine.screenshots import frame_pixels
from roguelike.engine.tiles import edges
from roguelike.engine.tiles.lighting import smoothed
from roguelike.engine.tiles.sprite_files import read_sprites, sound_sprites
from roguelike.engine.typesetter import Typesetter

BROKEN = "== a\nk?\n== b\nkk\nk\n== c [wet]\nk\n== d\nkk\n== d\nk\n== e"


def test_every_fault_has_its_file_line_and_cause():
    with pytest.raises(InputError) as caught:
        read_sprites([("items.txt", BROKEN)])
    causes = {2: "not one of the inks", 5: "1 wide", 6: "option", 10: "has a sprite", 12: "no rows"}
    for fault, (line, cause) in zip(str(caught.value).split("\n"), causes.items(), strict=True):
        assert fault.startswith(f"items.txt:{line}: ")
        assert cause in fault


def test_what_leans_on_a_broken_sprite_is_left_out_with_it():
    text = "== a [prop on=nothing]\nk\n== b [decal]\nk"
    assert list(sound_sprites([("terrain.txt", text)], {}, faults := Faults())) == [
        ("terrain", "b")
    ]
    assert len(faults.lines) == 1


def test_an_untidy_file_reads_as_a_tidy_one():
    sprites = read_sprites([("Items.TXT", "# Rats\r ==  Rat [ BARE ] \r\n\r\n kK\t.k \r\n")])
    tidy = read_sprites([("items.txt", "== rat [bare]\nkK .k")])
    assert np.array_equal(sprites["items", "rat"].frames, tidy["items", "rat"].frames)


def test_the_edge_of_a_patch_keeps_within_3_pixels_of_the_true_one():
    inside = edges.patch_parts()[..., 3:13, 3:13] >= edges.EDGE
    assert (inside == (np.arange(512) & edges.HERE > 0)[:, None, None]).all()


def test_light_does_not_bleed_through_a_wall():
    light = np.zeros((3, 3, 3), np.float32)
    light[:, :2] = 255
    pixels = smoothed(light, np.tile(np.float32([1, 0.001, 1]), (3, 1))).pixels
    assert (pixels[:, :3, :3] >= 254).all()
    assert not pixels[:, 3:, :3].any()


def test_text_is_set_as_tcod_would_and_only_where_it_changed():
    console, font = Console(12, 2), load_font(16)
    console.print(1, 1, "Wax ♥ é", fg=(250, 120, 10), bg=(5, 60, 200))
    assert np.array_equal(frame_pixels(console, 16)[..., :3], font.render(console)[..., :3])
    typesetter = Typesetter(font, "standard")
    assert len(list(typesetter.changes(console))) == 2
    console.print(3, 1, "y")
    assert [(x, y, strip.shape) for x, y, strip in typesetter.changes(console)] == [
        (24, 16, (16, 8, 4))
    ]
