"""Plain grids, the legend's words for them, and the command."""

import pytest

from roguelike.base.errors import InputError
from roguelike.cli import main
from roguelike.content.loading import standard_content
from roguelike.maps.foreign.importing import import_map
from roguelike.maps.legend_parser import parse_meaning
from roguelike.maps.reading import parse_map


def load(tmp_path, text, space="outside", name="in.txt"):
    (tmp_path / name).write_bytes(text.encode())
    imported = import_map(tmp_path / name, standard_content(), space)
    return imported, parse_map(imported.text, name, standard_content())


def rows(map_file):
    return ["".join(row) for row in map_file.glyphs]


def test_an_outside_glyph_is_a_space():
    map_file = parse_map("-- map --\n._\n__\n-- legend --\n_ = Outside", "m", standard_content())
    assert rows(map_file) == [". ", "  "]


def test_unmapped_keeps_its_text_and_is_floor():
    [(contents, _)] = parse_meaning(" Unmapped Tile 3, 2*a | b ", standard_content())
    assert (contents.unmapped, contents.terrain) == ("Tile 3, 2*a | b", None)


@pytest.mark.parametrize("text", ["outside | wall", "goblin, unmapped x"])
def test_neither_word_can_be_part_of_a_meaning(text):
    with pytest.raises(ValueError, match="whole meaning"):
        parse_meaning(text, standard_content())


def test_unknown_glyphs_are_kept_and_counted(tmp_path):
    imported, map_file = load(tmp_path, "#Q=Q\r\n#@|\u00a0\r\n")
    assert rows(map_file)[0] == "#Q=Q"
    assert imported.notes[0] == "unmapped glyph Q: 2 cells, written as 'Q'"
    assert map_file.legend[map_file.glyphs[1, 3]][0][0].unmapped == "glyph U+00A0"
    assert not imported.has_spaces


@pytest.mark.parametrize(
    ("space", "expected"), [("outside", ["# #", "   ", "## "]), ("floor", ["#.#", "...", "##."])]
)
def test_spaces_and_blank_rows(tmp_path, space, expected):
    imported, map_file = load(tmp_path, "\n# #\n\n##\n\n", space)
    assert rows(map_file) == expected
    assert imported.has_spaces


def test_a_row_is_never_taken_for_a_marker(tmp_path):
    assert load(tmp_path, "#######\n--abc--\n#######")[1].glyphs.shape == (3, 7)


def test_comments_stay_comments(tmp_path):
    imported, map_file = load(tmp_path, "# The hall\n\n#@#\n\n# by me\n")
    assert rows(map_file) == ["#@#"]
    assert imported.text.startswith("# The hall\n# by me\n")


def test_many_heroes_are_unmapped(tmp_path):
    _, map_file = load(tmp_path, "@.@")
    assert map_file.legend[map_file.glyphs[0, 0]][0][0].unmapped == "glyph @"


@pytest.mark.parametrize("name", ["in.txt", "in.map"])
def test_a_moving_ai_grid(tmp_path, name):
    _, map_file = load(
        tmp_path, "type octile\r\nheight 2\r\nwidth 2\r\nmap\r\n@@\r\n.@\r\n", name=name
    )
    assert rows(map_file) == ["##", ".#"]


def test_our_own_text_is_unchanged(tmp_path):
    text = "# Note.\r\n-- map --\r\n. q\r\n-- legend --\r\nq = unmapped Q\r\n"
    assert load(tmp_path, text, "floor")[0] == (text, ["unmapped Q: 1 cell, written as 'q'"], False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "in.txt:1: there is no map"),
        ("##\n#\t#", "in.txt:2: a tab"),
        ("#\0#", "no text grid"),
        ("#" * 1025, "limit of 1024x1024"),
        ("#\n" * 5000, "limit of 1024x1024"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n.", "truncated"),
    ],
    ids=range(6),
)
def test_bad_grids(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        load(tmp_path, text)


def test_the_command_prints_notes_and_takes_a_space(tmp_path, capsys):
    source, target = tmp_path / "in.txt", tmp_path / "out.map"
    source.write_text("# Q")
    assert main(["map", "convert", str(source), str(target), "--space", "floor"]) == 0
    assert "#.Q" in target.read_text()
    assert "unmapped glyph Q: 1 cell" in capsys.readouterr().out


@pytest.mark.parametrize(("source", "target"), [("bad.xp", "old.map"), ("old.map", "old.map")])
def test_a_failure_harms_no_file(tmp_path, source, target):
    for name in ("bad.xp", "old.map"):
        (tmp_path / name).write_text("#@#")
    assert main(["map", "convert", str(tmp_path / source), str(tmp_path / target)]) == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["#@#", "#@#"]


@pytest.mark.parametrize(("name", "status"), [("a.txt", 1), ("a.map", 0), ("a.map.txt", 0)])
def test_check_and_convert_agree_about_a_blank_row(tmp_path, name, status):
    source, out = tmp_path / name, tmp_path / "out.map"
    source.write_text("# A cave\n\n#####\n#@..#\n     \n#..>#\n#####\n\n")
    assert main(["map", "convert", str(source), str(out)]) == 0
    assert [main(["map", "check", str(path)]) for path in (source, out)] == [status, status]
