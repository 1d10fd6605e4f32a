import pytest
from PIL import Image

from roguelike.cli import main
from roguelike.mapgen.generate import generate_level
from roguelike.maps.building import build_level
from roguelike.maps.reading import read_map
from roguelike.maps.writing import item_text


def summary(level, shift):
    """What is on each cell, by the coordinates that a file gives it."""

    def point(cell):
        return tuple(axis - shift for axis in level.grid.xy(cell))

    inner = slice(shift, -shift or None)
    return (
        level.terrain.layers[:, inner, inner].tolist(),
        {gas: density[inner, inner].tolist() for gas, density in level.terrain.gases.items()},
        {point(m.cell): (m.kind, m.mind, m.hp, m.speed) for m in level.monsters},
        {point(cell): list(map(item_text, pile)) for cell, pile in level.items.items()},
        point(level.entrance),
    )


def test_generated_maps_read_back_and_pass_the_check(content, tmp_path, capsys):
    assert main(["map", "generate", "--seeds", "4..5", "--out", str(tmp_path / "new")]) == 0
    assert "Wrote 42 maps" in capsys.readouterr().out
    for seed in (4, 5):
        for depth in range(21):
            map_file = read_map(tmp_path / "new" / f"seed{seed}-depth{depth:02}.map", content)
            level = generate_level(content, seed, depth)
            assert map_file.dark and map_file.title.startswith(level.title)
            assert summary(build_level(map_file, 1).level, 1) == summary(level, 0)
    assert main(["map", "check", *map(str, (tmp_path / "new").iterdir())]) == 0


@pytest.mark.parametrize("seeds", ["5..1", "x", "1..", "1..99999999999999999999"])
def test_a_bad_range_is_refused(tmp_path, capsys, seeds):
    with pytest.raises(SystemExit, match="2"):
        main(["map", "generate", "--seeds", seeds, "--out", str(tmp_path)])
    assert "must be a whole number" in capsys.readouterr().err


def test_a_depth_that_does_not_exist_is_refused(tmp_path, capsys):
    assert (
        main(["map", "generate", "--seeds", "1", "--depths", "19..21", "--out", str(tmp_path)]) == 2
    )
    assert "no depth 21" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_output_must_be_a_folder(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["map", "generate", "--seeds", "1", "--out", str(tmp_path / "file")]) == 2
    assert "needs a folder" in capsys.readouterr().err


def convert(tmp_path, text, source, target):
    (tmp_path / source).write_text(text)
    return main(["map", "convert", str(tmp_path / source), str(tmp_path / target)])


def test_a_picture_shows_the_terrain(tmp_path):
    assert convert(tmp_path, '#####\n#@~"#\n#####\n', "in.txt", "out.PNG") == 0
    with Image.open(tmp_path / "out.PNG") as picture:
        assert picture.size == (7 * 24, 5 * 24)
        water, grass = (picture.getpixel((x * 24, 2 * 24)) for x in (3, 4))
    assert max(water) == water[2] and max(grass) == grass[1]


def test_a_huge_map_gives_a_picture_of_modest_size(tmp_path):
    assert convert(tmp_path, ("." * 1024 + "\n") * 1024, "in.map", "out.png") == 0
    with Image.open(tmp_path / "out.png") as picture:
        assert picture.size == (4104, 4104)


def test_a_bare_grid_gains_its_section(tmp_path):
    assert convert(tmp_path, "###\n#@#\n", "in.txt", "out.map") == 0
    assert (tmp_path / "out.map").read_text() == "-- map --\n###\n#@#\n"


def test_comments_and_choices_survive(tmp_path):
    text = "# A note.\ndepths: 1..3\n-- map --\n.m\n-- legend --\nm = 3*goblin | torch\n"
    assert convert(tmp_path, text, "in.txt", "out.map") == 0
    assert (tmp_path / "out.map").read_text() == text


@pytest.mark.parametrize(
    ("text", "source", "target", "cause"),
    [
        ("@.", "in.doc", "out.png", "in.doc: cannot read .doc files, only .map, .txt, .xp"),
        ("@.", "in.map", "out.gif", "out.gif: cannot write .gif files, only .map, .xp and .png"),
        ("@.", "in.map", "in.map/out.png", "out.png: it cannot be written"),
        ("@.\n.Q", "in.map", "out.map", "in.map:2: unknown glyph 'Q'"),
        ("", "in.map", "out.map", "in.map:1: there is no map"),
    ],
)
def test_unusable_conversions(tmp_path, capsys, text, source, target, cause):
    assert convert(tmp_path, text, source, target) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / target).exists()
