"""The Gloom, lamps and the way home, as the window and text mode show them."""

import pytest
from tcod.console import Console

from roguelike.control.controller import Controller
from roguelike.control.destinations import destinations
from roguelike.describe.ending import epilogue
from roguelike.describe.journal import character_sheet, level_summary, visited
from roguelike.describe.monsters import statuses_on
from roguelike.engine.font import console_text
from roguelike.engine.input import Key
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world
from roguelike.loop.travel import change_level
from roguelike.model import events
from roguelike.model.item import Item
from roguelike.model.world import Ending
from roguelike.rules import ember, gloom
from roguelike.rules.sight import update_sight
from roguelike.storage.morgue import morgue_text
from roguelike.storage.runs import Run
from roguelike.storage.scores import Score
from roguelike.text.session import Session
from roguelike.text.shell import Shell
from roguelike.text.terminal import Terminal
from roguelike.ui.map.eyes import eyes_in, restless_dark
from roguelike.ui.sound.speaker import SoundSelector, tune_for


def world_at(content, *levels, with_ember=False, points=0):
    world = new_world(content, 5)
    world.barren = True
    for level in levels:
        change_level(world, level)
    if with_ember:
        ember.take(world, Item.new(content.items["first_ember"]))
    world.choices.clear()  # The first depth offers a talent.
    world.hero.gloom = points * gloom.POINT
    update_sight(world)
    return world


def climbing(content):
    world = world_at(content, "1", with_ember=True)
    world.level.lamps_granted = 3
    change_level(world, "undercroft climb")
    return world


def screen(app):
    console = Console(*app.size)
    app.stack.settle()
    app.stack.draw(console)
    return console_text(console)


def shell(world):
    made = Shell(Session(Controller(Run(Game(world))), Terminal()))
    return made, made.greeting()


def test_the_bar_tells_whether_the_gloom_rises_and_only_where_it_acts(content, start_app):
    app = start_app(world_at(content, "1", points=gloom.SEEN))
    assert f"Gloom {gloom.SEEN} steady: watching" in screen(app)
    app.world.gloom_acts = False
    assert f"Gloom {gloom.SEEN}" not in screen(app)
    assert "Gloom 0 rising: quiet" in screen(start_app(climbing(content)))


def test_the_flame_key_feeds_the_ember_by_what_the_sidebar_says(content, start_app):
    app = start_app(world_at(content, "1", with_ember=True))
    app.settings.animation, hero = "off", app.world.hero
    hero.ember.fuel = 100
    gain = int(screen(app).split("feeds it a torch")[1].split()[0])
    app.stack.input(Key("f"))
    assert f"Ember  {100 + gain - 1} turns" in screen(app)


def test_eyes_come_with_the_stage_and_owe_nothing_to_what_is_hidden(content):
    world = world_at(content, "1", points=gloom.SEEN - 1)
    level, box = world.level, world.level.grid.whole
    assert restless_dark(world, box) is None
    world.hero.gloom = gloom.FULL * gloom.POINT

    def eyes(clock):
        return eyes_in(world, box, restless_dark(world, box), clock)

    before = eyes(3.0)
    assert before
    assert before != eyes(9.0)
    assert not any(level.view.visible_at[each.cell] for each in before)
    for cell in level.grid.cells_where(~level.known & level.terrain.inner):
        level.terrain.set(cell, level.terrain.floor)
    level.spawn(content.monsters["goblin"], before[0].cell)
    assert eyes(3.0) == before


@pytest.mark.parametrize("tiles", [False, True])
@pytest.mark.parametrize("option", ["motion", "flicker"])
def test_the_dark_keeps_still_when_asked(content, start_app, monkeypatch, tiles, option):
    clocks = []
    monkeypatch.setattr("roguelike.ui.map.view.eyes_in", lambda *a: clocks.append(a[-1]) or [])
    app = start_app(world_at(content, "1", points=gloom.SEEN))
    app.settings.tiles = tiles
    screen(app)
    assert clocks[-1] is not None
    setattr(app.settings, option, False)
    screen(app)
    assert clocks[-1] is None


def test_the_tune_follows_the_gloom_and_the_ember(content):
    assert tune_for(world_at(content, "1", points=gloom.HEARD - 1)) == "undercroft"
    assert tune_for(world_at(content, "1", points=gloom.HEARD)) == "gloom"
    assert tune_for(climbing(content)) == "climb"


def test_the_win_sounds_at_the_hearth_and_not_when_the_ember_is_taken(content):
    world, selector = world_at(content, "1", with_ember=True), SoundSelector()
    taken = next(each for each in world.events if isinstance(each, events.EmberTaken))
    selector.hear([events.PickedUp(taken.actor, taken.item), taken])
    assert selector.take(None) == ["ember"]
    selector.hear([events.HearthLit(0, True, taken.item)])
    assert selector.take(None) == ["won"]


def test_the_town_is_seen_to_wake_and_any_key_skips_it(content, start_app):
    app = start_app(world_at(content, with_ember=True))
    play = app.stack.states[-1]
    play.input(app, Key("up"))
    assert "it catches" in app.world.log[-1].text
    assert play.due_in(app) > 1
    play.update(app, play.due_in(app))
    assert isinstance(app.game.paused_at, events.CameOut)
    assert app.game.paused_at.perceived
    app.stack.input(Key("x"))
    assert "has carried the First Ember home" in screen(app)


def test_waiting_lamps_are_told_from_spent_ones_and_there_is_no_going_back(content):
    world = climbing(content)
    world.level.lamps_waiting.pop()
    assert "2 waiting lamps" in level_summary(world, world.level)
    assert "a spent lamp" in level_summary(world, world.level)
    assert {goal.level for goal in destinations(world)} == {world.level}
    assert visited(world)[-1] is world.level
    sheet = {topic.label: topic for topic in character_sheet(world)}
    assert "The Undercroft: 3 lamps" in sheet["lamps lit"].explain()


def test_a_status_that_lasts_for_good_has_no_countdown(content):
    hero = world_at(content).hero
    hero.statuses = {content.statuses["benighted"]: 9000, content.statuses["slowed"]: 4}
    assert [line.partition(":")[0] for line in statuses_on(hero)] == [
        "Benighted",
        "Slowed for 4 turns",
    ]


def test_a_death_on_the_way_home_says_so(content):
    world, miser = climbing(content), content.monsters["ember_miser"]
    world.ending, world.met[miser] = Ending(won=False, cause="a rat"), content.deepest
    score = Score.of(world, "run")
    assert score.fate == "killed by a rat in The Undercroft, on the way home"
    assert "You robbed the Ember Miser" in morgue_text(world, score, "classic")
    world.slain[miser], world.ember_least = 1, 7
    assert "Miser is dead" in epilogue(world)
    assert "within 7 turns of dying" in epilogue(world)


def test_in_text_going_to_a_lamp_is_free_and_lighting_it_clears_the_gloom(content):
    world = world_at(content, "1", points=50)
    level, here = world.level, world.hero.cell
    lamp = next(cell for cell in level.grid.neighbours(here) if level.is_free(cell))
    level.terrain.set(lamp, content.terrain["cold_lamp"])
    update_sight(world)
    you, greeting = shell(world)
    assert "burning on your way home" in greeting
    assert "beside you" in you.obey("go cold lamp")
    assert "Gloom 50 steady" in you.obey("status")
    assert "Gloom 0" in you.obey("light lamp")
    assert level.lamps_lit == [lamp]


def test_in_text_the_ember_is_fed_only_on_purpose_and_carried_into_the_hearth(content):
    world = world_at(content, with_ember=True)
    world.hero.ember.fuel = 100
    you, _ = shell(world)
    for line in ("douse", "light", "light torch"):
        assert "Type feed" in you.obey(line)
    assert world.hero.ember.fuel == 100
    assert "gains" in you.obey("feed the ember")
    ending = you.obey("light hearth")
    assert "come out to look" in ending
    assert "carried the First Ember home" in ending
