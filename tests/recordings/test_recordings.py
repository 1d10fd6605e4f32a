import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from tcod.console import Console

from roguelike.engine.font import console_text
from roguelike.engine.input import Click, Key
from roguelike.engine.state import Push
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world
from roguelike.loop.snapshots import Snapshot
from roguelike.model import commands
from roguelike.model.codec import encode
from roguelike.rules.actions import HANDLERS
from roguelike.storage import recordings
from roguelike.storage.playback import Playback
from roguelike.storage.recordings import Recorder, read_recording
from roguelike.ui.app import App
from roguelike.ui.states.replay import Replay

THROW = "t a l l l l enter"
TURNS = 250


@pytest.fixture
def recorded(begin, press, home):
    """The file of a game that is several chapters long, each of whose commands took a turn."""
    press(begin(), f"g {THROW}" + " ." * (TURNS - 2))
    [path] = home.recordings.iterdir()
    return path


@pytest.fixture
def rewrite(recorded, content):
    def rewrite(change):
        checkpoints = read_recording(recorded, content).checkpoints
        change(checkpoints)
        recorded.unlink()
        Recorder(recorded.parent, recorded.stem, SimpleNamespace(checkpoints=checkpoints)).flush()
        return recorded

    return rewrite


@pytest.fixture
def view(content):
    """Opens the viewer. The function returned gives it input, and returns the screen."""

    def view(path):
        app = App()
        app.stack.apply(Push(Replay(Playback(read_recording(path, content).checkpoints, content))))

        def give(*events):
            for event in events:
                if isinstance(event, float):
                    app.stack.update(event)
                else:
                    app.stack.input(Key(event) if isinstance(event, str) else event)
            app.stack.draw(console := Console(*app.size))
            return console_text(console)

        return give

    return view


def test_a_game_verifies(recorded, command):
    said = f"{recorded}: replays exactly, to turn {TURNS}\n"
    assert command("replay", recorded, "--verify") == (0, said)


def test_verify_names_the_first_turn_that_diverges(rewrite, command):
    def change(checkpoints):
        for checkpoint in (each for each in checkpoints if each.end > 136):
            checkpoint.commands[max(136 - checkpoint.start, 0)] = commands.Reveal()

    path = rewrite(change)
    assert command("replay", path, "--verify") == (1, f"{path}: diverges at turn 137\n")


def test_a_command_that_now_crashes_is_a_divergence(recorded, command, monkeypatch):
    monkeypatch.setitem(HANDLERS, commands.Throw, lambda *_: 1 / 0)
    assert command("replay", recorded, "--verify") == (1, f"{recorded}: diverges at turn 2\n")


def test_seeking_gives_the_world_as_it_was(content, tmp_path):
    game = Game(new_world(content, 1, depth=1))
    game.world.hero.invulnerable = True
    game.world.level.terrain.set(game.world.hero.cell, content.terrain["stairs_down"])
    game, worlds = Game(game.world), []
    for command in [commands.Climb(1), *[commands.WAIT] * 120, commands.Climb(-1), commands.WAIT]:
        worlds.append(encode(game.world))
        game.play(command)
    Recorder(tmp_path, "run", game.history).flush()
    checkpoints = read_recording(tmp_path / "run.rec", content).checkpoints
    for position in (0, 1, 57, 101, 121, 122):
        playback = Playback(checkpoints, content)
        first, again = (encode(playback.seek(position).world) for _ in range(2))
        assert first == again == worlds[position]


def test_the_animation_setting_leaves_no_trace(begin, home):
    for setting in ("off", "slow"):
        app = begin()
        app.settings.animation = setting
        for key in f"g {THROW} {THROW} l l . . h".split():
            app.stack.input(Key(key))  # With no pause, so that animations are cut short.
            app.autosave()
        app.stack.settle()
        app.autosave(closing=True)
    one, other = (path.read_bytes() for path in home.recordings.iterdir())
    assert one == other


def test_hash_seeds_and_flushing_leave_no_trace(tmp_path):
    program = """if True:
        import pathlib, sys
        from roguelike.content.loading import standard_content
        from roguelike.loop.game import Game
        from roguelike.loop.new_game import new_world
        from roguelike.model.commands import STEPS
        from roguelike.storage.recordings import Recorder
        game = Game(new_world(standard_content(), 5, depth=3))
        recorder = Recorder(pathlib.Path(), sys.argv[1], game.history)
        for i in range(300):
            game.play([*STEPS.values()][i * i // 7 % 8])
            if i % int(sys.argv[1]) == 0:
                recorder.flush()
        recorder.flush()
    """
    for seed in ("1", "7"):
        env = os.environ | {"PYTHONHASHSEED": seed}
        subprocess.run([sys.executable, "-c", program, seed], cwd=tmp_path, env=env, check=True)
    assert (tmp_path / "1.rec").read_bytes() == (tmp_path / "7.rec").read_bytes()


@pytest.mark.parametrize("mid_air", [False, True])
def test_a_continued_run_has_one_recording(
    mid_air, begin, start_app, press, home, content, command
):
    app = begin()
    press(app, "g t a l l l l")
    app.stack.input(Key("enter"))
    if not mid_air:
        app.stack.settle()
    assert app.game.busy == mid_air
    app.autosave(closing=True)
    press(start_app(), "enter l . .")
    [path] = home.recordings.iterdir()
    assert command("replay", path, "--verify")[0] == 0

    press(unbroken := begin(), f"g {THROW} l . .")
    playback = Playback(read_recording(path, content).checkpoints, content)
    assert encode(playback.seek(playback.end).world) == encode(unbroken.world)


def test_continuing_from_an_older_save_takes_back_what_followed(
    begin, start_app, press, home, command
):
    app = begin()
    press(app, "l l l l")
    app.run.lock.close()  # The process dies, and its only save is from the first turn.
    home.journal_of(app.run.name).unlink()
    [path] = home.recordings.iterdir()
    path.write_bytes(path.read_bytes()[:-3])
    press(start_app(), "enter .")
    assert command("replay", path, "--verify") == (0, f"{path}: replays exactly, to turn 2\n")


def test_a_long_game_goes_on_in_another_file(begin, press, home, command, monkeypatch):
    monkeypatch.setattr(recordings, "FULL_AT", 100)
    press(begin(), ". " * 80)
    assert [command("replay", path, "--verify")[0] for path in home.recordings.iterdir()] == [0, 0]


def test_a_damaged_file_is_unusable(recorded, command):
    good = recorded.read_bytes()
    flipped = [good[:i] + bytes([good[i] ^ 255]) + good[i + 1 :] for i in range(0, len(good), 499)]
    for bad in (b"", b"hello", good[:23], good[:60], good[:-1], good + b"x", *flipped):
        recorded.write_bytes(bad)
        status, said = command("replay", recorded, "--verify")
        assert status == 2
        assert said.splitlines()[-1].startswith(f"{recorded}: ")


def test_a_file_that_is_cut_short_is_checked_as_far_as_it_goes(recorded, command, content):
    last = read_recording(recorded, content).checkpoints[-1]
    recorded.write_bytes(recorded.read_bytes()[:-1])
    said = command("replay", recorded, "--verify")[1]
    assert f"replays exactly, to turn {last.turn}" in said
    assert f"cut short after turn {last.turn}" in said


def test_missing_commands_are_not_passed_over(rewrite, command):
    status, said = command("replay", rewrite(lambda checkpoints: checkpoints.pop(1)), "--verify")
    assert status == 2
    assert "commands are missing after turn" in said


def test_an_impossible_snapshot_is_unusable(rewrite, command, content):
    def change(checkpoints):
        world = checkpoints[0].present(content)
        world.hero.cell = 10**6
        checkpoints[0].world = Snapshot.of(encode(world))

    status, said = command("replay", rewrite(change), "--verify")
    assert status == 2
    assert "impossible game" in said


def test_the_limit_on_unpacking(recorded, command, monkeypatch):
    monkeypatch.setattr(recordings, "MAX_UNPACKED_BYTES", 2000)
    status, said = command("replay", recorded, "--verify")
    assert status == 2
    assert "limit of 128 MiB" in said


def test_a_seek_that_goes_differently_shows_the_snapshot(rewrite, view):
    def change(checkpoints):
        checkpoints[0].commands[5] = commands.Reveal()

    give = view(rewrite(change))
    assert "Turn 3 of" in give("3", "enter")
    screen = give("9", "enter")
    assert "Turn 0 of" in screen
    assert "showing snapshots" in screen


def test_the_viewers_keys(recorded, view):
    give = view(recorded)
    assert f"Turn 0 of {TURNS} · 8 a second" in give()
    assert "15 a second" in give("up")
    assert "Turn 0 of" not in give(1.0)
    assert f"Turn 0 of {TURNS} · paused" in give("home", 1.0)
    assert "Turn 101 of" in give("9", "9", "enter", "right", "right", 1.0)
    assert "Turn 99 of" in give("left", "left")
    assert "Turn 199 of" in give("pagedown")
    assert "Turn 0 of" in give(Click(0, 0), "left")
    assert f"Turn {TURNS} of {TURNS} · paused" in give("end", " ", 1.0)


def test_other_rules_are_announced_even_if_nothing_differs(rewrite, view, command):
    path = rewrite(lambda checkpoints: setattr(checkpoints[0], "rules", "0-old"))
    status, said = command("replay", path, "--verify")
    assert status == 0
    assert "made under other rules" in said
    screen = view(path)("5", "enter")
    assert "Made under other rules" in screen
    assert "Turn 5 of" in screen


def test_snapshots_show_although_their_monsters_no_longer_exist(rewrite, view, command, content):
    def change(checkpoints):
        for checkpoint in checkpoints:
            plain = checkpoint.world.encoded.replace(b"\xa6goblin", b"\xa6gnawer")
            checkpoint.rules, checkpoint.world = "0-old", Snapshot.of(plain)

    path = rewrite(change)
    second = read_recording(path, content).checkpoints[1].turn
    assert command("replay", path, "--verify")[0] == 1
    give = view(path)
    assert "Turn 0 of" in give("5", "enter")
    screen = give("right")
    assert f"Turn {second} of" in screen
    assert "showing snapshots" in screen
