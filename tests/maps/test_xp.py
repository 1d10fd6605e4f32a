"""REXPaint files, both ways."""

import gzip
import struct

import numpy as np
import pytest
import tcod

from roguelike.base.errors import InputError
from roguelike.base.rng import Stream
from roguelike.cli.map_convert import export_map
from roguelike.content.loading import standard_content
from roguelike.maps.foreign.importing import import_map
from roguelike.maps.reading import parse_map

CLEAR = (255, 0, 255)


def parsed(text):
    return parse_map(text, "test", standard_content())


def rolled(map_file):
    layers, placed = map_file.roll(Stream(1, "map"))
    things = [
        (x, y, c.actor and c.actor.kind, [item.kind for item in c.items], c.gases)
        for x, y, c in placed
    ]
    return layers.tolist(), things, (map_file.glyphs == " ").tolist()


def painted(tmp_path, *layers):
    """Each layer is one row of (code, fg, bg), saved by tcod."""
    consoles = [tcod.console.Console(len(layer), 1) for layer in layers]
    for console, layer in zip(consoles, layers, strict=True):
        console.rgb[0] = layer
    tcod.console.save_xp(tmp_path / "in.xp", consoles)
    return import_map(tmp_path / "in.xp", standard_content())


def test_every_kind_and_stack_comes_back(tmp_path):
    content = standard_content()
    meanings = [*content.terrain, *content.monsters, *content.items]
    meanings.remove("nothing")
    meanings += ["loam, shallow_water, bridge, smoke, torch, torch, goblin", "wall, torch"]
    meanings += [f"silt, mud, {k.id}" for k in content.terrain_kinds[1:] if k.layer == "surface"]
    legend = {chr(0x4E00 + index): meaning for index, meaning in enumerate(meanings)}
    lines = [f"{glyph} = {meaning}" for glyph, meaning in legend.items()]
    map_file = parsed("\n".join(["-- map --", "".join(legend), " #", "-- legend --", *lines]))
    assert export_map(map_file, tmp_path / "out.xp") == []
    back = import_map(tmp_path / "out.xp", content)
    assert back.notes == []
    assert rolled(parsed(back.text)) == rolled(map_file)


def test_tcod_reads_what_is_written(tmp_path):
    export_map(parsed("#.@\n #"), tmp_path / "out.xp")
    ground, actors = tcod.console.load_xp(tmp_path / "out.xp")
    assert ground.ch.tolist() == [[35, 250, 250], [32, 35, 32]]
    assert tuple(ground.bg[0, 0]) == standard_content().terrain["wall"].background
    assert np.argwhere((actors.bg != CLEAR).any(axis=2)).tolist() == [[0, 2]]


def test_what_an_xp_cannot_hold_is_listed(tmp_path):
    legend = f"a = goblin asleep\nb = wall | floor\nc = unmapped C\nd = {'torch, ' * 9}torch"
    map_file = parsed(f"title: T\n-- map --\nabcd\n-- legend --\n{legend}")
    notes = "\n".join(export_map(map_file, tmp_path / "out.xp"))
    for part in ("'a' loses its options", "'b' has its choices", "unmapped", "title:", "3 things"):
        assert part in notes


def test_layers_transparency_and_cp437(tmp_path):
    grey, black = (9, 9, 9), (0, 0, 0)
    below = [(35, grey, black), (1, grey, black), (46, grey, black), (0, black, CLEAR)]
    above = [(65, grey, CLEAR), (32, grey, CLEAR), (43, grey, black), (32, grey, CLEAR)]
    imported = painted(tmp_path, below, above)
    assert parsed(imported.text).glyphs.tolist() == [list("#☺+ ")]
    assert imported.notes == [
        "unmapped glyph ☺: 1 cell, written as '☺'",
        "floor: 1 cell covered by a higher layer",
        "layer 2: left out 1 glyph on transparency",
    ]


def test_colours_tell_unknown_things_apart(tmp_path):
    black, red, blue = (0, 0, 0), (255, 0, 0), (0, 0, 255)
    cells = [(103, red, black), (103, blue, black), (32, red, blue), (32, red, black)]
    map_file = parsed(painted(tmp_path, cells).text)
    assert [map_file.legend[glyph][0][0].unmapped for glyph in map_file.glyphs[0]] == [
        "glyph g in #ff0000", "glyph g in #0000ff", "space on #0000ff", None,
    ]  # fmt: skip


def test_glyphs_past_cp437_are_unmapped(tmp_path):
    cells = [(code, (9, 9, 9), (0, 0, 0)) for code in (35, 256, 256 + 35, 2**31 - 1)]
    map_file = parsed(painted(tmp_path, cells).text)
    assert [map_file.legend[glyph][0][0].unmapped for glyph in map_file.glyphs[0]] == [
        None, "glyph number 256", "glyph number 291", "glyph number 2147483647",
    ]  # fmt: skip


def packed(*numbers, tail=b""):
    return gzip.compress(struct.pack(f"<{len(numbers)}i", *numbers) + tail)


BROKEN = {
    "not packed with gzip": b"#@#",
    "no REXPaint header": gzip.compress(b"some other kind of file"),
    "file is truncated": packed(-1, 1, 1, 1, 35, tail=bytes(6))[:-5],
    "is truncated": packed(-1, 1, 2, 1, 35, tail=bytes(6)),
    "0 layers": packed(-1, 0),
    "size is 0x0": packed(-1, 1, 0, 0),
    "limit of 1024x1024": packed(-1, 1, 3000, 3000),
    "limit of 128 MiB": packed(-1, 20, 1024, 1024),
    "code -7": packed(-1, 1, 1, 1, -7, tail=bytes(6)),
    "4096 different": packed(
        -1, 1, 70, 70, tail=b"".join(struct.pack("<i6x", code) for code in range(4900))
    ),
    "after its last layer": packed(-1, 1, 1, 1, 35, tail=bytes(7)),
    "unlike layer 1": packed(-1, 2, 1, 1, 35, tail=bytes(6) + struct.pack("<2i", 2, 2)),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_broken_files(tmp_path, cause):
    (tmp_path / "in.xp").write_bytes(BROKEN[cause])
    with pytest.raises(InputError, match=f"in.xp: .*{cause}"):
        import_map(tmp_path / "in.xp", standard_content())
