import json
import os
import shutil
import subprocess
import sys

import pytest

import roguelike
from roguelike.base.rng import MAX_SEED
from roguelike.cli import main
from roguelike.cli.options import parse
from roguelike.loop.new_game import new_world


def test_no_saves(capsys):
    assert main(["saves", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == []
    assert main(["saves"]) == 0
    assert "no saved runs" in capsys.readouterr().out


def test_saves_are_listed(capsys, content, save_run):
    world = new_world(content, 1, "Zoë", depth=2)
    world.hero.actions = 17
    path = save_run(world)
    assert main(["saves", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == [
        {"path": str(path), "hero": "Zoë", "depth": 2, "turns": 17}
    ]
    assert main(["saves"]) == 0
    assert capsys.readouterr().out == f"Zoë, depth 2, turn 17: {path}\n"


def test_an_unreadable_save_does_not_hide_the_others(capsys, content, save_run):
    good = save_run(new_world(content, 1))
    bad = good.with_name("bad.save")
    bad.write_bytes(b"rubbish")
    assert main(["saves", "--json"]) == 2
    out, err = capsys.readouterr()
    assert [row["path"] for row in json.loads(out)] == [str(good)]
    [message] = err.splitlines()
    assert message.startswith(f"{bad}: ")


def test_content_lists_ids_under_every_heading(capsys):
    assert main(["content", "--json"]) == 0
    ids = json.loads(capsys.readouterr().out)
    assert set(ids) >= {
        "monsters", "items", "runes", "statuses", "terrain", "classes", "vaults", "generators",
    }  # fmt: skip
    assert "goblin" in ids["monsters"]
    assert "hero" not in ids["monsters"]
    assert "torch" in ids["items"]
    assert main(["content"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == list(ids)


@pytest.mark.parametrize("arguments", [["content"], [], ["--seed", "1"]])
def test_broken_content_gets_one_message(data_copy, arguments):
    path, checkout = data_copy / "items.toml", data_copy.parent
    path.write_text("[lamp]\nglyph = = 1\n" + path.read_text("utf-8"), "utf-8")
    shutil.copytree(roguelike.__path__[0], checkout / "roguelike")  # It finds the data beside it.
    done = subprocess.run(
        [sys.executable, "-m", "roguelike", *arguments],
        cwd=checkout,
        env=os.environ | {"SDL_VIDEO_DRIVER": "dummy"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stdout) == (2, "")
    [message] = done.stderr.splitlines()
    assert message.startswith(f"{path}:2: ")


@pytest.mark.parametrize("seed", ["", "x", "-1", "1.5", "²", str(MAX_SEED + 1), "9" * 40])
def test_a_bad_seed_is_refused(capsys, seed):
    with pytest.raises(SystemExit) as stopped:
        main([f"--seed={seed}"])
    assert stopped.value.code == 2
    assert f"whole number from 0 to {MAX_SEED}" in capsys.readouterr().err


@pytest.mark.parametrize("arguments", [[], ["--seed", str(MAX_SEED)]])
def test_no_display_gets_one_message(executable, home, arguments):
    env = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    done = subprocess.run(
        [executable, *arguments],
        env=env | {"SDL_VIDEO_DRIVER": "x11"},  # Or SDL would find some other way to a screen.
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stdout) == (2, "")
    [message] = done.stderr.splitlines()
    assert "no display" in message
    assert not list(home.saves.glob("*"))


@pytest.mark.parametrize(
    ("words", "option"),
    [
        ("--seed 0 bot --seeds 1", "--seed"),
        ("bot --seeds 1 --force", "--force"),
        ("--explorer saves", "--explorer"),
        ("--map a.map scenario a.scenario", "--map"),
        ("--seed 1 text --saves", "--seed"),
        ("scenario a.scenario --update --seed 2", "--seed"),
        ("text --saves --new", "--new"),
        ("text --saves --class warden", "--class"),
        ("map convert a.map b.xp --space floor", "--space"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(capsys, words, option):
    with pytest.raises(SystemExit) as stopped:
        main(words.split())
    assert stopped.value.code == 2
    assert f"error: {option} " in capsys.readouterr().err


def test_a_seed_may_come_before_the_word_scenario():
    assert parse(["--seed", "3", "scenario", "a.scenario"]).seed == 3
