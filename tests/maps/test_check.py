"""`roguelike map check`, through the real command."""

import re

import pytest

from roguelike.cli import main
from roguelike.mapgen.generate import generate

LEGEND = """\
-- legend --
: = chasm
= = bridge
I = ice
W = deep_water
L = lava
^ = trapdoor
! = healing_potion
k = iron_key
K = brass_key
D = locked_door
B = brass_door
G = gate
/ = lever
_ = plate
S = secret_door
% = cracked_wall
x = barricade
$ = shop
A = altar, sword
* = first_ember
i = wall, healing_potion
g = wall, goblin
l = lava, goblin
n = lava, slag_newt
m = chasm, snuffer_moth
j = bridge, iron_key
? = 9*floor | wall
M = ember_miser
E = elder
R = gate channel=red
r = lever channel=red
t = dart_trap
w = wooden_wall
q = 9*iron_key | floor
"""
FAULT = re.compile(r"(.+):(\d+): at (\d+,\d+): (.+) \(seed (\d+), orientation (\w+)\)")
VAULT = "depths: 1..5\n"
CUT_OFF = "is cut off"

SOUND = {
    "plain": "<..>",
    "a prize instead of stairs": "<..*",
    "doors and things to pull down": "<+S%x>",
    "what burns away": '<"+"~>',
    "between diagonal walls": "<.##\n##.>",
    "a bridge with a way round": "<.=.>\n#...#",
    "a trap with a way round": "<.^.>\n#...#",
    "key before its lock": "k<D>",
    "one key behind another's lock": "k<DKB>",
    "two locks, two keys": "!Dk<kD>",
    "twenty closets, each with the next key": f"k<{'.' * 38}>\n{'D#' * 20}#\n{'k#' * 20}#",
    "lever before its gate": "/<G>",
    "plate before its gate": "<_G>",
    "lever behind a lock": "/.Dk<G>",
    "altars to the side": "<..>\nA##A",
    "monsters at home": "<..>\nn##m",
    "loot beyond a trap, a bridge, ice, water and a wall that burns": "<>t!=!I!W!w!",
    "a key on a bridge, for loot": "j<>D!",
    "one key for two rooms of loot": "!Dk<>D!",
    "loot behind a plate that needs a throw": "!G<>:_",
    "a way on that needs a throw, and something to throw": ">G<!:_",
    "a lock that saves a long walk": "k<D>\n#.#.\n#...",
    "a channel from afar": f"r<{'.' * 30}R>",
    "a shop in the wall": "<..>\n#$##",
}

# The map, and each fault that it must be blamed for: the cell, and part of the cause.
FAULTY = {
    "walled-off area": ("<.>#..", {"4,0": "an area of 2 is cut off"}),
    "two areas": (".#<>#.", {"0,0": CUT_OFF, "5,0": CUT_OFF}),
    "no stairs": ("<...", {"0,0": "no stairs down"}),
    "stairs walled off": ("<.#>", {"3,0": "stairs_down cannot be reached"}),
    "way back walled off": ("<#@>", {"0,0": "stairs_up cannot be reached"}),
    "nowhere to stand": ("###", {"0,0": "nowhere for the hero"}),
    "beyond a bridge": ("<.=>", {"3,0": "stairs_down cannot be reached"}),
    "beyond ice": ("<.I>", {"3,0": "stairs_down cannot be reached"}),
    "beyond deep water": ("<.W>", {"3,0": "stairs_down cannot be reached"}),
    "loot beyond a chasm": ("<>:!", {"3,0": "healing_potion cannot be reached"}),
    "loot beyond a trapdoor": ("<>^!", {"3,0": "healing_potion cannot be reached"}),
    "prize beyond a bridge": ("<.=*", {"3,0": "first_ember cannot be reached"}),
    "boss beyond a bridge": ("<.=.M", {"4,0": "seals the way on"}),
    "boss who seals the stairs from afar": ("<>#.M", {"4,0": "seals the way on"}),
    "a plate, and nothing to throw": (">G<:_", {"0,0": "stairs_down cannot be reached"}),
    "a plate round a corner": ("!G<>#_", {"0,0": "healing_potion cannot be reached"}),
    "a lock with a diagonal way round": ("k<D.>\n#.#.#\n##.##", {"2,0": "diagonal step from 1,1"}),
    "a lock in a corner": ("k<D\n##>", {"2,0": "locked_door can be walked round"}),
    "a gate in a corner": ("/<G\n##>", {"2,0": "gate can be walked round"}),
    "a person in the way": ("<E>", {"2,0": "stairs_down cannot be reached"}),
    "a lever of another channel": ("/<R>", {"3,0": "stairs_down cannot be reached"}),
    "beyond lava": ("<>L.", {"3,0": CUT_OFF}),
    "beyond a trapdoor": ("<.^>", {"3,0": "stairs_down cannot be reached"}),
    "beyond an altar": ("<.A>", {"3,0": "stairs_down cannot be reached"}),
    "shop out of reach": ("<>#$", {"3,0": "shop cannot be reached"}),
    "item in a wall": ("<>i", {"2,0": "healing_potion is inside wall"}),
    "monster in a wall": ("<>g", {"2,0": "goblin is inside wall"}),
    "monster in lava": ("<>l", {"2,0": "goblin is inside lava"}),
    "no key": ("<>D.", {"2,0": "locked_door has no key"}),
    "wrong key": ("K<>D.", {"3,0": "locked_door has no key"}),
    "key behind its own lock": ("<>Dk", {"2,0": "has no key", "3,0": "iron_key cannot be reached"}),
    "keys behind each other's locks": ("kB<>DK", {"1,0": "has no key", "4,0": "has no key"}),
    "key on a bridge": ("j<.D>", {"3,0": "has no key", "4,0": "stairs_down cannot be reached"}),
    "key that can be wasted": (".Dk<Dk>", {"4,0": "has no key", "6,0": "cannot be reached"}),
    "keys that can be wasted further in": (".D.Dkk<Dk>", {"7,0": "has no key"}),
    "key that can be wasted behind another kind": (".D.BkK<Dk>", {"7,0": "has no key"}),
    "no lever": ("<G>", {"2,0": "stairs_down cannot be reached"}),
    "lever behind its gate": ("<G>/", {"2,0": "stairs_down cannot be reached"}),
    "lever too far": (f"/<{'.' * 20}G>", {"23,0": "stairs_down cannot be reached"}),
}


@pytest.fixture
def write(tmp_path):
    def write(grid, header="", name="level"):
        path = tmp_path / f"{name}.map"
        path.write_text(f"{header}-- map --\n{grid}\n{LEGEND}", "utf-8")
        return path

    return write


@pytest.fixture
def check(capsys):
    """The exit status, and each fault's file, line, cell, cause, seed and orientation."""

    def check(*paths):
        status = main(["map", "check", *map(str, paths)])
        *lines, _summary = capsys.readouterr().out.splitlines()
        return status, [found.groups() for found in map(FAULT.fullmatch, lines) if found]

    return check


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_level_passes(write, check, name):
    assert check(write(SOUND[name])) == (0, [])


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_is_found_and_its_cell_named(write, check, name):
    grid, expected = FAULTY[name]
    status, faults = check(write(grid))
    assert status == 1
    for cell, cause in expected.items():
        assert any(at == cell and cause in said for _, _, at, said, _, _ in faults), faults


def test_a_fault_names_the_file_and_the_line_of_its_row(write, check):
    path = write("<.>\n...\n#i#", "# A comment.\n")
    fault = (str(path), "5", "1,2", "healing_potion is inside wall", "1", "upright")
    assert check(path) == (1, [fault])


@pytest.mark.parametrize(
    ("grid", "flaw"), [("<.?.>", "terrain 2,0 wall"), ("q<D>", "not item 0,0 iron_key")]
)
def test_a_rare_fault_names_a_seed_that_shows_it(write, check, grid, flaw):
    path = write(grid)
    status, faults = check(path)
    [seed] = {seed for *_, seed, _ in faults}
    assert status == 1
    script = f"-- script --\nexpect {flaw}\n"
    scenario = path.with_suffix(".scenario")
    scenario.write_text(f"seeds: {seed}\n{path.read_text('utf-8')}{script}", "utf-8")
    assert main(["scenario", str(scenario)]) == 0


@pytest.mark.parametrize(
    "grid",
    ["###\n#!+\n###", "####\n#!.D\n####", "#####\n..#..\n#####", " ###\n #!#\n##G##\n/...."],
    ids=["a door", "a lock whose key is elsewhere", "two parts with an exit each", "a lever"],
)
def test_a_sound_vault_needs_no_stairs(write, check, grid):
    assert check(write(grid, VAULT)) == (0, [])


@pytest.mark.parametrize(
    ("grid", "cell", "cause"),
    [
        ("###\n#.#\n###", "0,0", "no exit"),
        ("###\n#.=\n###", "0,0", "no exit"),
        ("###\n#.?\n###", "0,0", "no exit"),
        ("#####\n#.#.+\n#####", "1,1", CUT_OFF),
        ("#####\n#!:.+\n#####", "1,1", "healing_potion cannot be reached"),
        ("####\n#k.D\n####", "3,1", "has no key"),
        ("#####\n#kD.+\n#####", "2,1", "has no key"),
    ],
    ids=["sealed", "only a bridge", "chancy exit", "pocket", "island", "key inside", "key deep"],
)
def test_a_vaults_fault_is_named_as_the_file_has_it(write, check, grid, cell, cause):
    status, faults = check(write(grid, VAULT))
    assert status == 1
    assert any(at == cell and cause in said for _, _, at, said, _, _ in faults), faults


def test_every_file_is_checked_and_the_worst_status_wins(write, capsys):
    sound, faulty, broken = write("<>", name="a"), write("<.", name="b"), write("<Z>", name="c")
    assert main(["map", "check", str(faulty), str(sound)]) == 1
    assert "1 of 2 maps" in capsys.readouterr().out
    assert main(["map", "check", str(broken), str(faulty), str(sound)]) == 2
    out, err = capsys.readouterr()
    assert out.startswith(f"{faulty}:2: ")
    assert err.startswith(f"{broken}:2: unknown glyph 'Z'")


@pytest.mark.parametrize("data", [None, b"", b"\xff\xfe\x00"], ids=["missing", "empty", "binary"])
def test_an_unusable_file_is_named(tmp_path, capsys, data):
    path = tmp_path / "level.map"
    if data is not None:
        path.write_bytes(data)
    assert main(["map", "check", str(path)]) == 2
    [message] = capsys.readouterr().err.splitlines()
    assert message.startswith(f"{path}:")


# A grid, its events, and part of a fault, or nothing if it is sound.
WIRED = {
    "a signal on entering": ("<.R>", "on enter 1,0: signal red", ""),
    "a signal from beyond its gate": ("<R.>", "on enter 2,0: signal red", "cannot be reached"),
    "a win for stairs": ("<.E", 'on talk E: win "Done."', ""),
    "a win that needs its own flag": ("<.E", 'on talk E if a: set a; win "No."', "may never fire"),
    "a flag, and then a signal": ("E<R>", "on talk E: set a\non turn 9 if a: signal red", ""),
    "a key that is given": ("E<D>", "on talk E: give iron_key", ""),
    "a price that can be paid": ("Ek<R>", "every enter 2,0 if has iron_key: signal red", ""),
    "a price too high": ("E<R>", "on talk E if has iron_key: signal red", "cannot be reached"),
    "a person who steps aside": ("<E>", "on talk E: remove E", ""),
    "a wall that falls": ("<.#>", "on enter 1,0: terrain 2,0 floor", ""),
    "stairs that appear": ("<..", "on turn 5: terrain 2,0 stairs_down", ""),
    "a spawned boss": ("<.>#.", "on start: spawn ember_miser at 4,0", "seals the way on"),
    "a death out of reach": ("<R>#.E", "on death E: signal red", "cannot be reached"),
    "a door that slams behind": ("<+.>", "on enter 2,0: terrain 1,0 wall", ""),
    "a door that slams ahead": ("<.+>", "on enter 1,0: terrain 2,0 wall", "shuts the hero off"),
    "an answer that can be given again": (
        "E<R>", 'every talk E: ask "?"\nanswer "No"\nanswer "Yes": signal red', "",
    ),
    "an answer that cannot": (
        "E<R>", 'on talk E: ask "?"\nanswer "No"\nanswer "Yes": signal red', "after the answer at",
    ),
    "two answers, each with a way on": (
        ">#<R>\n##E##",
        'on talk E: ask "?"\nanswer "Left": terrain 1,0 door\nanswer "Right": signal red',
        "",
    ),
    "a channel that nothing hears": ("<>r", "", "nothing hears the channel 'red'"),
}  # fmt: skip


@pytest.mark.parametrize("name", WIRED)
def test_channels_and_events_are_followed(write, capsys, name):
    grid, events, cause = WIRED[name]
    path = write(grid)
    path.write_text(f"{path.read_text('utf-8')}-- events --\n{events}", "utf-8")
    status, said = main(["map", "check", str(path)]), capsys.readouterr().out
    assert (status, cause in said) == (1 if cause else 0, True), said


def test_a_vault_whose_loot_needs_a_trick_is_built_into_levels(write, check, content):
    path = write("#######\n#.!#:_#\n##G#::#\n#.t...#\n###+###", VAULT)
    assert check(path) == (0, [])
    own = (("your own", path.read_text("utf-8")),)
    made = generate(content, 1, content.place_at(2), own, only="your own")
    assert (list(made.plan.vaults), made.rejections) == (["your own"], [])
