"""What reaches the terminal, and what happens when nothing can."""

import json
import os
import subprocess
import sys

import pytest

from roguelike.cli import main
from roguelike.storage.saves import list_saves
from roguelike_editor.launch import main as editor

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, sh and any file name")
ESCAPES = "\x1b[2J\x07\r\x9b\u202e"
ROOM = b"-- map --\n####\n#@L#\n####\n-- legend --\nL = lava\n"
COMMANDS = [
    "roguelike --help", "roguelike_editor --help", "roguelike saves", "roguelike text",
    "roguelike text --map a.map", "roguelike map check a.map", "roguelike scenario a.scenario",
]  # fmt: skip


@pytest.fixture
def shell(tmp_path):
    """Runs `python -m` and these words in sh, beside a map and a scenario."""
    (tmp_path / "a.map").write_bytes(ROOM)
    (tmp_path / "a.scenario").write_bytes(ROOM + b"-- script --\nexpect depth = 1\n")

    def run(words, typed="", stdout=subprocess.PIPE):
        return subprocess.run(
            ["sh", "-c", f'"$0" -m {words}', sys.executable],
            input=typed,
            stdout=stdout,
            stderr=subprocess.PIPE,
            cwd=tmp_path,
            env=os.environ | {"PYTHONUNBUFFERED": ""},
            encoding="utf-8",
            timeout=60,
        )

    return run


def is_plain(text):
    return text.replace("\n", "").isprintable()


@linux
@pytest.mark.parametrize("words", COMMANDS)
@pytest.mark.parametrize(("where", "cause"), [(">/dev/full", "No space"), (">&-", "it is closed")])
def test_unusable_output_gets_one_message(shell, home, words, where, cause):
    done = shell(f"{words} {where}")
    [message] = done.stderr.splitlines()
    assert done.returncode == 2 and message.startswith(f"standard output: {cause}")
    assert len(list_saves(home)) == ("--map" in words)


@linux
@pytest.mark.parametrize(("words", "status"), [("--help", 130), ("text --map a.map", 0)])
def test_a_reader_that_has_left_is_no_fault(shell, words, status):
    reading, writing = os.pipe()
    os.close(reading)
    done = shell(f"roguelike {words}", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (status, "")


@linux
@pytest.mark.parametrize("where", ["2>/dev/full", "2>&-"])
def test_unusable_standard_error_changes_nothing_else(shell, where):
    done = shell(f"roguelike map check missing.map {where}")
    assert (done.returncode, done.stdout) == (2, "0 of 1 maps have no faults\n")


@linux
def test_a_mods_escape_codes_reach_neither_terminal_nor_morgue(shell, home, capsys):
    (mod := home.mods / f"bog{ESCAPES}").mkdir(parents=True)
    (mod / "terrain.toml").write_text(f"[lava]\nname = {json.dumps('goo' + ESCAPES)}", "utf-8")
    (mod / "items.toml").write_text(f"[torch]\nname = {json.dumps('brand' + ESCAPES)}", "utf-8")
    said = shell("roguelike text --map a.map --class warden", "pack\ne\nyes\n").stdout
    [morgue] = (home.data / "morgue").iterdir()
    assert main(["content"]) == main(["scores"]) == 0
    for text in (said, morgue.read_bytes().decode()):
        assert "brand" in text and is_plain(text)
    listed = capsys.readouterr().out
    assert "bog" in listed and is_plain(listed)


def test_an_escape_code_in_an_id_is_spelt_out(home, capsys):
    home.mods.mkdir()
    (home.mods / "monsters.toml").write_bytes(rb'["imp\u001b"]')
    assert main(["content"]) == 2
    assert r"[imp\x1b] an id is made of" in capsys.readouterr().err


@pytest.mark.parametrize("words", ["map check", "scenario", "replay", "text --map", "saves"])
def test_a_file_names_escape_codes_are_not_repeated(words):
    command = [sys.executable, "-m", "roguelike", *words.split(), "odd\x1b[2J.map"]
    done = subprocess.run(command, capture_output=True, timeout=60)
    assert done.returncode == 2 and b"odd [2J.map" in done.stderr


def test_nor_by_the_editor(capsys):
    with pytest.raises(SystemExit):
        editor(["a.map", "odd\x1b[2J.map"])
    assert "odd [2J.map" in capsys.readouterr().err


@linux
def test_nor_by_a_warning(shell, home):
    home.vaults.mkdir()
    (home.vaults / "odd\x1b[2J.map").write_bytes(ROOM)
    assert "odd [2J.map" in shell("roguelike text --seed 1").stderr
