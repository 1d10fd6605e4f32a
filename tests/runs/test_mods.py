import json
import re
from pathlib import Path

import pytest

from roguelike.model.commands import STEPS
from roguelike.storage.mods import players_content
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike_editor.launch import main as editor

DOC = (Path(__file__).parents[2] / "docs" / "modding.md").read_text("utf-8")
_, MOD, SCENARIO, FAULT = re.findall(r"```\w+\n(.*?)```", DOC, re.S)


@pytest.fixture
def install(home):
    def install(name="bog/monsters.toml", text=MOD):
        path = home.mods / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return install


def test_the_manuals_example(install, command, tmp_path, home):
    (scenario := tmp_path / "imp.scenario").write_text(SCENARIO)
    install()
    assert command("scenario", scenario)[0] == 0
    assert command("map", "convert", scenario.rename(tmp_path / "a.map"), tmp_path / "b.xp")[0] == 0
    assert players_content().monsters["goblin"].name == "bog goblin"
    assert players_content().monsters["goblin"].glyph == "g"


def test_the_manuals_fault_is_refused_by_every_command(install, command, home, tmp_path, capsys):
    path = install(text=MOD.replace("glyph", "glpyh"))
    said = FAULT.replace("mods/bog/monsters.toml", str(path))
    for words in (["content"], ["--seed", 1], ["scenario", path], ["map", "check", path]):
        assert command(*words) == (2, "", said)
    assert (editor([]), capsys.readouterr().err) == (2, said)


@pytest.mark.parametrize(
    "name", ["monsters.toml", "monsters/a.toml", "Bog Pack/Monsters/a.TOML", "items/monsters.toml"]
)
def test_layouts_with_a_bom_and_crlf(install, command, name):
    install(name, "\ufeff" + MOD.replace("\n", "\r\n"))
    install(".off/rubbish.toml", "=")
    install("notes/readme.txt", "=")
    ids = json.loads(command("content", "--json")[1])
    assert "bog_imp" in ids["monsters"]
    assert ids["mods"] == [name.split("/")[0]]


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("monster.toml", MOD, ":1: unknown table 'monster'; did you mean 'monsters'?"),
        ("bog/bog/monsters.toml", MOD, ":1: unknown table 'bog'"),
        ("bog/monsters.toml.txt", MOD, ":1: the name must end in .toml"),
        ("bog/monsters.toml", "\r\n[goblin]\r\nhp = 0\r\n", ":3: [goblin] hp: "),
        ("bog/monsters.toml", '[torch]\nlike = "goblin"', ":1: [torch] a map could not tell"),
        ("bog/regions.toml", "[undercroft]\ndepths = [2, 4]", ":2: [undercroft] depths: no region"),
        ("bog/monsters.toml", "[goblin]\nhp = " + "[" * 9999, ":1: a value is too long"),
    ],
    ids=range(7),
)
def test_a_fault_names_the_mods_file(install, command, name, text, said):
    path = install(name, text)
    status, _, error = command("content")
    assert status == 2
    assert error.startswith(f"{path}{said}")


def test_the_last_mod_to_set_a_key_wins(install):
    for name, keys in {"monsters.toml": "hp = 1\nspeed = 7", "B/monsters.toml": "hp = 3"}.items():
        install(name, f"[goblin]\n{keys}")
    install("a/monsters.toml", "[goblin]\nhp = 2")
    goblin = players_content().monsters["goblin"]
    assert (goblin.hp, goblin.speed) == (3, 7)


def test_a_run_keeps_to_the_mods_that_it_began_with(install, player, home, command):
    player().press("enter enter .").app.autosave(closing=True)
    [recording] = home.recordings.iterdir()
    install(text="=")
    app = player().press("enter .").app
    assert (app.world.hero.actions, app.content.mods) == (2, ())
    assert command("replay", recording, "--verify")[0] == 0


def test_a_missing_mod_is_named_and_nothing_is_touched(install, player, home, command):
    mod = install().parent
    player().press("enter enter .").app.autosave(closing=True)
    files = [*home.saves.iterdir(), *home.recordings.iterdir()]
    before = [path.read_bytes() for path in files]
    mod.rename(other := mod.with_name("fen"))
    assert "needs the mod 'bog'" in player().press("enter").top.text
    status, _, error = command("replay", files[1], "--verify")
    assert (status, "needs the mod 'bog'" in error) == (2, True)
    assert [path.read_bytes() for path in files] == before
    other.rename(mod)
    install("later/monsters.toml", "[goblin]\nhp = 1")
    assert player().press("enter").app.content.mods == ("bog",)
    assert command("replay", files[1], "--verify")[1].count("\n") == 1  # Under the same rules.


def test_the_window_explains_a_broken_mod_until_it_is_mended(install, player):
    path = install(text="[goblin]\nhp = 0")
    you = player().press("enter")
    assert you.top.text.startswith(f"{path}:2: [goblin] hp: ")
    assert "Mods: bog" not in you.click("Play without mods").screen
    install()
    assert you.press("escape enter enter").app.content.mods == ("bog",)


def test_the_title_comes_before_the_content(home):
    launch.start(app := App(home))
    while app.stack.states[-1].name != "title":
        app.stack.update(0)
    assert app.offered is None
    app.stack.settle()
    assert app.offered


def test_a_modded_score_is_marked(install, player, brink, command):
    install()
    you = player(brink(players_content())).play(*[STEPS["e"]] * 3)
    assert "modded" in you.click("Scores").screen.partition("Wren the Warden  ")[2]
    [score] = json.loads(command("scores", "--json")[1])
    assert (score["modded"], score["mods"]) == (True, ["bog"])
