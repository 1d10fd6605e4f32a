from collections import Counter

import pytest

from roguelike.base.errors import InputError
from roguelike.loop.new_game import world_of_map
from roguelike.maps.legend_parser import STATUS_TURNS
from roguelike.maps.orientation import MapTransform
from roguelike.maps.reading import parse_map, read_map
from roguelike.maps.writing import LevelWriter
from roguelike.model.actor import AiState
from roguelike.model.codec import encode

CLEAN = """\
# A hall.
light: dark
-- map --
######
#@+.w#
#"~ t
-- legend --
w = shallow_water, goblin asleep hp=3
t = torch lit fuel=9
"""


@pytest.fixture
def build(content):
    return lambda text, seed=1: world_of_map(parse_map(text, "m", content), seed)


def terrain(world):
    frame = MapTransform(world.level.grid)
    width, height = frame.size
    at = world.level.terrain.at
    return [[at(frame.cell(x, y)).id for x in range(width)] for y in range(height)]


def test_a_bare_grid_uses_the_default_legend_and_pads_short_rows(build):
    assert terrain(build("#.+'<\n>\"~@")) == [
        ["wall", "floor", "door", "open_door", "stairs_up"],
        ["stairs_down", "grass", "shallow_water", "floor", "rock"],
    ]


def test_things_stack_and_take_options(build):
    level = build(CLEAN).level
    [goblin], [[torch]] = level.monsters, level.items.values()
    assert (goblin.hp, goblin.max_hp, goblin.mind) == (3, 3, AiState.ASLEEP)
    assert level.terrain.at(goblin.cell).id == "shallow_water"
    assert (torch.lit, torch.fuel) == (True, 9)


def test_choices_follow_their_weights_and_the_seed(build):
    text = f"-- map --\n@{'m' * 1000}\n-- legend --\nm = 3*grass | wall"
    assert 700 < Counter(terrain(build(text))[0])["grass"] < 800
    assert terrain(build(text)) == terrain(build(text)) != terrain(build(text, seed=2))


def test_a_legend_line_may_define_the_comment_sign(build):
    text = "-- legend --\n# A comment\n# ======\n# = grass\n-- map --\n#@"
    assert terrain(build(text)) == [["grass", "floor"]]


def test_a_vault_has_depths_and_a_weight(content):
    map_file = parse_map("depths: 2..4\nweight: 5\n-- map --\n.", "m", content)
    assert (map_file.depths, map_file.weight) == (range(2, 5), 5)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", " \t\n"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.rstrip(),
        "".join(f"    {line}\n" for line in CLEAN.splitlines()),
        CLEAN.replace("light: dark", "LIGHT : Dark").replace("- map -", "- MAP -"),
        CLEAN.replace("goblin asleep hp=3", "Goblin  ASLEEP HP = 3"),
        CLEAN.replace("-- legend --", "\n# What the glyphs mean:\n-- legend --"),
        CLEAN.replace("-- map --", "-- map --\n# The hall,\n# from above.\n"),
    ],
)
def test_untidy_files_read_as_clean_ones(text, build, content, tmp_path):
    (path := tmp_path / "m.map").write_bytes(text.encode())
    assert encode(world_of_map(read_map(path, content), 1)) == encode(build(CLEAN))


def test_a_row_that_looks_like_a_comment_is_a_row(build):
    assert len(build("-- map --\n@...\n# gg\n-- legend --\ng = goblin").level.monsters) == 2


def test_an_actor_takes_statuses_and_the_hero_talents(build):
    legend = "@ = hero food=7 talent=drill talent=venom\ng = goblin status=hasted status=hexed:3"
    world = build(f"-- map --\n@g\n-- legend --\n{legend}")
    [goblin], hero = world.level.monsters, world.hero
    assert {kind.id: n for kind, n in goblin.statuses.items()} == {
        "hasted": STATUS_TURNS,
        "hexed": 3,
    }
    assert goblin.speed == 2 * goblin.base_speed
    assert (hero.food, [talent.id for talent in hero.talents]) == (7, ["drill", "venom"])


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("asleep", "ally status=hasted status=hexed:3"),
        CLEAN.replace("asleep", "captive").replace("torch lit fuel=9", "sword rune=embers veiled"),
    ],
)
def test_a_written_level_reads_back(text, build):
    world, writer = build(text), LevelWriter()
    rows = writer.grid(world.level)
    text = "\n".join(["light: dark", "-- map --", *rows, "-- legend --", *writer.legend()])
    assert encode(build(text)) == encode(world)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("light", "ligt", 2, "did you mean 'light'?"),
        ("dark", "drak", 2, "did you mean 'dark'?"),
        ("# A hall.", "light: lit", 2, "already set, at line 1"),
        ("# A hall.", "A hall", 1, "expected 'key: value'"),
        ("# A hall.", "depths: 5..2", 1, "the last of depths"),
        ("- legend -", "- map -", 7, "already a section 'map'"),
        (".w#", ".W#", 5, "unknown glyph 'W' at 4,1; did you mean 'w'?"),
        (".w#", "\tw#", 5, "a tab"),
        ("~ t", "~@t", 6, "second hero"),
        ("goblin", "gobiln", 8, "did you mean 'goblin'?"),
        ("asleep", "aslep", 8, "did you mean 'asleep'?"),
        ("hp=3", "ally", 8, "cannot be both asleep and ally"),
        ("hp=3", "status=hastd", 8, "did you mean 'hasted'?"),
        ("hp=3", "status=hasted:0", 8, "a status's turns must be a whole number"),
        ("hp=3", "talent=drill", 8, "option for goblin: 'talent'"),
        ("fuel=9", "rune=embers", 9, "goes only on weapon"),
        ("fuel=9", "veiled", 9, "only a rune can be veiled"),
        ("hp=3", "hp=0", 8, "hp must be a whole number"),
        ("hp=3", "hp=3, goblin", 8, "only one actor"),
        ("t = ", "w = rat\nt = ", 9, "already defined, at line 8"),
        ("t = ", "tt = ", 9, "one character"),
        ("t = ", "t = x*", 9, "a weight"),
    ],
)
def test_a_fault_names_its_line_and_cause(old, new, line, cause, build):
    with pytest.raises(InputError, match=f"^m:{line}: ") as caught:
        build(CLEAN.replace(old, new))
    assert cause in str(caught.value)


@pytest.mark.parametrize(("width", "height"), [(1025, 1), (1, 1025), (1, 100_000)])
def test_a_map_past_the_limit_is_refused(width, height, build):
    with pytest.raises(InputError, match="limit of 1024x1024"):
        build(("." * width + "\n") * height)


def test_a_map_at_the_limit_is_read(content):
    assert parse_map(("." * 1024 + "\n") * 1024, "m", content).glyphs.shape == (1024, 1024)
