import random
from datetime import UTC, datetime

import pytest

from roguelike.model.codec import encode
from roguelike.model.commands import STEPS, WAIT, Climb, Get, Use
from roguelike.model.item import Item
from roguelike.storage import recordings
from roguelike.storage.playback import Playback
from roguelike.storage.recordings import read_recording
from roguelike.storage.scores import read_table

FATAL = [STEPS["e"]] * 3


def recorded_end(home, app):
    path = home.recordings / f"{app.run.name}.rec"
    playback = Playback(read_recording(path, app.content).checkpoints, app.content)
    assert (playback.first_gap(), playback.first_divergence()) == (None, None)
    return encode(playback.seek(playback.end).world)


def test_enter_begins_a_classic_run(player):
    assert player().press("enter enter").app.run.mode == "classic"


def test_creation_by_keyboard(player):
    app = player().press("enter up 4 x 2 7 backspace up right down enter enter").app
    assert (app.run.mode, app.world.seed) == ("explorer", 42)


def test_creation_by_mouse(player):
    you = player()
    for text in ("New game", "Name", "Z  ", "q  ", "Done", "Class ", "Mode", "Seed", "Seed"):
        you.click(text)
    app = you.click("5   6").click("9   0").click("Done").click("Begin").app
    assert (app.run.mode, app.world.seed, app.world.hero_name) == ("explorer", 59, "Zq")
    assert app.world.hero_class.id == "warden"


def test_the_daily_seed(player):
    days = [datetime.now(UTC)]
    seed = player().press("enter up right down enter").app.world.seed
    assert str(seed) in [f"{day:%Y%m%d}" for day in (*days, datetime.now(UTC))]


@pytest.mark.parametrize("typing", ["left", "9 " * 30])
def test_an_unusable_seed_begins_nothing(player, typing):
    you = player().press(f"enter up {typing} down enter")
    assert "Type a whole number" in you.screen


def test_classic_does_not_rewind(player, brink):
    you = player(brink()).press(". backspace")
    assert you.app.world.hero.actions == 1
    assert "Only Explorer" in you.screen
    assert you.play(*FATAL).press("backspace").top.name == "death"


@pytest.mark.parametrize("seed", range(2))
def test_rewinding_restores_each_world_and_keeps_the_files_true(player, brink, home, seed):
    rng, world = random.Random(seed), brink()
    world.hero.invulnerable = world.barren = True
    you = player(world, "explorer").play(STEPS["e"])
    worlds = [encode(you.app.world)]
    for _ in range(24):
        for _ in range(rng.randint(1, 6)):
            you.play(rng.choice([WAIT, Climb(1 if you.app.world.level.depth == 1 else -1)]))
            worlds.append(encode(you.app.world))
        if rng.random() < 0.3:
            you.app.autosave(closing=True)
            you = player().press("enter")
        for _ in range(min(rng.randint(1, 5), len(worlds) - 1)):
            worlds.pop()
            assert not you.app.control.rewind()
            assert encode(you.app.world) == worlds[-1]
            if rng.random() < 0.5:  # Several keys may come in one frame.
                you.give()
    assert recorded_end(home, you.give().app) == worlds[-1]


def test_rewinds_leave_nothing_in_the_recording(player, brink, home):
    player(brink(), "explorer").press(". " * 70)
    player(brink(), "explorer").press(". " * 65 + "backspace " * 15 + ". h backspace " * 20)
    straight, rewound = (path.read_bytes() for path in home.recordings.iterdir())
    assert straight == rewound


def test_a_choice_does_not_stop_a_rewind(player, brink, content):
    world = brink()
    scroll = world.hero.receive(Item.new(content.items["enchanting_scroll"])).letter
    you = player(world, "explorer").play(Use(scroll)).press("enter")
    assert you.app.game.history.length == 2
    assert you.press("backspace backspace").app.world.hero.item(scroll)


def test_a_crash_after_a_rewind_leaves_a_true_recording(player, brink, home):
    you = player(brink(), "explorer").play(*[WAIT] * 30).press("backspace " * 10).play(STEPS["w"])
    you.app.run.release()
    app = player().press("enter .").app
    assert recorded_end(home, app) == encode(app.world)
    assert app.world.hero.actions == 22


def test_rewinding_through_the_parts_of_a_recording(player, brink, monkeypatch):
    monkeypatch.setattr(recordings, "FULL_AT", 100)
    player(brink(), "explorer").play(*[WAIT] * 105).app.autosave(closing=True)
    assert player().press("enter" + " backspace" * 7).app.world.hero.actions == 98


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_text("?")])
def test_with_no_recording_a_rewind_stops_at_the_save(player, brink, home, spoil):
    player(brink(), "explorer").press(". .").app.autosave(closing=True)
    spoil(*home.recordings.iterdir())
    you = player().press("enter . backspace backspace")
    assert you.app.world.hero.actions == 2
    assert "cannot go back" in you.screen


def test_a_rewind_passes_over_what_now_goes_differently(player, brink):
    you = player(brink(), "explorer").press(". . . .")
    you.app.game.history.checkpoints[0].checks[1] += 1
    assert you.press("backspace").app.world.hero.actions == 1
    assert "The rules have changed since" in you.screen


def test_an_explorers_death_lasts_only_once_accepted(player, brink, home):
    you = player(brink(), "explorer").play(*FATAL).press("escape enter")
    assert you.top.name == "death"
    assert you.press("backspace").app.world.hero.alive
    name = you.play(FATAL[0]).app.run.name
    assert "Continue" not in you.click("End this run").screen
    assert "not scored" in home.morgue_of(name).read_text("utf-8")
    assert not read_table(home).scores


def test_review_and_retry_from_before_a_save(player, brink, home):
    you = player(brink()).play(*[WAIT] * 60)
    then = encode(you.app.world)
    you.play(*[WAIT] * 60).app.autosave(closing=True)
    you = player().press("enter").play(*FATAL).click("Review")
    classic = you.app.run.name
    files = {p: p.read_bytes() for p in home.data.rglob(f"{classic}.*") if p.suffix != ".lock"}
    assert "Turn 122 " in you.screen
    assert "You die" not in you.screen
    assert "You die" in you.press("right right").screen
    assert "Turn 60 " in you.press("up " * 6 + "left left").click("Back").screen
    app = you.click("Retry here").app
    assert [state.name for state in app.stack.states] == ["title", "play"]
    assert recorded_end(home, app) == encode(app.world) == then
    assert "Not scored" in you.play(STEPS["w"], Get()).screen
    assert [score.run for score in read_table(home).scores] == [classic]
    assert {path: path.read_bytes() for path in files} == files
