"""Each kind of file that people type names autocorrect where it is the cause, and only there."""

import pytest

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.content.loading import load_content, standard_content
from roguelike.maps.foreign.importing import import_map
from roguelike.maps.reading import parse_map
from roguelike.scenario import check_scenario
from roguelike.storage.settings import read_settings

READERS = {
    ".map": lambda path: import_map(path, standard_content()),
    ".txt": lambda path: import_map(path, standard_content()),
    ".scenario": check_scenario,
    ".toml": lambda path: load_content(data_folder(), [path]),
    ".json": read_settings,
}


def error_of(path, text):
    path.write_bytes(text.encode())
    with pytest.raises(InputError) as caught:
        READERS[path.suffix](path)
    return str(caught.value)


@pytest.mark.parametrize(
    ("name", "text", "smart"),
    [
        ("a.map", "title: A\n— map —\n@.", "—"),
        ("a.txt", "title: A\n— map —\n@.", "—"),
        ("a.map", "@.\n-- legend –\ng = goblin", "–"),
        ("a.map", "-- map --\n@“", "“"),
        ("a.map", "-- map --\n@…", "…"),
        ("a.map", "title: A\ndepths: 1–5\n-- map --\n.", "–"),
        ("a.scenario", "-- script --\nexpect message ‘hi’\n-- map --\n@", "‘"),
        ("monsters.toml", "[goblin]\nname = “gob”\n", "“"),
        ("monsters.toml", '[goblin]\nname = "gob”', "”"),
        ("settings.json", '{\n"tiles”: true, "tips": true}', "”"),
    ],
)
def test_it_is_named(tmp_path, name, text, smart):
    error = error_of(tmp_path / name, text)
    assert f"{name}:2: " in error and f"autocorrect may have put {smart} " in error


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.map", "titel: The café’s — crossing\n-- map --\n@"),
        ("monsters.toml", '[goblin]\nname = "it’s" oops\n'),
    ],
)
def test_prose_is_not_blamed(tmp_path, name, text):
    assert "autocorrect" not in error_of(tmp_path / name, text)


def test_a_dash_may_be_a_glyph():
    text = "-- map --\n—ggg—\n-- legend --\n— = bridge\ng = goblin"
    assert parse_map(text, "a", standard_content()).glyphs.shape == (1, 5)
