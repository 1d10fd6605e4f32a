"""Importing Tiled's maps."""

import base64
import gzip
import json
import struct
import sys
import zlib
from importlib import import_module

import pytest

from roguelike.base.errors import InputError
from roguelike.content.loading import standard_content
from roguelike.maps.foreign.importing import import_map
from roguelike.maps.reading import parse_map

TILESET = """\
<tileset firstgid="1" name="set">
 <tile id="0" type="Wall"/><tile id="1" class="floor"/>
 <tile id="2"><properties><property name="id" value="goblin"/></properties></tile>
</tileset>"""


def encoded(gids, pack=zlib.compress):
    return base64.b64encode(pack(struct.pack(f"<{len(gids)}I", *gids))).decode()


def layer(data, how='encoding="csv"', more=""):
    return f'<layer name="L" width="2" height="1" {more}><data {how}>{data}</data></layer>'


def tmx(body, tileset=TILESET, more='width="2" height="1"'):
    return f"<map {more}>{tileset}{body}</map>"


def infinite(*places):
    chunks = (f'<chunk x="{x}" y="{y}" width="2" height="1">0,1</chunk>' for x, y in places)
    return tmx(layer("".join(chunks)) + layer("\n"), more='infinite="1"')


def load(tmp_path, text, name="in.tmx"):
    (tmp_path / name).write_text(text)
    imported = import_map(tmp_path / name, standard_content())
    map_file = parse_map(imported.text, name, standard_content())
    return imported, ["".join(row) for row in map_file.glyphs]


@pytest.mark.parametrize(
    "body",
    [
        layer("\n1,\n2\n"),
        layer('<tile gid="1"/><tile gid="2"/>', ""),
        layer(encoded([1, 2], bytes), 'encoding="base64"'),
        layer(encoded([1, 2]), 'encoding="base64" compression="zlib"'),
        layer(encoded([1, 2], gzip.compress), 'encoding="base64" compression="gzip"'),
    ],
    ids=["csv", "xml", "base64", "zlib", "gzip"],
)
def test_encodings(tmp_path, body):
    imported, rows = load(tmp_path, tmx(body))
    assert (rows, imported.notes) == (["#."], [])


def test_zstd(tmp_path):
    zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")

    def rows(gids, pack=zstd.compress):
        data = layer(encoded(gids, pack), 'encoding="base64" compression="zstd"')
        return load(tmp_path, tmx(data))[1]

    assert rows([1, 2]) == ["#."]
    with pytest.raises(InputError, match="more tiles"):
        rows([0] * 9999)
    for spoil in (bytes, lambda data: zstd.compress(data)[:-2]):
        with pytest.raises(InputError, match="layer 'L': its zstd data is damaged"):
            rows([1, 2], spoil)


def test_flipped_and_unknown_tiles_of_an_external_tileset(tmp_path):
    (tmp_path / "set.tsx").write_text(TILESET)
    text = tmx(layer(f"{0xE0000005},5"), '<tileset firstgid="1" source="set.tsx"/>')
    assert load(tmp_path, text)[0].notes == [
        "unmapped tile 4 of set: 2 cells, written as 'a'",
        "1 flipped or turned tile read as upright",
    ]


def test_layers_stack_and_the_rest_is_listed(tmp_path):
    body = layer("2,2") + f"<group>{layer('1,3')}</group>" + layer("5,5", more='visible="0"')
    body += '<objectgroup name="O"><object template="gone.tx"/></objectgroup><imagelayer name="I"/>'
    imported, rows = load(tmp_path, tmx(body))
    assert rows == ["#g"] and "g = goblin\n" in imported.text
    assert imported.notes == [
        "floor: 1 cell covered by a higher layer",
        "left out layer 'L', which is hidden",
        "left out image layer 'I'",
        f"left out an object: {tmp_path / 'gone.tx'}: this template is missing",
    ]


def test_an_infinite_map_is_cropped(tmp_path):
    imported, rows = load(tmp_path, infinite((-2, -1), (0, 1)))
    assert rows == ["#  ", "   ", "  #"]
    assert imported.notes == ["the map is infinite; its -1,-1 is now 0,0"]


@pytest.mark.parametrize(
    "tileset",
    [
        '<image source="a.png"/><tile id="0" type="door"><image source="b.png"/></tile>',
        '<tile id="0" type="door"><properties><property name="c" type="color" value=""/>'
        '<property name="n" type="int"/></properties></tile>',
        '<tile id="0"><properties><property name="id">door\n</property><property name="k" '
        'type="class"><properties><property name="id" value="wall"/></properties></property>'
        "</properties></tile>",
        '<terraintypes/><wangsets><wangset/></wangsets><new/><tile id="0" class="door" '
        'terrain="0,,0,"><objectgroup/><animation><frame/></animation></tile>',
    ],
    ids=["no sizes", "unset properties", "text and nested properties", "other elements"],
)
def test_a_tileset_needs_nothing_but_its_tiles(tmp_path, tileset):
    text = tmx(layer("1,1"), f'<tileset firstgid="1">{tileset}</tileset>')
    assert load(tmp_path, text)[1] == ["++"]


def test_a_namespace_and_an_empty_layer(tmp_path):
    body = layer("1,2") + '<layer width="2" height="1"/>'
    text = tmx(body, more='xmlns="http://mapeditor.org" width="2" height="1"')
    assert load(tmp_path, text, "in.xml")[1] == ["#."]


def test_the_tileset_built_into_tiled_needs_no_file(tmp_path):
    text = tmx(layer("1,10"), TILESET + '<tileset firstgid="9" source=":/automap-tiles.tsx"/>')
    assert "unmapped tile 1 of automap-tiles" in load(tmp_path, text)[0].text


def test_a_map_of_only_objects_is_blank(tmp_path):
    imported, rows = load(tmp_path, tmx("<objectgroup/>"))
    assert rows == ["  "] and "every cell is blank" in imported.notes[-1]


@pytest.mark.parametrize("name", ["in.tmj", "in.JSON"])
@pytest.mark.parametrize(
    "tiles",
    [
        {"tiles": [{"id": 0, "type": "door", "properties": [{"name": "c", "type": "color"}]}]},
        {"tiles": [{"id": 0, "properties": [{"name": "id", "value": "door"}]}]},
        {"tiles": {"0": {"type": "door"}}},
        {"tileproperties": {"0": {"id": "door"}}},
    ],
    ids=["class", "property", "class before 1.2", "property before 1.2"],
)
def test_json(tmp_path, name, tiles):
    size = {"width": 2, "height": 1}
    layers = [size | {"type": "tilelayer", "data": [1, 0]}]
    text = json.dumps(size | {"tilesets": [tiles | {"firstgid": 1}], "layers": layers})
    imported, rows = load(tmp_path, text, name)
    assert rows == ["+ "] and imported.has_spaces


@pytest.mark.parametrize("text", ["[]", '{"tiles": true}'])
def test_other_json_is_refused(tmp_path, text):
    with pytest.raises(InputError, match="not a Tiled map"):
        load(tmp_path, text, "in.json")


BROKEN = {
    "truncated": tmx(layer("1,2"))[:-9],
    "not a Tiled map": "<svg/>",
    "fewer tiles": tmx(layer("1")),
    "more tiles": tmx(layer(encoded([0] * 9999), 'encoding="base64" compression="zlib"')),
    "layer 'L'": tmx(layer("1,x")),
    "compression is 'lz4'": tmx(layer("AAAA", 'encoding="base64" compression="lz4"')),
    "gone.tsx is missing": tmx(layer("1,2"), '<tileset firstgid="1" source="gone.tsx"/>'),
    "'width' is missing": tmx(layer("1,2"), more=""),
    "not a Tiled tileset": tmx(layer("1,2"), '<tileset firstgid="1" source="in.tmx"/>'),
    "layers are empty": infinite(),
    "encoding is 'hex'": tmx(layer("0102", 'encoding="hex"')),
    "5000x1, over the limit": tmx(layer("1,2"), more='width="5000" height="1"'),
    "limit of 1024x1024": infinite((0, 0), (10**9, 0)),
    "limit of 128 MiB": tmx(layer("1,2") * 33, more='width="1024" height="1024"'),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_broken_files(tmp_path, cause):
    with pytest.raises(InputError, match=f"in.tmx:.*{cause}"):
        load(tmp_path, BROKEN[cause])
