"""The real command, through pipes and a terminal, and runs that go to and from the window."""

import os
import select
import signal
import subprocess
import sys

import pytest

from roguelike.engine.input import Key
from roguelike.loop.new_game import new_world, world_of_map
from roguelike.maps.reading import read_map
from roguelike.model.codec import pack
from roguelike.model.commands import Throw
from roguelike.storage.home import lock_run
from roguelike.storage.saves import list_saves
from roguelike.storage.scores import read_table

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")


def only_save(home):
    [(_, save, _)] = list_saves(home)
    return save


def read_until(descriptor, wanted):
    heard = b""
    while wanted not in heard:
        assert select.select([descriptor], [], [], 60)[0], heard
        chunk = os.read(descriptor, 4096)
        assert chunk, heard
        heard += chunk
    return heard


def continue_in_window(start_app):
    app = start_app()
    app.stack.input(Key("enter"))
    app.stack.settle()
    return app


def test_the_end_of_input_saves_and_the_next_start_continues(typing, home):
    first = typing(["look", "wait", "wiat", "help", "", "WAIT"], "--seed", 7)
    assert (first.returncode, first.complaint) == (0, "")
    assert first.said.isascii() and first.said.replace("\n", "").isprintable()
    assert only_save(home).turns == 2
    assert "Turn 3." in typing(["wait", "status", "quit", "wait"]).said
    assert only_save(home).turns == 3
    [recording] = home.recordings.iterdir()
    verify = [sys.executable, "-m", "roguelike", "replay", recording, "--verify"]
    assert subprocess.run(verify, capture_output=True).returncode == 0


def test_a_new_game_asks_for_a_name_class_and_mode(typing, home):
    assert typing(["Ash"]).returncode == 0
    assert not list_saves(home)
    said = typing(["Ash", "wizard", "ward", "2"]).said
    assert "none called wizard" in said and "You are Ash the Warden. Explorer" in said
    assert "Bo the Prowler. Classic" in typing(["Bo", ""], "--class", "prowler").said
    assert "You are Ash" in typing(["ash"], "--saves").said
    assert "did you mean 'warden'" in typing([], "--class", "wardn").complaint


def test_odd_bytes_and_an_ascii_locale_give_plain_output(typing):
    typed = "Zoë\x1b[31m\n\n\n".encode() + b"\xff\x00\x1b[2J\nlook \xfe\nsheet\nw\r\n"
    done = typing(typed, "--new", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.complaint) == (0, "")
    assert done.said.isascii() and done.said.replace("\n", "").isprintable()


def test_a_death_is_scored_and_ends_the_command(typing, home, content, map_file, save_run):
    save_run(world_of_map(read_map(map_file("####\n#@L#\n####", "L = lava"), content), 1))
    said = typing(["e", "yes", "help"]).said
    assert "You have died" in said and "rank 1 of 1" in said and "twenty depths" not in said
    [score] = read_table(home).scores
    assert str(home.morgue_of(score.run)) in said and home.morgue_of(score.run).exists()
    assert not list_saves(home)


@pytest.mark.parametrize("keys", [["i"], ["escape"], ["t", "enter"], []])
def test_a_run_goes_from_the_window_to_text_and_back(typing, start_app, content, keys):
    app = start_app(new_world(content, 7))
    for key in (".", ".", *keys):
        app.stack.input(Key(key))
        app.stack.settle()
    if not keys:  # Saved with a throw in the air.
        app.game.submit(Throw("d", app.world.hero.cell + 4))
        assert app.game.busy
    app.autosave(closing=True)
    assert typing(["w", "wait"]).returncode == 0

    back = continue_in_window(start_app)
    app.game.finish()
    app.stack.states[2:] = []
    for key in ("left", "."):
        app.stack.input(Key(key))
        app.stack.settle()
    assert [state.name for state in back.stack.states] == ["title", "play"]
    assert pack(back.world) == pack(app.world)
    back.run.release()


def test_a_run_that_is_open_elsewhere_is_refused(typing, home, content, save_run):
    path = save_run(new_world(content, 7))
    before = path.read_bytes()
    with lock_run(home, path.stem):
        done = typing(["wait"])
    assert done.returncode == 2 and "open in another" in done.complaint
    assert path.read_bytes() == before


def test_an_unreadable_save_is_reported_and_kept(typing, home):
    home.saves.mkdir()
    (home.saves / "torn.save").write_bytes(b"torn")
    done = typing(["wait"])
    assert done.returncode == 2 and "torn.save" in done.complaint
    assert (home.saves / "torn.save").read_bytes() == b"torn"


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_a_signal_at_the_prompt_saves(text_command, typing, home, name):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*text_command, "--seed", "7"], **pipes, bufsize=0) as game:
        game.stdin.write(b"save\nwait\n")
        read_until(game.stdout.fileno(), b"You wait")
        if name == "SIGINT":  # Saving by hand has not let go of the run.
            assert typing([]).returncode == 2
        game.send_signal(getattr(signal, name))
        assert (game.wait(60), game.stderr.read()) == (0, b"")
    assert only_save(home).turns == 1


@posix
def test_ctrl_c_in_the_middle_of_exploring_saves_between_two_steps(home, map_file):
    """The signal is raised from within the rules, on the seventh step."""
    script = """if True:
        import signal, sys
        from roguelike.cli import main
        from roguelike.model.level import Level

        def move(level, actor, cell, move=Level.move):
            if actor.actions == 6:
                signal.raise_signal(signal.SIGINT)
            move(level, actor, cell)

        Level.move = move
        sys.exit(main(sys.argv[1:]))
    """
    path = map_file("\n".join(["#" * 90, "#@" + "." * 87 + "#", "#" * 90]))
    command = [sys.executable, "-c", script, "text", "--map", path]
    done = subprocess.run(command, input=b"explore\nwait\n", capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
    assert only_save(home).turns == 7


@posix
@pytest.mark.parametrize("leaving", ["ctrl-c", "ctrl-d", "hang up"])
def test_on_a_terminal_lines_are_edited_and_recalled(text_command, home, leaving):
    pytest.importorskip("readline")
    near, far = os.openpty()
    # It takes the terminal as its own, so that Ctrl-C and a hang-up reach it as they would.
    adopt = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    command = [sys.executable, "-c", adopt, *text_command, "--seed", "7"]
    environment = os.environ | {"TERM": "xterm", "INPUTRC": os.devnull}
    with subprocess.Popen(command, stdin=far, env=environment) as game:
        os.close(far)
        try:
            assert b"\x1b" not in read_until(near, b"\n> ")
            os.write(near, b"ait\x01w\r")  # Ctrl-A goes to the start of the line.
            read_until(near, b"You wait.\r\n> ")
            os.write(near, b"\x1b[A\r")
            read_until(near, b"You wait.\r\n> ")
            if leaving != "hang up":
                # Python's readline can miss a signal that comes just before it starts to wait.
                for _ in range(60):
                    os.write(near, b"\x03" if leaving == "ctrl-c" else b"\x04")
                    if select.select([near], [], [], 1)[0]:
                        break
                read_until(near, b"Saved.")
        finally:
            os.close(near)
        assert game.wait(60) == 0
    assert only_save(home).turns == 2


@pytest.mark.parametrize("drawn", [["#..#"], ["#@.#"], ["#@.#", "@ = hero class=warden"]])
def test_a_map_is_played_as_the_class_given(typing, map_file, content, drawn):
    said = typing(["status"], "--map", map_file(*drawn), "--class", "prowler").said
    health = content.classes["prowler"].hp
    assert "Wren the Prowler" in said and f"{health} of {health}" in said
