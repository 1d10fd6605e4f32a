"""Which files in a folder count."""

import pytest

from roguelike.base.files import files_under
from roguelike.cli import main
from roguelike.content.loading import standard_content
from roguelike.storage.home import Home
from roguelike.storage.mods import content_with, mods_on
from roguelike.storage.own_vaults import own_vaults
from roguelike.storage.saves import list_saves
from roguelike.storage.scores import read_table

APPLE_DOUBLE = "\0\5\26\7\0\2\0\0Mac OS X"
VAULT = "depths: 1..3\n-- map --\n...\n.#.\n...\n"


@pytest.fixture
def folder(tmp_path):
    return Home(tmp_path / "data", tmp_path / "config")


def write(folder, text, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def test_vaults_are_found_however_they_were_saved(folder, caplog):
    write(folder.vaults, VAULT, "a.map", "b.MAP.txt", "pack/a.map", "readme.txt")
    write(folder.vaults, APPLE_DOUBLE, "._a.map", "__MACOSX/a.map")
    names = [name for name, _ in own_vaults(folder, standard_content())]
    assert (names, caplog.text) == (["your a", "your b.MAP", "your pack/a"], "")


def test_commands_find_the_same_files(tmp_path, capsys):
    write(tmp_path, VAULT, "sub/a.map.txt")
    write(tmp_path, "-- map --\n@\n-- script --\nexpect alive @", "sub/a.scenario.txt")
    write(tmp_path, APPLE_DOUBLE, "._a.map", "._a.scenario")
    assert main(["map", "check", str(tmp_path)]) == main(["scenario", str(tmp_path)]) == 0
    assert capsys.readouterr().out == "1 of 1 maps have no faults\n1 passed, 0 failed\n"


def test_what_macos_leaves_is_no_save_score_or_mod(folder):
    write(folder.saves, APPLE_DOUBLE, "._a.save")
    write(folder.scores, APPLE_DOUBLE, "._b.score")
    write(folder.mods, APPLE_DOUBLE, "._items.toml", "m/._monsters.toml")
    write(folder.mods, "[goblin]\nhp = 77", "m/monsters.toml")
    assert not list_saves(folder) and not read_table(folder).faults
    assert mods_on(folder) == ["m"]
    assert content_with(folder, ["m"]).monsters["goblin"].hp == 77


def test_a_circle_of_links_is_walked_once(tmp_path):
    write(tmp_path, VAULT, "a.map")
    try:
        (tmp_path / "again").symlink_to(tmp_path)
    except OSError:
        pytest.skip("this user may not make links")
    assert list(files_under(tmp_path, ".map")) == [tmp_path / "a.map"]
