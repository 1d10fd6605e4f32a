"""Tips are given once to a player, in real runs only, and never get in the way."""

import textwrap

import pytest
from tcod.console import Console

from roguelike.base.errors import InputError
from roguelike.engine.font import console_text
from roguelike.engine.input import Click, Key
from roguelike.loop.new_game import new_world, world_of_map
from roguelike.maps.reading import parse_map
from roguelike.rules.perception import marked_cells
from roguelike.scenario import Playtest
from roguelike.storage.mods import new_run_content
from roguelike.ui.teaching.scripts import read_tips, tips
from roguelike.ui.teaching.tips import READING_COMMANDS, READING_SECONDS

ROOM = """
    items: unknown
    -- map --
    ##########
    #@x......#
    #........#
    ##########
    -- legend --
    @ = hero {hero}
    x = {thing}
"""


def screen(app):
    console = Console(*app.size)
    app.stack.draw(console)
    app.after_frame()
    return console_text(console)


def press(app, *keys):
    for key in keys:
        app.stack.input(Key(key))
        app.stack.settle()
        screen(app)


@pytest.fixture
def meet(start_app, content):
    def start(thing, hero="", only=None):
        text = textwrap.dedent(ROOM.format(thing=thing, hero=hero))
        app = start_app(world_of_map(parse_map(text, "<map>", content), 1))
        if only:
            app.settings.tips_seen = tuple(set(tips()) - {only})
        return app

    return start


@pytest.mark.parametrize(
    ("name", "thing", "hero", "keys"),
    [
        ("windup", "goblin_cooper hunting", "", "."),
        ("following", "goblin_pikeman hunting", "", "."),
        ("low_health", "goblin hunting", "hp=60", "." * 60),
        ("sealed", "stairs_down, cellarer hp=9 speed=1", "", None),
        ("guttering", "torch lit fuel=33", "", "lg...."),
        ("hunger", "floor", "food=302", "..."),
        ("unknown_item", "haste_potion", "", "lg"),
        ("gear", "sword", "", "l"),
        ("rest", "floor", "status=poisoned:12", "." * 12),
    ],
)
def test_a_tip_comes_with_its_occasion(meet, name, thing, hero, keys):
    app, heading = meet(thing, hero, name), f"Tip: {tips()[name].title}"
    assert heading not in screen(app)
    if keys is None:
        [guardian] = app.world.level.monsters
        app.world.level.move(guardian, guardian.cell + 6)
    for key in keys or "l>":
        if heading not in screen(app):
            press(app, key)
    assert heading in screen(app)


@pytest.mark.parametrize(
    ("name", "thing"),
    [
        ("captive", "goblin captive"),
        ("shop", "shop"),
        ("sleeper", "rat asleep"),
        ("lock", "locked_door"),
    ],
)
def test_a_tip_comes_with_a_sight(meet, name, thing):
    heading = f"Tip: {tips()[name].title}"
    assert heading not in screen(meet("floor", "class=warden", name))
    assert heading in screen(meet(thing, "class=warden", name))


def test_a_tip_is_given_once_to_a_player_until_reset(meet):
    assert "Tip: a foe" in screen(meet("goblin"))
    app = meet("goblin")
    assert "Tip: a foe" not in screen(app)
    press(app, ":", *"options", "enter")
    options = app.stack.states[-1]
    options.cursor = [entry.label for entry in options.entries(app)].index("Reset tips")
    press(app, "enter", "escape")
    assert "Tip: a foe" in screen(app)


def test_tips_can_be_turned_off(meet):
    app = meet("goblin")
    app.settings.tips = False
    assert "Tip:" not in screen(app)
    assert not app.settings.tips_seen


def test_a_tip_takes_no_key_and_stays_out_of_the_log(start_app, content):
    app = start_app(new_world(content, 1))
    log = [message.text for message in app.world.log]
    assert "Tip: the town" in screen(app)
    press(app, *"." * READING_COMMANDS)
    assert app.world.hero.actions == READING_COMMANDS
    assert "Tip: the town" in screen(app)
    app.clock += READING_SECONDS
    assert "Tip: the town" not in screen(app)
    assert [message.text for message in app.world.log] == log


def test_the_towns_tip_stays_in_the_town(start_app, content):
    app = start_app(new_world(content, 1))
    assert "Tip: the town" in screen(app)
    press(app, ">", ">")
    assert "Tip: the town" not in screen(app)


def test_a_click_closes_a_tip_and_does_nothing_else(meet):
    app = meet("goblin", only="foe")
    screen(app)
    app.stack.input(Click(*app.advice.area[:2]))
    app.stack.settle()
    assert "Tip:" not in screen(app)
    assert app.world.commands == 0


def test_a_wind_up_displaces_a_tip(meet):
    app = meet("goblin_cooper hunting")
    assert "Tip: a foe" in screen(app)
    press(app, ".")
    assert "Tip: a wind-up" in screen(app)


def test_scenarios_have_no_tips():
    assert "Tip:" not in Playtest(ROOM.format(thing="goblin", hero="")).screen


def test_a_keg_is_explained_only_with_a_foe_to_roll_it_at(meet):
    heading = f"Tip: {tips()['barrel'].title}"
    assert heading not in screen(meet("powder_keg", only="barrel"))
    assert heading in screen(meet("powder_keg, goblin asleep", only="barrel"))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('say = "{explor}"\nwhen = []', "did you mean 'explore'"),
        ('say = ""\nwhen = ["not markd"]', "did you mean 'marked'"),
        ("say = ", "line 3"),
    ],
)
def test_a_faulty_tip_is_named(tmp_path, keys, cause):
    (path := tmp_path / "tips.toml").write_text(f'[one]\ntitle = ""\n{keys}\n')
    with pytest.raises(InputError, match=f"tips.toml: .*{cause}"):
        read_tips(path)


def test_the_wind_up_tip_is_kept_for_a_mark_that_should_be_left(start_app, home):
    text = textwrap.dedent(ROOM.format(thing="cluster hunting", hero="")).replace("@x.", "@.x")
    world = world_of_map(parse_map(text, "<map>", new_run_content(home, "bees")), 1)
    app = start_app(world)
    app.settings.tips_seen = tuple(set(tips()) - {"windup"})
    press(app, ".")
    assert world.hero.cell in marked_cells(world)
    assert "Step off" not in screen(app)


def test_a_burning_hero_is_not_told_to_rest(meet):
    app = meet("floor", "status=burning:30", "rest")
    while not app.world.hero.is_down_to(70):
        press(app, "j", "k")
    assert "Tip: resting" not in screen(app)
