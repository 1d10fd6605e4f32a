"""Files and lines as people paste and type them."""

import unicodedata
from pathlib import Path

import pytest

from roguelike.base.errors import Faults, InputError
from roguelike.base.json_files import parse_json
from roguelike.content.packages import DataFile
from roguelike.content.toml_files import TomlFile
from roguelike.maps.reading import parse_map
from roguelike.text.parsing import words_of


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", ":1: .*the file is empty"),
        ('{"a": 1,\n// Mine\n"b": 2}', ":2: .*no comments"),
        ('{"a": 1,}', ":1: .*comma"),
        ('```json\n{"a": 1}\n```', ":1: .*only frames an example"),
        ('{"a": "1"}', ":1: expected a whole number, not text"),
    ],
)
def test_a_slip_in_json_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_json(text, Path("a.json"), dict[str, int])


def test_an_example_copied_with_its_fence_is_told_so(content):
    TomlFile(DataFile(Path("a.toml"), b"```toml\n[imp]\nhp = 1\n```\n"), faults := Faults())
    assert faults.lines and all("only frames an example" in line for line in faults.lines)
    with pytest.raises(InputError, match=r":1: .*only frames an example"):
        parse_map("```map\n-- map --\n#@#\n```\n", "a.map", content)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (unicodedata.normalize("NFD", "talk Zoë"), ["talk", "zoë"]),
        ("３ｎ", ["3", "n"]),
        ("wear smith’s apron", ["wear", "smiths", "apron"]),
    ],
)
def test_text_mode_reads_each_way_of_typing_a_letter_alike(typed, words):
    assert words_of(typed) == words


def test_a_title_keeps_its_no_break_spaces_as_spaces(content):
    map_file = parse_map("title: The\xa0mill\xa0race\n-- map --\n#@#\n", "a.map", content)
    assert map_file.title == "The mill race"
