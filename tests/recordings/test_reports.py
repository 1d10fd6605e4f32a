import random

import pytest

from roguelike.control.reports import write_report
from roguelike.engine.input import Key
from roguelike.loop.new_game import new_world
from roguelike.model import commands
from roguelike.model.item import Item
from roguelike.rules.actions import HANDLERS
from roguelike.storage.saves import list_saves
from roguelike.ui import launch

PASSED = (0, "1 passed, 0 failed\n")


@pytest.mark.parametrize(
    ("keys", "steps"),
    [
        ("", ["expect map map"]),
        ("g j enter tab enter escape l", ["get", "keys escape", "buy ", "sell torch"]),
        ("g f t a l l l enter d a", ["use torch", "throw torch", "drop torch"]),
        ("g t a l l l k k enter", ["at 4,-1"]),
        ("n > . <", ["descend", "ascend"]),
        (". " * 105 + "l", ["move e"]),
    ],
)
def test_the_key_writes_a_report_that_passes(keys, steps, begin, press, home, command):
    press(app := begin(), f"{keys} f12")
    [path] = home.reports.iterdir()
    assert str(path) in app.stack.states[-1].text
    assert [step for step in steps if step not in path.read_text(encoding="utf-8")] == []
    assert command("scenario", path) == PASSED


def test_a_monster_that_becomes_like_another_keeps_its_glyph(begin, press, home, command):
    legend = (
        "@ = hero invulnerable\na = goblin asleep invulnerable\nb = goblin hunting invulnerable"
    )
    press(begin(f"-- map --\n@a#b\n-- legend --\n{legend}"), "l l l f12")
    assert command("scenario", home.reports) == PASSED


def test_a_report_of_a_death(begin, press, home, command):
    app = begin("-- map --\n@g\n-- legend --\n@ = hero hp=1\ng = goblin hunting")
    press(app, ". " * 50)
    assert app.world.ending
    assert command("scenario", write_report(home.reports, app.game)) == PASSED


@pytest.mark.parametrize("depth", [0, 1, 4])
def test_reports_of_random_play(depth, start_app, press, content, home, command):
    app, dice = start_app(new_world(content, depth, depth=depth)), random.Random(depth)
    for _ in range(3):
        press(app, " ".join(dice.choices("hjklyubnogf>", k=15)))
        write_report(home.reports, app.game)
    assert command("scenario", home.reports) == (0, "3 passed, 0 failed\n")


def test_an_edited_map_is_noticed_and_can_be_played_without_the_snapshot(
    begin, press, home, command
):
    press(begin("@...."), "l f12")
    [path] = home.reports.iterdir()
    text = path.read_text(encoding="utf-8").replace("@....", "@...#").replace(".@...", ".@..#")
    path.write_text(text, encoding="utf-8")
    assert command("scenario", path)[0] == 1
    cut_down = text.replace("start: snapshot", "").replace("expect checksum", "# expect checksum")
    path.write_text(cut_down, encoding="utf-8")
    assert command("scenario", path) == PASSED


@pytest.fixture
def crash(hall, tmp_path, command, monkeypatch):
    """Plays through the real command, with keys in place of a window."""

    def crash(keys):
        def show(app, **_):
            app.stack.settle()
            for key in keys.split():
                app.stack.input(Key(key))
                app.stack.settle()
                app.autosave()
            app.stack.draw(None)

        monkeypatch.setattr(launch, "show", show)
        (path := tmp_path / "hall.map").write_text(hall)
        return command("--map", path)

    return crash


def broken(world, *_):
    world.hero.gold = 0  # Half done, as a crash leaves things.
    raise RuntimeError("boom")


def test_a_crash_keeps_the_save_and_writes_a_report_that_crashes(
    crash, home, command, start_app, press, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setitem(HANDLERS, commands.Close, broken)
        status, said = crash("l l . c")
        [report], [recording] = home.reports.iterdir(), home.recordings.iterdir()
        assert status == 1
        assert str(report) in said
        assert "Traceback" not in said
        status, said = command("scenario", report)
        assert status == 1
        assert "expected: close" in said
        assert "RuntimeError: boom" in said
    assert command("scenario", report) == PASSED
    press(app := start_app(), "enter .")
    assert (app.world.hero.actions, app.world.hero.gold) == (4, 900)
    assert command("replay", recording, "--verify")[0] == 0


def test_a_crash_in_drawing_is_reproduced_too(crash, home, command, monkeypatch):
    monkeypatch.setattr("roguelike.engine.stack.Stack.draw", lambda *_: 1 / 0)
    assert crash("l l")[0] == 1
    assert list_saves(home)[0].save.turns == 2
    status, said = command("scenario", home.reports)
    assert status == 1
    assert "ZeroDivisionError" in said


def test_a_crash_in_saving_still_leaves_a_report(crash, home, monkeypatch):
    monkeypatch.setattr("roguelike.control.controller.save_of", lambda *_: 1 / 0)
    assert "could not be saved" in crash("l")[1]
    assert len(list(home.reports.iterdir())) == 1


@pytest.mark.parametrize(("keys", "step"), [("l o", "explore"), ("l l >", "travel 2,2")])
def test_a_crash_in_choosing_a_route_is_reproduced(keys, step, crash, home, command, monkeypatch):
    monkeypatch.setattr("roguelike.control.controller.next_step", broken)
    assert crash(keys)[0] == 1
    status, said = command("scenario", home.reports)
    assert status == 1
    assert f"expected: {step}" in said


def test_a_report_with_an_ability_and_a_choice(begin, home, command, content):
    app = begin("-- map --\n@..\n-- legend --\n@ = hero class=lamplighter")
    scroll = Item.new(content.items["enchanting_scroll"])
    app.game.play(commands.Invoke(app.world.hero.abilities[0].id))
    app.game.play(commands.Give(scroll))
    app.game.play(
        commands.Use(next(i.letter for i in app.world.hero.pack if i.kind is scroll.kind))
    )
    app.game.play(commands.Choose(app.world.hero.wearing("weapon").letter))
    assert app.world.hero.wearing("weapon").bonus == 1
    assert command("scenario", write_report(home.reports, app.game)) == PASSED
