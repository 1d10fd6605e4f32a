import json
import shlex
import stat
import subprocess
import sys
import zipfile

import pytest

from roguelike.base.errors import InputError
from roguelike.content import packages
from roguelike.content.loading import standard_content
from roguelike.engine.input import Drop
from roguelike.mapgen.generate import generate
from roguelike.scenario import Playtest, check_scenario
from roguelike.storage.mods import new_run_content
from roguelike.storage.recordings import read_recording
from roguelike.ui.sound.library import ScoreLibrary, music_folder
from roguelike.ui.sound.speaker import Speaker

pytestmark = pytest.mark.usefixtures("no_levels")

IMP = {"monsters.toml": '[imp]\nlike = "goblin"\n\n[rat]\nhp = 9\n'}
MEETS_IMP = "-- map --\n@i\n-- legend --\ni = imp\n-- script --\nexpect hp i > 0\n"
HOARD = "depths: 1..1\nweight: 999\n-- map --\n#+#\n#$#\n###\n-- legend --\n$ = gold count=777\n"


def zip_of(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def everything_in(*folders):
    return {path for folder in folders for path in folder.rglob("*")}


@pytest.mark.usefixtures("every_level")
@pytest.mark.parametrize("options", [[], ["--adventure"]])
def test_a_new_mod_passes_its_check_as_a_folder_and_under_any_zips_name(command, tmp_path, options):
    assert command("mod", "new", mod := tmp_path / "My Mod", *options)[0] == 0
    assert command("mod", "new", mod)[0] == 2
    assert command("mod", "pack", mod, packed := tmp_path / "gift.zip")[0] == 0
    assert command("mod", "check", packed) == (0, "gift: no faults; 1 of 1 test passed\n", "")


@pytest.mark.parametrize(("folder", "name"), [("old_belfry", "Old Belfry"), ("éa's-2", "Éa's 2")])
def test_a_new_mod_is_named_after_its_folder(command, tmp_path, folder, name):
    command("mod", "new", tmp_path / folder)
    assert f"{folder}: {name} 0.1 (on)" in command("mod", "list", "--mod", tmp_path / folder)[1]


def test_a_removed_mod_is_kept_and_can_be_installed_again(command, write_mod, home):
    write_mod(home.mods / "bog", IMP)
    write_mod(home.mods / "fen", {"mod.toml": 'needs = ["bog"]'})
    assert "bog: bog (on)\n    Adds monsters: imp." in command("mod", "list")[1]
    status, _, warning = command("mod", "remove", "BOG")
    assert (status, warning.startswith("fen needs it")) == (0, True)
    assert "bog: bog" not in command("mod", "list")[1]
    [kept] = home.data.glob("replaced/*/*")
    assert command("mod", "install", kept)[0] == 0
    assert "fen: fen (on)" in command("mod", "list")[1]


def test_only_what_is_installed_can_be_removed_and_even_a_damaged_zip(command, write_mod, home):
    write_mod(home.mods, {"bog.zip": "no zip"})
    for name in ("..", ".", "", "tutorial", "../mods"):
        assert command("mod", "remove", name)[0] == 2
    assert command("mod", "remove", "bog")[0] == 0
    assert not list(home.mods.iterdir())


def test_packing_again_gives_the_same_zip_and_a_changed_one_needs_force(
    command, write_mod, tmp_path
):
    mod = write_mod(tmp_path / "bog", IMP | {".git/config": "x"})
    packed = mod / "bog.zip"
    for _ in range(2):
        assert command("mod", "pack", mod, packed)[0] == 0
    with zipfile.ZipFile(packed) as archive:
        assert archive.namelist() == ["monsters.toml"]
    write_mod(mod, {"README.md": "Imps."})
    assert command("mod", "pack", mod, packed)[0] == 2
    assert command("mod", "pack", mod, packed, "--force")[0] == 0


@pytest.mark.parametrize("inside", ["", "bog/", "bog-main\\", "./"])
def test_a_zip_is_a_mod_however_it_was_made(command, tmp_path, inside):
    files = {f"{inside}monsters.toml": IMP["monsters.toml"], "__MACOSX/._monsters.toml": "="}
    packed = zip_of(tmp_path / "bog.ZIP", files)
    ids = json.loads(command("content", "--json", "--mod", packed)[1])
    assert (ids["mods"], "imp" in ids["monsters"]) == (["bog"], True)
    assert json.loads(command("content", "--json")[1])["mods"] == []


def link():
    member = zipfile.ZipInfo("vaults")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    ("name", "size", "said"),
    [
        ("../escaped.toml", 1, "leads outside"),
        ("vaults\\..\\..\\escaped.toml", 1, "leads outside"),
        ("/escaped.toml", 1, "leads outside"),
        ("C:escaped.toml", 1, "leads outside"),
        (link(), 1, "is a link"),
        ("nul.toml", 1, "not a name that every system allows"),
        ("MONSTERS.toml", 1, "twice"),
        ("monsters.toml/a.md", 1, "both a file and a folder"),
        ("a/" * 1200 + "a.md", 1, "over the limit of 200 bytes"),
        ("README", packages.MAX_FILE_BYTES + 1, "over the limit of 16 MiB"),
        ("README", packages.MAX_UNPACKED_BYTES, "over the limit of 64 MiB"),
    ],
    ids=range(11),
)
def test_a_bad_zip_is_refused_with_nothing_written(
    command, player, home, tmp_path, name, size, said
):
    packed = zip_of(tmp_path / "bog.zip", IMP | {name: b" " * size})
    you, before = player(), everything_in(home.data, tmp_path)
    status, _, error = command("mod", "install", packed)
    assert (status, said in error) == (2, True)
    assert said in you.give(Drop(packed)).top.text
    assert everything_in(home.data, tmp_path) == before


@pytest.mark.parametrize("data", [b"", b"PK\x03\x04 and no more"])
def test_what_is_no_zip(command, tmp_path, data):
    (path := tmp_path / "bog.zip").write_bytes(data)
    assert command("mod", "check", path)[2].startswith(f"{path}: this is not a zip")


def test_a_mod_that_cannot_be_loaded_is_not_installed(command, player, write_mod, home, tmp_path):
    sprite = {"sprites/monsters/imp.txt": "rubbish"}
    for number, files in enumerate([{"monsters.toml": "[rat]\nhp = 0"}, sprite]):
        mod = write_mod(tmp_path / f"bog{number}", files)
        assert command("mod", "install", mod)[0] == 2
        assert player().give(Drop(mod)).top.title == "This mod is not installed"
    assert not home.mods.exists()


def test_replacing_a_mod_must_be_asked_for_and_keeps_the_old(command, player, home, tmp_path):
    packed = zip_of(tmp_path / "bog.zip", IMP)
    for _ in range(2):
        assert command("mod", "install", packed)[0] == 0
    (home.mods / "bog" / "README.md").write_text("My own notes.")
    assert "--force replaces it" in command("mod", "install", packed)[2]
    you = player().give(Drop(packed)).press("enter")
    assert (home.mods / "bog" / "README.md").exists()
    you.give(Drop(packed)).click("Replace it")
    assert [path.name for path in (home.mods / "bog").iterdir()] == ["monsters.toml"]
    assert [path.read_text() for path in home.data.glob("replaced/*/bog/*.md")] == ["My own notes."]


def test_a_zip_dropped_in_play_is_for_the_next_run(player, tmp_path):
    you = player().press("enter enter").give(Drop(zip_of(tmp_path / "bog.zip", IMP)))
    assert "Adds monsters: imp." in you.screen
    assert you.press("enter .").app.content.mods == ()
    assert you.press("escape").click("Save and leave").app.content.mods == ("bog",)


def test_the_screen_says_what_each_changes_and_turns_it_off(player, write_mod, home):
    write_mod(home.mods / "bog", IMP | {"mod.toml": 'name = "Bog"\nversion = "2"'})
    you = player().press("enter enter escape").click("Save and leave").click("Mods").click("Bog 2")
    assert "Changes monsters: cellar rat (hp)." in you.screen
    assert new_run_content(home) is standard_content()
    assert you.press("escape").click("Continue").app.content.mods == ("bog",)


def test_text_mode_turns_mods_off_and_starts_adventures(write_mod, home, command):
    write_mod(home.mods / "bog", IMP)
    command("mod", "new", home.mods / "bell", "--adventure")
    lines = "mods\nbog\ndone\nadventures\nbell\n\nquit\n"
    done = subprocess.run(
        [sys.executable, "-m", "roguelike", "text"], input=lines, capture_output=True, text=True
    )
    assert "Adds monsters: imp." in done.stdout
    assert "The bell has not rung" in done.stdout
    assert new_run_content(home).mods == ()


def test_needs_apply_first_and_stay_on(player, write_mod, home, command):
    needy = {"mod.toml": 'needs = ["zoo"]', "monsters.toml": '[cub]\nlike = "imp"\n[rat]\nhp = 2'}
    write_mod(home.mods / "ark", needy)
    assert f"{home.mods / 'ark' / 'mod.toml'}:1: needs: unknown mod 'zoo'" in command("content")[2]
    write_mod(home.mods / "zoo", IMP)
    assert "ark needs it" in player().click("Mods").click("zoo").screen
    content = new_run_content(home)
    assert (content.mods, content.monsters["rat"].hp) == (("zoo", "ark"), 2)
    write_mod(home.mods / "zoo", {"mod.toml": 'needs = ["ark"]'})
    assert "ark needs zoo needs ark, which is a circle" in command("content")[2]


def test_a_recording_made_with_an_added_mod_needs_it(command, write_mod, tmp_path):
    mod = write_mod(tmp_path / "grim", {"classes.toml": "[warden]\nhp = 1\ngrowth = 0"})
    command("--mod", mod, "bot", "--seeds", 1, "--class", "warden", "--record", tmp_path)
    words = "replay", tmp_path / "warden-1.rec", "--verify"
    assert "needs the mod 'grim'" in command(*words)[2]
    assert "replays exactly" in command(*words, "--mod", mod)[1]


@pytest.mark.parametrize("where", ["mod", "own"])
def test_vaults_are_met_by_games_scenarios_and_the_bot(where, write_mod, home, tmp_path, command):
    write_mod(home.mods / "bog" if where == "mod" else home.data, {"vaults/hoard.map": HOARD})
    write_mod(home.mods / "grim", {"classes.toml": "[warden]\nhp = 1\ngrowth = 0"})
    assert command("map", "generate", "--seeds", 1, "--depths", 1, "--out", tmp_path)[0] == 0
    assert "count=777" in (tmp_path / "seed1-depth01.map").read_text("utf-8")
    world = Playtest("start: depth 1\n-- script --").world
    assert 777 in [item.count for pile in world.level.items.values() for item in pile]
    command("bot", "--seeds", 1, "--class", "warden", "--record", tmp_path)
    content = new_run_content(home)
    first = read_recording(tmp_path / "warden-1.rec", content).checkpoints[0].present(content)
    assert (first.vaults, first.content.mods) == (world.vaults, world.content.mods)


def test_a_region_may_have_a_mods_arena(write_mod, home):
    arena = standard_content().vault_files["great_buttery"].text
    files = {"arenas/Pit.map": arena, "regions.toml": '[undercroft]\narena = "pit"'}
    write_mod(home.mods / "bog", files)
    content = new_run_content(home)
    assert "pit" in generate(content, 1, content.place_at(4)).plan.vaults


@pytest.mark.parametrize("place", ["imp.scenario", "tests/deep/imp.scenario"])
def test_a_scenario_in_a_mods_folder_runs_with_it(command, write_mod, tmp_path, place):
    mod = write_mod(tmp_path / "bog", IMP | {place: MEETS_IMP})
    assert command("scenario", mod) == (0, "1 passed, 0 failed\n", "")
    check_scenario(mod / place)  # As pytest does.
    assert command("scenario", write_mod(tmp_path / "other", {place: MEETS_IMP}))[0] == 2


def test_a_mods_music_and_effects_are_played(write_mod, home, player):
    files = {"music/Town.score": "tempo 60", "music/effects.score": "[door]\nharp 50 0 : C4"}
    write_mod(home.mods / "hush", files)
    library, usual = ScoreLibrary(music_folder()), ScoreLibrary(music_folder())
    Speaker(None, library).use(new_run_content(home))
    assert next(usual.tune("town")).any()
    assert not next(library.tune("town")).any()
    assert library.effect("door").tobytes() != usual.effect("door").tobytes()
    assert library.effect("hit").tobytes() == usual.effect("hit").tobytes()


def test_like_inherits_the_sprite(write_mod, home):
    text = '[imp]\nlike = "goblin"\n[cub]\nlike = "imp"\n[odd]\nlike = "cub"\nsprite = "rat"'
    write_mod(home.mods / "bog", {"monsters.toml": text})
    content = new_run_content(home)
    names = [content.sprite_names(content.monsters[name]) for name in ("cub", "odd")]
    assert names == [["cub", "imp", "goblin"], ["odd", "rat"]]


def test_a_broken_vault_does_not_stop_a_mod_that_has_no_manifest(write_mod, home, caplog):
    mod = write_mod(home.mods / "bog", IMP | {"vaults/sketch.map": "#?#"})
    assert "sketch" not in new_run_content(home).vault_files
    assert "sketch.map:1: unknown glyph" in caplog.text
    write_mod(mod, {"mod.toml": ""})
    with pytest.raises(InputError, match="unknown glyph"):
        new_run_content(home)


def test_a_new_mods_commands_can_be_pasted_though_its_name_has_a_space(
    command, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    said = command("mod", "new", "My Cellar", "--adventure")[1]
    words = shlex.split(said.splitlines()[-1].partition("roguelike")[2])
    assert words == ["--mod", "My Cellar", "--adventure", "My Cellar"]


@pytest.mark.parametrize(("where", "path"), [(".", "bog"), ("bog", ".")])
def test_a_zip_goes_beside_its_folder_unless_told_otherwise(
    command, write_mod, tmp_path, monkeypatch, where, path
):
    write_mod(tmp_path / "bog", IMP | {"notes.doc": ""})
    monkeypatch.chdir(tmp_path / where)
    status, said, _ = command("mod", "pack", path)
    assert (status, zipfile.is_zipfile(tmp_path / "bog.zip")) == (0, True)
    assert "in spite of 1 fault" in said


@pytest.mark.parametrize("path", ["./crypt", "crypt/", "crypt.zip"])
def test_an_adventure_can_be_named_by_its_path(command, tmp_path, monkeypatch, path):
    monkeypatch.chdir(tmp_path)
    command("mod", "new", "crypt", "--adventure")
    command("mod", "pack", "crypt")
    status, said, _ = command("bot", "--adventure", path, "--seeds", "1", "--jobs", "1")
    assert (status, "won at depth 2" in said) == (0, True)


def test_an_adventure_s_generated_levels_are_counted(command):
    listing = command("mod", "list")[1]
    assert "Has 5 levels" in listing.partition("A story in five levels")[2]
