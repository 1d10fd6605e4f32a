import pytest

from roguelike.base.errors import unknown

pytestmark = pytest.mark.usefixtures("no_levels")

IMP = '[imp]\nlike = "goblin"\n'
ROOM = "-- map --\n#+#\n#L#\n###\n-- legend --\n"


@pytest.fixture
def check(write_mod, command, tmp_path):
    """Checks a mod, and returns the status and each fault, less the mod's folder."""

    def run(files):
        status, _, error = command("mod", "check", mod := write_mod(tmp_path / "bog", files))
        return status, error.replace("\\", "/").replace(f"{mod.as_posix()}/", "").splitlines()

    return run


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('damage = "1d6"', "write it like damage = [1, 6]"),
        ('damage = "2d4+1"', "write it like damage = [3, 9]"),
        ("damage = 3", "write it like damage = [3, 3]"),
        ('depths = "2..5"', "write it like depths = [2, 5]"),
        ('colour = "#ff0000"', "write it like colour = [255, 0, 0]"),
        ('colour = "red"', "write it like colour = [255, 160, 40]"),
        ('hp = "12"', "write it like hp = 12"),
        ('boss = "yes"', "write it like boss = true"),
        ("boss = True", "write boss = true"),
        ("name = bog imp", 'write name = "bog imp"'),
        ('carries = "torch"', 'write it like carries = ["torch"]'),
        ("light = 3", "write it like light = { radius = 10, colour = [255, 160, 40] }"),
        ('on_death = [{ do = "harm", amount = "1d4" }]', "write it like amount = [1, 4]"),
        ('on_death = [{ do = "hram" }]', "did you mean 'harm'?"),
        ('on_death = [{ do = "harm", amuont = [1, 2] }]', "did you mean 'amount'?"),
        ('to_flame = "loves"', "the choices are seeks, shuns"),
    ],
)
def test_a_value_of_the_wrong_form_is_shown_the_right_one(check, line, said):
    status, [fault] = check({"monsters.toml": IMP + line})
    assert (status, fault.startswith("monsters.toml:3: ")) == (2, True)
    assert said in fault


def test_a_name_is_suggested_only_when_it_is_near():
    keys = [f"key{number}" for number in range(20)] + ["appetite", "stealth", "glyph", "rat"]
    assert unknown("key", "sprite", keys) == "unknown key 'sprite'"
    assert unknown("key", "health", keys) == "unknown key 'health'"
    for slip, meant in {"glpyh": "glyph", "Apetite": "appetite", "art": "rat"}.items():
        assert unknown("key", slip, keys).endswith(f"did you mean {meant!r}?")


def test_every_fault_is_reported_at_once_and_each_once(check):
    status, faults = check(
        {
            "mod.toml": 'nmae = "Bog"\nversion = 1.0',
            "monsters.toml": IMP + 'hp = = 3\ndamage = "1d6"\nglyph = "龍"\n[cub]\nlike = "imp"',
            "items.toml": '[wand]\nglyph = "/"\n[orb]\nlike = "torhc"',
            "vaults/a.map": "depths: 1..2\n" + ROOM + "L = impp\nM = lever, gaet",
            "music/town.score": "tempo 60\nharp",
            "notes.docx": "",
        }
    )
    assert status == 2
    assert sorted(fault.partition(": ")[0] for fault in faults) == [
        "items.toml:1", "items.toml:4", "mod.toml:1", "mod.toml:2", "monsters.toml:3",
        "monsters.toml:4", "monsters.toml:5", "music/town.score:2", "notes.docx:1",
        "vaults/a.map:7", "vaults/a.map:8",
    ]  # fmt: skip


def test_no_fault_of_a_map_hides_or_causes_another(check):
    vault = [
        "depths: deep", "-- map --", "#+##", "#BZ#", "#KZ#", "####",
        "-- legend --", "B = gobiln", "K = elder as=tom hp=x",
        "-- events --", "on death B: spawn B at 1,1", 'on talk tom: say K "Hm."',
        *["on start: sya"] * 30,
    ]  # fmt: skip
    _, faults = check({"vaults/a.map": "\n".join(vault)})
    assert [int(fault.split(":")[1]) for fault in faults] == [1, 4, 8, 9, *range(13, 43)]


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        (
            "regions.toml",
            '[fen]\nlike = "undercroft"',
            ":1: [fen] depths: this overlaps [undercroft]",
        ),
        ("music/jig.score", "tempo 60", ":1: this tune is never played"),
        ("monsters.toml", IMP + 'sprite = "gobiln"', ":3: [imp] sprite: unknown sprite"),
        ("sprites/monsters.txt", "== impp\nII", ":1: this sprite is never used"),
        ("vaults/a.map", "depths: 1..2\n" + ROOM + "L = lever channel=red", ":7: "),
        ("pool.map", "", ":1: this file is of no known kind"),
        ("sprites/imp.png", "", ":1: this file is of no known kind"),
        ("levels/a.map", "", ":1: a level is played only in an adventure"),
        ("vaults/a.map", "depths: 1..2\n" + ROOM + "L = stairs_down to=a", ":7: to=a"),
        ("vaults/a.map", "depths: 70..80\n" + ROOM + "L = floor", ":1: no level is built"),
        ("tests/a.scenario", "-- map --\n@\n-- script --\nexpect won", ":4: failed"),
    ],
    ids=lambda value: value[:20],
)
def test_nothing_is_ignored_silently(check, name, text, said):
    status, faults = check({"monsters.toml": IMP, name: text})
    assert (status, faults[0][: len(name + said)]) == (1, name + said)


def test_a_region_that_can_give_no_level(check, every_level):
    arena = "depths: 4..4\nweight: 0\n" + ROOM + "L = floor"
    files = {"regions.toml": '\n[undercroft]\narena = "pit"', "arenas/pit.map": arena}
    status, [fault] = check(files)
    assert (status, fault.startswith("regions.toml:2: [undercroft] gave no usable")) == (2, True)


@pytest.mark.parametrize("newline", ["\r", "\r\n"])
def test_line_endings_and_the_case_of_ids_do_not_matter(check, newline):
    text = '\ufeff[imp]\nlike = "Goblin "\ncarries = ["TORCH"]\nhp = 0\n'.replace("\n", newline)
    assert check({"Monsters.TOML": text})[1] == [
        "Monsters.TOML:4: [imp] hp: expected a whole number of at least 1"
    ]


def test_a_flag_that_another_level_sets_is_set(check):
    level = "-- map --\n@>\n-- legend --\n> = stairs_down to={}\n-- events --\n{}\n"
    files = {
        "mod.toml": '[adventure]\nstart = "a"',
        "levels/a.map": level.format("b", "on start: set rung"),
        "levels/b.map": level.format("a", 'on start if rung: win "Done."'),
    }
    assert check(files) == (0, [])
    status, faults = check(files | {"levels/a.map": level.format("b", "on start: set wrung")})
    assert status == 1
    assert [f for f in faults if f.startswith("levels/b.map:6: the flag 'rung' is never set")]


def test_a_way_through_that_is_a_trick_is_proved_by_a_test_instead(check):
    level = '-- map --\n@&.\n-- legend --\n& = statue\n-- events --\non enter 2,0: win "Out."\n'
    files = {"mod.toml": '[adventure]\nstart = "a"\n', "levels/a.map": level}
    assert check(files)[0] == 1
    files["mod.toml"] += "tricks = true"
    [fault] = check(files)[1]
    assert "none has 'expect won'" in fault
    files["tests/won.scenario"] = "start: adventure\n-- script --\nmove east 2\nexpect won"
    assert "failed with seed 1" in check(files)[1][0]
    files["terrain.toml"] = '[statue]\npushes_to = "floor"'
    files["tests/won.scenario"] = files["tests/won.scenario"].replace("2", "3")
    assert check(files) == (0, [])


def test_a_sprite_named_by_its_file_is_told_how_sprites_are_named(check):
    [fault] = check({"monsters.toml": IMP + 'sprite = "imp.png"'})[1]
    assert "head the sprite '== imp'" in fault


def test_an_id_typed_with_a_space_is_shown_whole(check):
    vault = "depths: 1\n-- map --\n.x.\n-- legend --\nx = stairs down\n"
    assert check({"vaults/a.map": vault})[1] == [
        "vaults/a.map:5: an id has no spaces; did you mean 'stairs_down'?"
    ]


def test_a_manifest_is_not_taken_for_its_mod(command, write_mod, tmp_path):
    mod = write_mod(tmp_path / "bog", {"mod.toml": 'name = "Bog"'})
    status, _, error = command("mod", "check", mod / "mod.toml")
    assert status == 2 and "give the folder that it is in" in error


def test_an_unknown_trigger_comes_with_the_choices(check):
    vault = 'depths: 1\n-- map --\n...\n-- events --\non kill g: say "Oh."\n'
    [fault] = check({"vaults/a.map": vault})[1]
    assert "unknown trigger 'kill'; the choices are" in fault and "death" in fault


def test_tunes_for_the_climb_and_the_gloom_count_as_played(check):
    names = ("climb", "gloom", "kiln_climb", "kiln_gloom")
    assert check({f"music/{name}.score": "tempo 60\nharp 30 0 : C4" for name in names}) == (0, [])
