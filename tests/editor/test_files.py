import base64
import gzip
import subprocess
import sys

import pytest
from editor.designer import ROOM, VAULT, Designer
from PIL import Image

from roguelike.control.intents import Travel
from roguelike.maps.writing import level_text
from roguelike.model.commands import Climb, Reveal
from roguelike.storage.own_vaults import own_vaults
from roguelike.storage.playback import Playback
from roguelike.storage.recordings import read_recording
from roguelike_editor import files
from roguelike_editor.launch import main

PAINTED = ROOM.replace("#@....#", "#@.#..#")


@pytest.fixture
def painted(edit):
    designer = edit()
    designer.drag((3, 1))
    return designer


def test_save_as_and_recent(painted, edit, tmp_path):
    painted.file("Save as", "copy")
    assert (tmp_path / "copy.map").read_text() == PAINTED
    assert {path.name for path in tmp_path.iterdir()} == {"room.map", "copy.map"}
    assert painted.path.read_text() == ROOM
    later = edit(None)
    later.keys("ctrl+o")
    assert later.labels[:2] == ["copy.map", "room.map"]
    later.keys("enter")
    assert later.rows == painted.rows


def test_naming_a_missing_map_creates_it_on_saving(home, tmp_path):
    designer = Designer(home, tmp_path / "new.map")
    assert not designer.path.exists()
    assert designer.saved().decode().splitlines()[1:] == designer.rows


def test_an_impossible_name_gets_a_message(capsys):
    assert main(["x" * 300 + ".map"]) == 2
    assert "xxx.map" in capsys.readouterr().err


def test_replacing_another_file_asks_first(painted, tmp_path):
    other = tmp_path / "other.map"
    other.write_text(VAULT)
    painted.file("Save as", "other")
    assert other.read_text() == VAULT
    painted.choose("Replace it")
    assert (other.read_text(), painted.stack) == (PAINTED, ["editor"])


def test_a_failed_save_leaves_the_work_unsaved(painted):
    painted.file("Save as", "room.map/inside")
    assert "cannot save" in painted.top.text
    assert painted.state.unsaved


def test_export_and_import(painted, edit, tmp_path):
    painted.file("Export", "out.png")
    with Image.open(tmp_path / "out.png") as picture:
        assert picture.width > picture.height
    other = edit(PAINTED, "other.map")
    other.file("Export", "out.xp")
    later = edit(None)
    later.file("Open", "out.xp")
    assert later.rows == painted.rows
    assert (later.state.unsaved, later.state.path) == (True, "")


@pytest.mark.parametrize("space", ["Outside", "Floor"])
def test_an_import_asks_about_spaces_and_lists_unknown_glyphs(edit, space):
    designer = edit("#####\n#. Ж#\n#####\n", "grid.txt")
    designer.choose(space)
    designer.settle()
    assert designer.at(2, 1) == space.lower()
    assert "Ж" in designer.top.text
    designer.keys("enter", "e", "enter", *"goblin", "enter")
    assert designer.at(3, 1) == "goblin"


BAD_FILES = {
    "binary.map": b"\x89PNG\r\n\x1a\n\xff\x00",
    "empty.map": b"",
    "wide.map": b"-- map --\n" + b"." * 1025,
    "unknown.map": b"-- map --\ng\n-- legend --\ng = gobbledegook\n",
    "cut.xp": gzip.compress(b"\xff\xff\xff\xff\x01\0\0\0\x09\0\0\0\x09\0\0\0#\0\0\0"),
    "plain.xp": b"not gzip",
    "cut.tmx": b"<map><layer",
    "foreign.tmj": b"[1, 2]",
    "notes.pdf": b"%PDF",
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_leaves_the_open_map_untouched(painted, tmp_path, capsys, name):
    (tmp_path / name).write_bytes(BAD_FILES[name])
    painted.keys("ctrl+o")
    painted.choose("Discard")
    painted.keys(*name, "enter")
    assert name in painted.top.text
    painted.keys("escape", "escape")
    assert painted.saved().decode() == PAINTED
    assert main([name]) == 2
    assert name in capsys.readouterr().err


@pytest.mark.parametrize(
    ("answer", "stack", "text"),
    [("Save", [], PAINTED), ("Discard", [], ROOM), ("Cancel", ["editor"], ROOM)],
)
def test_closing_with_unsaved_work_asks(painted, home, answer, stack, text):
    painted.settle()
    assert not painted.app.stack.may_close()
    painted.choose(answer)
    painted.app.autosave(closing=True)
    assert (painted.stack, painted.path.read_text()) == (stack, text)
    assert len(list(home.data.glob("drafts/*.draft"))) == len(stack)


def test_closing_with_nothing_to_lose_does_not_ask(painted):
    painted.keys("ctrl+z")
    assert painted.app.stack.may_close()


def test_work_is_recovered_after_a_kill(edit, tmp_path):
    path = tmp_path / "room.map"
    path.write_bytes(ROOM.encode())
    script = """
import os, pathlib, sys
from roguelike.engine.input import Key
from roguelike.storage.home import Home
from roguelike_editor.launch import editor_app
app = editor_app(Home.of_user(), pathlib.Path(sys.argv[1]))
app.stack.settle()
for name in ("right", "right", " "):
    app.stack.input(Key(name))
app.after_frame()
os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script, path], check=False).returncode == 9
    assert edit(VAULT, "other.map").stack == ["editor"]
    designer = edit()
    designer.choose("Recover")
    assert designer.saved().decode() == PAINTED
    designer.settle()
    assert edit(PAINTED).stack == ["editor"]


def test_a_running_editors_work_is_not_offered_to_another(painted, edit):
    painted.settle()
    assert edit().stack == ["editor"]


def test_a_saved_vault_shows_up_in_games(edit, home, content, start_app):
    designer = edit(VAULT)
    designer.brush("torch fuel=777")
    designer.drag((1, 1))
    designer.keys("escape")
    designer.choose("Save as")
    designer.choose("Your vaults")
    designer.keys(*"den", "enter")
    game = edit(None)
    game.app = app = start_app()
    app.seed = 1
    game.choose("New game")
    game.choose("Begin")
    app.stack.settle()
    app.autosave()
    game.keys("escape")
    assert "modded" in game.screen
    game.keys("escape")
    (home.vaults / "den.map").unlink()
    app.game.play(Reveal())
    for _ in range(20):
        if app.world.hero.cell != app.world.level.stairs(1):
            app.control.start(Travel(app.world.level.stairs(1)))
            app.stack.settle()
    app.game.play(Climb(1))
    app.autosave(closing=True)
    assert "fuel=777" in level_text(app.world.level, "")
    [recording] = home.recordings.iterdir()
    assert (
        Playback(read_recording(recording, content).checkpoints, content).first_divergence() is None
    )


@pytest.mark.parametrize("text", [VAULT.replace("+", "#"), VAULT.replace("goblin", "x"), ROOM])
def test_a_faulty_vault_is_left_out(home, content, caplog, text):
    home.vaults.mkdir()
    (home.vaults / "good.map").write_bytes(VAULT.encode())
    (home.vaults / "bad.map").write_text(text)
    assert own_vaults(home, content) == (("your good", VAULT),)
    assert "bad.map" in caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_file_whose_name_is_not_text(edit, home):
    designer = edit(name="\udcff.map")
    designer.drag((3, 1))
    designer.settle()  # Which writes the draft.
    assert designer.saved() == PAINTED.encode()
    designer.keys("ctrl+o")
    assert "?.map" in designer.screen.replace("\ufffd", "?")
    assert files.recent(home) == [str(designer.path)]


@pytest.mark.parametrize("name", ["cave.map.txt", "CAVE.Map.TXT", "cave.scenario.txt"])
def test_a_map_that_notepad_named_is_edited_in_place(edit, name):
    designer = edit(ROOM, name)
    designer.drag((3, 2))
    assert designer.saved().decode() == ROOM.replace("#.....#", "#..#..#", 1)
    designer.file("Save as", name)
    assert designer.stack == ["editor"]
    assert designer.state.message == f"Saved {name}."


def test_a_new_map_may_be_named_as_notepad_would(home, tmp_path):
    assert Designer(home, tmp_path / "new.map.txt").saved().startswith(b"-- map --")


def test_a_draft_written_by_0_1_0_is_recovered(home):
    draft = base64.b64decode(
        "dGFsbG93ZGVlcCBkcmFmdCAxCngBa1mZlpmTGp+XmJt6hGFxUn7uoRX5RZnpmXmJOYsd9LiWFmekppa0LC3P"
        "TCnJYFqanJqTU3yEw4GBgUEZiJflpKan5qU0LMtITUxJLWoAAOLPHmE="
    )
    (home.data / "drafts").mkdir(parents=True)
    (home.data / "drafts" / "old.draft").write_bytes(draft)
    designer = Designer(home)
    designer.choose("Recover it")
    assert designer.rows == ["@#"]
