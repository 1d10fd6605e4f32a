import re

import pytest

from roguelike.base.errors import InputError
from roguelike.content.loading import load_content

BEAST = '[beast]\nglyph = "b"\ncolour = [1, 2, 3]\nhp = 7\ndamage = [1, 2]\n'
THING = '[thing]\nglyph = "!"\ncolour = [1, 2, 3]\n'

# The file, what is added to it with the faulty line marked, and what the message must say.
FAULTS = {
    "syntax": ("monsters", BEAST + "speed = = 1 #!", "Invalid value"),
    "repeated id": ("monsters", "[hero] #!", "hero.*twice"),
    "bad id": ("monsters", "[Big-Rat] #!", "Big-Rat.*a-z"),
    "misspelt key": ("monsters", BEAST + "sped = 1 #!", r"\[beast\] sped: .*mean 'speed'"),
    "missing key": ("items", '[thing] #!\nglyph = "!"', r"\[thing\] colour: .*required"),
    "wrong type": ("monsters", BEAST + 'speed = "fast" #!', "speed: expected a whole number"),
    "out of range": ("monsters", BEAST + "speed = 0 #!", "speed: .*at least 1"),
    "backward dice": ("monsters", BEAST + "group = [3, 1] #!", "group: the first number"),
    "lasting beam": ("monsters", BEAST + 'casts = "poisoned" #!', "casts: poisoned needs until"),
    "unknown id": ("monsters", BEAST + 'carries = ["torhc"] #!', "carries: .*mean 'torch'"),
    "unknown effect": ("items", THING + 'effects = [{ do = "tickle" }] #!', "effects: .*tickle"),
    "undrawable": ("items", '[thing]\nlike = "torch"\nglyph = "龍" #!', "glyph: .*cannot draw"),
    "fuel, no light": ("items", THING + "fuel = 5 #!", "fuel: .*needs a light"),
    "unknown parent": ("monsters", '[beast]\nlike = "gobin" #!', "like: .*mean 'goblin'"),
    "circle": ("monsters", '[aa]\nlike = "bb" #!\n[bb]\nlike = "aa"', "aa is like bb is like aa"),
    "fault in a later parent": (
        "monsters", f'[cub]\nlike = "beast"\n{BEAST}speed = 0 #!', r"\[beast\] speed: ",
    ),
    "fault in a sub-table": (
        "items", THING + "[thing.light] #!\nradius = 0\ncolour = [1, 2, 3]", "light: .*radius",
    ),
}  # fmt: skip


def append(folder, table, text, **style):
    path = folder / f"{table}.toml"
    whole = f"{path.read_text('utf-8')}\n{text}\n"
    path.write_text(whole, **{"encoding": "utf-8"} | style)
    return path, whole.splitlines()


def complaint(folder):
    with pytest.raises(InputError) as raised:
        load_content(folder)
    [message] = str(raised.value).splitlines()
    return message


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_reported_with_its_file_line_key_and_cause(data_copy, fault):
    table, text, cause = FAULTS[fault]
    path, lines = append(data_copy, table, text)
    [line] = [number for number, text in enumerate(lines, 1) if text.endswith("#!")]
    message = complaint(data_copy)
    assert message.startswith(f"{path}:{line}: ")
    assert re.search(cause, message)


@pytest.mark.parametrize("text", ["stray = 1\n", "\n[beast]\nimmune = [\n"], ids=["stray", "cut"])
def test_a_fault_outside_any_entry_has_a_line_too(data_copy, text):
    path = data_copy / "monsters.toml"
    path.write_text(text)
    assert re.match(rf"{re.escape(str(path))}:\d+: ", complaint(data_copy))


def test_a_missing_or_empty_file(data_copy):
    path = data_copy / "classes.toml"
    path.write_text("# Nothing yet.\n")
    assert complaint(data_copy) == f"{path}: the file defines nothing"
    path.unlink()
    assert complaint(data_copy).startswith(f"{path}: ")


def test_an_id_that_the_game_needs_cannot_be_renamed(data_copy):
    for path in data_copy.rglob("*.toml"):
        path.write_bytes(re.sub(rb"\bgoblin\b", b"renamed", path.read_bytes()))
    assert complaint(data_copy).startswith(f"{data_copy / 'monsters.toml'}: [goblin] is missing")


def test_a_depth_with_no_region(data_copy, content):
    gap, parent = content.deepest + 1, content.region_at(1).id
    text = f'[beyond]\nlike = "{parent}"\ndepths = [{gap + 1}, {gap + 1}]'
    path, lines = append(data_copy, "regions", text)
    where = f"{path}:{len(lines)}: [beyond] depths"
    assert complaint(data_copy) == f"{where}: no region covers depth {gap}"


def test_like_inherits_through_generations_in_any_order(data_copy):
    text = f'[tiny_cub]\nlike = "cub"\nspeed = 50\n[cub]\nlike = "beast"\nhp = 2\n{BEAST}'
    append(data_copy, "monsters", text)
    monsters = load_content(data_copy).monsters
    kinds = [monsters[name] for name in ("beast", "cub", "tiny_cub")]
    assert [(kind.name, kind.glyph, kind.hp, kind.speed) for kind in kinds] == [
        ("beast", "b", 7, 100), ("cub", "b", 2, 100), ("tiny cub", "b", 2, 50),
    ]  # fmt: skip


def test_ids_become_the_definitions_that_they_name(data_copy):
    append(
        data_copy,
        "monsters",
        BEAST + 'on_death = [{ do = "summon", monster = "beast" }]\ncarries = ["torch"]',
    )
    content = load_content(data_copy)
    beast = content.monsters["beast"]
    assert (beast.on_death[0].monster, beast.carries) == (beast, (content.items["torch"],))


def test_definitions_are_frozen(content):
    with pytest.raises(AttributeError, match="frozen"):
        content.monsters["goblin"].hp = 1


def test_files_saved_on_windows_load_the_same_and_report_the_same_lines(data_copy, content):
    windows = {"encoding": "utf-8-sig", "newline": "\r\n"}
    append(data_copy, "items", "# A comment.", **windows)
    assert load_content(data_copy).fingerprint == content.fingerprint
    path, lines = append(data_copy, "monsters", BEAST + "speed = 0", **windows)
    assert complaint(data_copy).startswith(f"{path}:{len(lines)}: ")


def test_a_change_shows_in_the_fingerprint(data_copy, content):
    append(data_copy, "monsters", BEAST)
    assert load_content(data_copy).fingerprint != content.fingerprint
