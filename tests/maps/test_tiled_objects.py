"""Tiled's objects and properties, and importing again."""

import json

import pytest
from editor.designer import Designer

from roguelike.cli import main
from roguelike.content.loading import standard_content
from roguelike.maps.foreign.importing import import_map
from roguelike.maps.reading import parse_map
from roguelike_editor.document import MapDocument

TILES = '<tile id="0" class="floor"/><tile id="1" class="goblin">{}</tile>'


def properties(**values):
    rows = (
        f'<property name="{key}" type="{"object" if key == "opens" else ""}" value="{value}"/>'
        for key, value in values.items()
    )
    return f"<properties>{''.join(rows)}</properties>"


def tmx(objects="", tiles="1," * 12, more="", tileset=""):
    return (
        f'<map width="4" height="3" tilewidth="16" tileheight="8">{more}'
        f'<tileset firstgid="1" name="set" {tileset}>{TILES.format(properties(hp=2))}</tileset>'
        f'<layer width="4" height="3"><data encoding="csv">{tiles}</data></layer>'
        f"<objectgroup>{objects}</objectgroup></map>"
    )


def meanings(text):
    doc = MapDocument.of(parse_map(text, "it", standard_content()))
    cells = {(x, y): doc.meaning_at(x, y) for y in range(doc.height) for x in range(doc.width)}
    return {point: meaning for point, meaning in cells.items() if meaning != "floor"}


def load(tmp_path, text, name="in.tmx"):
    (tmp_path / name).write_text(text)
    imported = import_map(tmp_path / name, standard_content())
    return meanings(imported.text), imported


@pytest.mark.parametrize(
    ("attributes", "tileset", "cell"),
    [
        ('type="goblin" x="33" y="9"', "", (2, 1)),
        ('name="Goblin" x="16" y="0" width="48" height="24"', "", (2, 1)),
        ('gid="2" x="16" y="16" width="16" height="8"', "", (1, 1)),
        ('gid="2147483650" x="16" y="16"', "", (1, 1)),
        ('gid="2" x="16" y="16"', 'objectalignment="topleft"', (1, 2)),
        ('gid="2" x="16" y="16" rotation="180"', "", (0, 2)),
    ],
    ids=["point", "rectangle", "tile", "flipped tile", "aligned tile", "turned tile"],
)
def test_an_object_is_where_tiled_draws_it(tmp_path, attributes, tileset, cell):
    cells, _ = load(tmp_path, tmx(f"<object {attributes}/>", tileset=tileset))
    assert list(cells) == [cell] and cells[cell].startswith("goblin")


def test_properties_are_options_and_the_rest_are_noted(tmp_path):
    own = properties(asleep="true", invulnerable="false", speed="50, lava", mood="sad")
    objects = f'<object id="1" gid="2" name="Old, Tom" x="0" y="8">{own}</object>'
    objects += '<object class="grass" x="0" y="0" width="32" height="8"/>'
    objects += f'<object class="torch" x="20" y="4">{properties(lit="true")}</object>'
    objects += '<object id="4" x="1" y="1"/><object id="5" type="rat" x="99" y="1"/>'
    cells, imported = load(tmp_path, tmx(objects))
    assert cells == {
        (0, 0): 'goblin name="Old, Tom" hp=2 asleep, grass',
        (1, 0): "grass, torch lit",
    }
    for words in ("'speed'", "'mood'", "object 4", "off the map"):
        assert sum(words in note for note in imported.notes) == 1


def test_a_reference_from_a_lever_to_a_gate_is_a_channel(tmp_path):
    objects = f'<object id="1" type="lever" x="1" y="1">{properties(opens=2)}</object>'
    objects += '<object id="2" type="gate" x="17" y="1"/><object id="3" type="gate" x="33" y="1"/>'
    cells, _ = load(tmp_path, tmx(objects))
    assert list(cells.values()) == ["lever channel=link1", "gate channel=link1", "gate"]


def test_a_template_gives_what_the_object_does_not(tmp_path):
    pattern = f'<object type="rat">{properties(hp=5, speed=50)}</object>'
    (tmp_path / "rat.tx").write_text(f"<template>{pattern}</template>")
    cells, _ = load(tmp_path, tmx(f'<object template="rat.tx" x="1">{properties(hp=6)}</object>'))
    assert cells == {(0, 0): "rat hp=6 speed=50"}


def test_json_has_objects_too(tmp_path):
    gold = {"type": "gold", "x": 9, "y": 1, "properties": [{"name": "count", "value": 7}]}
    layers = [{"type": "objectgroup", "objects": [gold]}]
    root = {"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": []}
    cells, _ = load(tmp_path, json.dumps(root | {"layers": layers}), "in.tmj")
    assert cells[1, 0] == "gold count=7"


def test_the_maps_properties_are_its_header_and_events(tmp_path):
    more = properties(title="Crypt", light="dim", events="on enter 1,1: reveal", author="Me")
    _, imported = load(tmp_path, tmx(more=more))
    map_file = parse_map(imported.text, "it", standard_content())
    assert (map_file.title, len(map_file.events)) == ("Crypt", 1)
    assert [note.split("'")[2] for note in imported.notes] == ["light", "author"]


def given(text):
    text = text.replace("= unmapped tile 6 of set", "= lava")
    return f"title: Mine\n# Note.\n{text}-- events --\non start: reveal\n"


def test_converting_again_keeps_meanings_header_and_events(tmp_path):
    source, out = tmp_path / "in.tmx", tmp_path / "out.map"
    source.write_text(tmx(tiles="7,8," + "1," * 10))
    assert main(["map", "convert", str(source), str(out)]) == 0
    out.write_text(mine := given(out.read_text()))
    assert main(["map", "convert", str(source), str(out)]) == 0
    source.write_text(tmx(tiles="6,1,8,7," + "1," * 8))
    assert main(["map", "convert", str(source), str(out)]) == 2
    assert out.read_text() == mine
    assert main(["map", "convert", str(source), str(out), "--force"]) == 0
    text = out.read_text()
    assert list(meanings(text).values()) == [
        "unmapped tile 5 of set",
        "unmapped tile 7 of set",
        "lava",
    ]
    assert text.startswith("title: Mine\n# Note.\n") and text.endswith("on start: reveal\n")


def test_a_map_with_no_record_of_its_tiles_is_matched_by_its_cells(tmp_path):
    source, out = tmp_path / "in.tmx", tmp_path / "out.map"
    source.write_text(tmx(tiles="7,7,7," + "1," * 9))
    out.write_text("-- map --\naa..\n....\n....\n-- legend --\na = lava\n")
    assert main(["map", "convert", str(source), str(out), "--force"]) == 0
    assert list(meanings(out.read_text()).values()) == ["lava"] * 3


def test_the_editor_imports_again_as_one_step(home, tmp_path):
    source, out = tmp_path / "in.tmx", tmp_path / "out.map"
    source.write_text(tmx(tiles="7," + "1," * 11))
    main(["map", "convert", str(source), str(out)])
    out.write_text(given(out.read_text()))
    source.write_text(tmx(tiles="6,7," + "1," * 10))
    designer = Designer(home, out)
    designer.file("Import again", "in.tmx")
    assert (designer.at(0, 0), designer.at(1, 0)) == ("unmapped tile 5 of set", "lava")
    assert b"Imported as 'b': tile 5 of set" in designer.saved()
    designer.keys("ctrl+z")
    assert designer.at(0, 0) == "lava"


@pytest.mark.parametrize(
    ("attributes", "inside", "meaning"),
    [
        ("", properties(id="Goblin asleep", hp=3), "goblin asleep hp=3"),
        ('name="goblin asleep"', "", "goblin asleep"),
        ('class="rat" name="rat king"', "", 'rat name="rat king"'),
    ],
)
def test_options_may_follow_an_id(tmp_path, attributes, inside, meaning):
    cells, _ = load(tmp_path, tmx(f'<object {attributes} x="1" y="1">{inside}</object>'))
    assert cells == {(0, 0): meaning}
