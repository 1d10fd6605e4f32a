"""The tutorial, played by doing what its hints say, and by doing anything else."""

import random
import re

import pytest
from ui.screen_text import screen_of

from roguelike.base.files import data_folder
from roguelike.control.controller import Controller
from roguelike.engine.input import Click, Hover, Key
from roguelike.loop.game import Game
from roguelike.storage.mods import new_run_content
from roguelike.storage.runs import Run, players_world
from roguelike.text.session import Session
from roguelike.text.shell import Shell
from roguelike.text.terminal import Terminal

LESSONS = sorted(path.stem for path in data_folder().glob("adventures/tutorial/levels/*.map"))
# What a pupil does on reading each hint. The first that is in its text counts.
OBEDIENCE = {
    "Take a few steps": "press east",
    "Go to the door": "go door",
    "Open it": "go door",
    "Now open the door": "go door",
    "A goblin!": "press fight",
    "Walk into the goblin": "press fight",
    "The jackal is there twice": "press wait",
    "You cannot outrun": "press fight",
    "The slug hits hard": "outwit",
    "Big blows": "press wait",
    "Your cell is marked": "dodge",
    "After each swing": "press fight",
    "marked cell again": "dodge",
    "Douse it": "press flame",
    "Now creep up": "press fight",
    "Light your torch again": "press flame",
    "Darkness has a price": "press flame",
    "In the dark the Gloom rises": "press wait",
    "Bring back your light": "press flame",
    "It shrivels": "press fight",
    "More will come": "light",
    "Rats, in dry grass": "throw",
    "Fire spreads": "press wait",
    "Grass burns out": "press wait",
    "A potion lies": "go potion",
    "Potions look different": "drink",
    "Let the rats come": "press wait",
    "choose Flare": "flare",
    "The blind often miss": "press fight",
    "You are hurt": "press rest",
    "to explore": "press explore",
    "Start with the sign": "go sign",
    "Now pull the lever": "go lever",
    "talk to the candlemaker": "finish",
    "{descend}": "press descend",
}


class Pupil:
    """Does as the hints say, through one of the front ends."""

    def study(self):
        met = []
        while not self.world.ending:
            hint = self.world.level.hint[0]
            met.append(next(words for words in OBEDIENCE if words in hint))
            assert len(met) < 250, hint
            assert "You begin again." not in [message.text for message in self.world.log]
            verb, *arguments = OBEDIENCE[met[-1]].split()
            getattr(self, verb)(*arguments)
        assert self.world.ending.won
        return set(met)

    def cell_of(self, name):
        level = self.world.level
        if name == "potion":
            return next(iter(level.items))
        if name == "candlemaker":
            return level.monsters[0].cell
        return next(c for c in range(level.known.size) if level.terrain.at(c).id == name)

    def can_back_off(self):
        level, here = self.world.level, self.world.hero.cell
        return level.grid.distance(level.monsters[0].cell, here) == 1 and level.is_free(here - 1)

    def potion(self):
        return next(item for item in self.world.hero.pack if item.kind in self.world.unknown)

    def light(self):
        self.go("cold_lamp")

    def dodge(self):
        self.step("north" if self.world.level.grid.xy(self.world.hero.cell)[1] > 3 else "south")


class Windowed(Pupil):
    def __init__(self, app):
        self.app = app
        app.size, app.settings.animation, app.seed = (80, 28), "off", 1
        self.choose("Tutorial")

    @property
    def world(self):
        return self.app.world

    @property
    def screen(self):
        return screen_of(self.app)

    def outwit(self):
        if self.can_back_off() and "no move" not in self.screen:
            self.step("west")
        else:
            self.press("fight")

    def flare(self):
        self.press("abilities")
        self.choose("a Flare")

    def finish(self):
        self.go("candlemaker")
        if self.world.questions:
            self.choose("I am ready")


class Typist(Windowed):
    def keys(self, *keys):
        for key in keys:
            self.app.stack.input(Key(key))
            assert self.screen

    def press(self, action):
        self.keys(self.app.keys.of(action)[0])

    step = press

    def choose(self, label):
        menu = self.app.stack.states[-1]
        labels = [entry.label for entry in menu.entries(self.app)]
        menu.cursor = [label.removeprefix("a ") in each for each in labels].index(True)
        self.keys("enter")

    def go(self, name):
        dx, dy = self.world.level.grid.delta(self.world.hero.cell, self.cell_of(name))
        if name == "candlemaker" and dy and dx > 3:
            dx = 0  # Line up with the gate first.
        ways = ["north" * (dy < 0), "south" * (dy > 0), "west" * (dx < 0), "east" * (dx > 0)]
        self.press("-".join(filter(None, ways)) or "get")

    def throw(self):
        self.press("throw")
        self.choose("lit torch")
        self.keys("enter")

    def drink(self):
        self.press("pack")
        self.keys(self.potion().letter, "enter")


class Clicker(Windowed):
    def click(self, x, y):
        self.app.stack.input(Hover(x, y))
        assert self.screen
        self.app.stack.input(Click(x, y))
        assert self.screen

    def choose(self, text):
        rows = list(enumerate(self.screen.splitlines()))[-2::-1]
        self.click(*next((row.index(text), y) for y, row in rows if text in row))

    def press(self, action):
        self.choose(f"[{self.app.keys.shown(action)}]")

    def click_cell(self, cell):
        assert self.screen
        self.click(*self.app.camera.to_screen(self.world.level.grid, cell, self.app.size))

    def step(self, way):
        width = self.world.level.grid.width
        self.click_cell(self.world.hero.cell + {"north": -width, "south": width, "west": -1}[way])

    def go(self, name):
        self.click_cell(self.cell_of(name))

    def throw(self):
        self.press("throw")
        self.choose("lit torch")
        self.click_cell(self.world.level.monsters[0].cell)

    def drink(self):
        self.press("pack")
        self.choose(f"! {self.world.apparent(self.potion()).kind.name}")
        self.choose("a Drink")


class Listener(Pupil):
    """In text mode, it types only what the hint quotes."""

    def __init__(self, home, seed):
        world = players_world(home, new_run_content(home, "tutorial"), seed)
        self.shell = Shell(Session(Controller(Run(Game(world)), home=home), Terminal()))
        self.world = world
        self.shell.greeting()

    def quoted(self, start):
        lines = re.findall(r'"(.*?)"', self.shell.obey("hint"))
        return self.shell.obey(next(line for line in lines if re.search(start, line)))

    def press(self, action):
        self.quoted({"descend": "down"}.get(action, action))

    def step(self, way):
        self.shell.obey(way)

    def go(self, name):
        if way := re.search(r"lever is beside you to the (\w+)", self.quoted(name)):
            self.step(way[1])

    def outwit(self):
        if self.can_back_off() and "You lose nothing" not in self.quoted("forecast"):
            self.step("west")
        else:
            self.press("fight")

    def throw(self):
        self.quoted("throw")

    def drink(self):
        self.shell.obey(f"drink {self.potion().letter}")

    def flare(self):
        self.quoted("flare")

    def light(self):
        self.quoted("lamp")

    def finish(self):
        self.quoted("talk")
        self.shell.obey("1")


@pytest.fixture
def you(start_app):
    return Typist(start_app())


def skip_to(you, lesson):
    while you.world.level.id != lesson:
        you.press("menu")
        you.choose("Skip")


@pytest.mark.parametrize("kind", [Typist, Clicker])
def test_doing_as_told_meets_every_hint_and_leads_to_a_game(start_app, home, kind):
    you = kind(app := start_app())
    assert you.study() >= OBEDIENCE.keys() - {"marked cell again", "Fire spreads"}
    assert "You are ready" in you.screen
    app.autosave(closing=True)
    assert [path.name for path in home.saves.parent.rglob("*.*")] == ["settings.json"]
    assert not app.settings.tips_seen
    you.choose("Start a game")
    you.choose("Begin")
    assert (app.run.kept, app.world.adventure, app.world.level.depth) == (True, None, 0)


@pytest.mark.parametrize("seed", range(1, 9))
def test_typing_what_the_hints_quote_wins_it_in_text_mode(home, seed):
    you = Listener(home, seed)
    assert you.study() >= OBEDIENCE.keys() - {"marked cell again", "Fire spreads"}
    assert you.shell.obey("save") == "This game is never saved."
    assert not list(home.saves.parent.rglob("*.*"))


def test_a_hint_fits_what_the_player_has_done(you):
    skip_to(you, "fire")
    assert re.search(r"\d of \d+: Fire", you.screen)
    assert "Only a lit torch" not in you.screen
    you.press("flame")
    assert "Only a lit torch" in you.screen


@pytest.mark.parametrize("lesson", LESSONS)
def test_whatever_is_pressed_there_is_a_hint_and_the_menu_leads_out(you, lesson):
    skip_to(you, lesson)
    rng, keys = random.Random(lesson), [*"hjklyubnllll.fgtdiavxzsorc@MDEm><", "tab", "enter"]
    states = you.app.stack.states
    for _ in range(60):
        you.keys(rng.choice(keys))
        assert you.world.level.hint
        while len(states) > 2 and rng.random() < 0.4:
            you.keys("escape")
    while len(states) > 2 and states[-1].name != "menu":
        you.keys("escape")
    if states[-1].name == "tutorial":
        you.press("menu")
    you.choose("Leave")
    assert [state.name for state in states] == ["title"]


def test_hints_show_the_present_keys_as_buttons(start_app):
    you = Clicker(start_app())
    you.app.settings.keys = {"east": ("w",)}
    before = you.world.hero.cell
    you.choose("[w]")
    assert you.world.hero.cell == before + 1
