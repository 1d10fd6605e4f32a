"""The tutorial, played by doing what its prompts say, and by doing anything else."""

import random

import pytest
from tcod.console import Console

from roguelike.base.errors import InputError
from roguelike.engine.font import console_text
from roguelike.engine.input import Click, Key
from roguelike.ui.states.tutorial import Tutorial
from roguelike.ui.teaching.scripts import Lesson, lessons, read_script

NAMES = list(lessons())


def screen(app):
    console = Console(*app.size)
    app.stack.draw(console)
    return console_text(console)


def press(app, *keys):
    for key in keys:
        app.stack.input(Key(key))
        app.stack.settle()
        screen(app)


def act(app, *actions):
    press(app, *(app.keys.of(action)[0] for action in actions))


def choose(app, label):
    menu = app.stack.states[-1]
    menu.cursor = [label in entry.label for entry in menu.entries(app)].index(True)
    press(app, "enter")


@pytest.fixture
def app(start_app):
    app = start_app()
    app.size, app.settings.animation = (80, 28), "off"
    press(app, "down", "enter")
    return app


def skip_to(app, name):
    for _ in range(NAMES.index(name)):
        act(app, "menu")
        choose(app, "Skip")


def outwit_slug(app):
    [slug], hero = app.world.level.monsters, app.world.hero
    beside = app.world.level.grid.distance(slug.cell, hero.cell) == 1
    act(app, "west" if beside and "s ► @" in screen(app) else "fight")


def fight_cooper(app):
    act(app, "north" if "You stand on a marked cell" in screen(app) else "fight")


def throw_torch(app):
    act(app, "throw")
    choose(app, "lit torch")
    press(app, "enter")


def drink(app):
    act(app, "pack")
    [potion] = [item for item in app.world.hero.pack if item.kind in app.world.unknown]
    press(app, potion.letter, "enter")


def flare(app):
    act(app, "abilities")
    choose(app, "lare")


def doing(*actions):
    return lambda app: act(app, *actions)


def east_then(action):
    """Walk east to the item or through the door, and then do this."""

    def obey(app):
        level, here = app.world.level, app.world.hero.cell
        act(app, action if here in level.items or level.terrain.at(here + 1).closes_to else "east")

    return obey


FIGHT, WAIT, EAST, FLAME, DOWN = map(doing, ("fight", "wait", "east", "flame", "descend"))
OBEDIENCE = {
    "moving": [doing("south"), EAST, DOWN, DOWN],
    "fighting": [lambda app: press(app, "x", "escape"), FIGHT, DOWN],
    "clock": [WAIT, FIGHT, EAST, outwit_slug, DOWN],
    "windup": [WAIT, doing("north"), fight_cooper, DOWN],
    "stealth": [FLAME, FIGHT, FLAME, DOWN],
    "fire": [throw_torch, WAIT, WAIT, DOWN],
    "pack": [east_then("get"), drink, east_then("wait"), flare, FIGHT, DOWN],
    "chores": [doing("rest"), doing("explore"), DOWN],
}


def test_doing_as_told_meets_every_prompt_and_leaves_no_files(app, home):
    met, health = [], {}
    while isinstance(lesson := app.stack.states[-1], Tutorial):
        name = NAMES[lesson.lesson]
        met.append((name, lesson.prompt))
        health[met[-1]] = app.world.hero.hp
        assert len(met) < 200, met[-1]
        assert "You died" not in screen(app)
        assert "@" in screen(app).partition("┘")[2]  # The prompt never hides the hero.
        OBEDIENCE[name][lesson.prompt](app)
        app.autosave(closing=True)
    every = [(name, step) for name in NAMES for step in range(len(lessons()[name].steps))]
    assert list(dict.fromkeys(met)) == every
    assert health["clock", 4] >= health["clock", 2], "the slug can be beaten without a scratch"
    assert health["stealth", 2] == health["stealth", 0], "the ambush kills"
    assert "You are ready" in screen(app)
    press(app, "escape", "up")
    assert "► New game" in screen(app)
    assert app.current is None
    assert [path.name for path in home.saves.parent.rglob("*.*")] == ["settings.json"]
    assert not app.settings.tips_seen


def test_a_death_retries_the_lesson(app):
    skip_to(app, "windup")
    first = app.world
    for _ in range(200):
        if app.world is first:
            act(app, "wait")
    assert first.ending
    assert "You died" in screen(app)
    assert "Wind-ups" in screen(app)
    assert app.world.hero.hp == app.world.hero.max_hp


def test_a_prompt_fits_what_the_player_has_done(app):
    skip_to(app, "fire")
    assert "Only a lit torch" not in screen(app)
    act(app, "flame")
    assert "Only a lit torch" in screen(app)


def test_a_missed_wind_up_is_offered_again(app):
    skip_to(app, "windup")
    prompts = []
    for _ in range(6):
        act(app, "wait")
        prompts.append(app.stack.states[-1].prompt)
    assert 0 in prompts[prompts.index(1) :]


@pytest.mark.parametrize("name", NAMES)
def test_whatever_is_pressed_the_menu_leads_out(app, name):
    skip_to(app, name)
    rng, keys = random.Random(name), [*"hjklyubnllll.fgtdiavxzsorc@MDEm><", "tab", "enter"]
    for _ in range(80):
        press(app, rng.choice(keys))
        while len(app.stack.states) > 2 and rng.random() < 0.4:
            press(app, "escape")
    while len(app.stack.states) > 2:
        press(app, "escape")
    act(app, "menu")
    choose(app, "Leave")
    assert [state.name for state in app.stack.states] == ["title"]


def test_prompts_show_the_present_keys_as_buttons(app):
    app.settings.keys = {"east": ("w",)}
    rows = screen(app).splitlines()
    [(x, y)] = [(row.index("[w]"), y) for y, row in enumerate(rows) if "[w]" in row]
    before = app.world.hero.cell
    app.stack.input(Click(x, y))
    assert app.world.hero.cell == before + 1


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('say = "{explor}"', "did you mean 'explore'"),
        ('say = ""\nuntil = ["not markd"]', "did you mean 'marked'"),
        ('say = ""\nuntil = ["marked"]', "the last step"),
        ("say = ", "line 2"),
    ],
)
def test_a_faulty_lesson_is_named(tmp_path, step, cause):
    (path := tmp_path / "lessons.toml").write_text(f"[[one.steps]]\n{step}\n")
    with pytest.raises(InputError, match=f"lessons.toml: .*{cause}"):
        read_script(path, dict[str, Lesson])
