"""The game by left clicks alone, on what the smallest window shows."""

import pytest
from ui.screen_text import screen_of

from roguelike.base.grammar import capitalised
from roguelike.engine.input import Click, Hover
from roguelike.scenario import Playtest
from roguelike.ui.keys import ACTIONS

SMALLEST = (80, 28)
ROOM = """\
-- map --
#########
#S......#
#..@..g.#
#C.....>#
#########
-- legend --
@ = hero class=lamplighter gold=100
g = goblin asleep hp=500
S = shop
C = chasm
"""


class Mouse:
    def __init__(self, app):
        self.app, app.size = app, SMALLEST

    @property
    def screen(self):
        return screen_of(self.app)

    @property
    def top(self):
        return self.app.stack.states[-1].name

    def at(self, x, y, right=False):
        self.app.stack.input(Hover(x, y))
        assert self.screen  # A frame is drawn between the move and the click.
        self.app.stack.input(Click(x, y, right))
        self.app.stack.settle()

    def find(self, text):
        """Its lowest place in the top panel, or else on the screen."""
        lines = list(enumerate(self.screen.splitlines()))[::-1]
        places = [(line.index(text), y) for y, line in lines if text in line]
        assert places, f"{text!r} is not on the screen:\n{self.screen}"
        return min(places, key=lambda place: place[1] == self.app.size[1] - 1)

    def click(self, *texts):
        for text in texts:
            while text not in (before := self.screen) and "▼" in before:
                self.at(*self.find("▼"))
                if self.screen == before:
                    break
            self.at(*self.find(text))

    def cell(self, cell):
        assert self.screen
        self.at(*self.app.camera.to_screen(self.app.world.level.grid, cell, self.app.size))

    def act(self, action):
        self.click("Esc menu", "Every action", f"{capitalised(ACTIONS[action].label)}  ")


def room(text=ROOM):
    game = Playtest(text)
    return game, Mouse(game.driver.app)


def outcome(game):
    app = game.driver.app
    return game.driver.stack_names, list(app.world.log), app.world.hero.cell, app.settings


@pytest.mark.parametrize("action", [name for name in ACTIONS if name != "palette"])
def test_every_action_is_clicked_to_as_its_key_does_it_and_what_it_opens_can_be_left(action):
    (by_mouse, mouse), (by_key, _) = room(), room()
    mouse.act(action)
    by_key.run(f"keys {ACTIONS[action].keys[0]}")
    assert outcome(by_mouse) == outcome(by_key)
    if mouse.top != "play":
        mouse.click("Esc ")
    assert mouse.top == "play"


@pytest.mark.parametrize("entry", ["New game", "Scores", "Options", "Credits"])
def test_the_title_leads_to_each_screen_and_back(start_app, entry):
    mouse = Mouse(start_app())
    mouse.click(entry)
    assert mouse.top != "title"
    mouse.click("any key" if entry == "Credits" else "Esc ")
    assert mouse.top == "title"


def test_a_hero_is_made_saved_and_continued(start_app):
    mouse = Mouse(start_app())
    mouse.click("New game", "Name", " Z ", " o ", "Done", "◄ Classic")
    mouse.click("◄ Random", " 4 ", " 2 ", "Done", "Begin")
    assert (mouse.app.world.hero_name, mouse.app.world.seed) == ("Zo", 42)
    mouse.click("Esc menu", "Save and leave", "Continue")
    assert (mouse.top, mouse.app.run.mode) == ("play", "explorer")
    mouse.click("Esc menu", "Save and leave", "Quit")
    assert not mouse.app.stack.states


def test_trading_aiming_a_brink_and_victory():
    game, mouse = room(ROOM.replace("#S...", "#S..*") + "* = first_ember")
    game.world.barren = False  # As in `--map` play, where with no stairs up it wins at once.
    cell = game.driver.cell
    mouse.cell(cell((1, 1)))
    mouse.click("/ torch")
    assert game.world.hero.gold < 100
    mouse.click("Tab selling", "Tab services", "Esc leave")
    mouse.cell(cell((2, 2)))
    mouse.cell(cell((1, 3)))
    mouse.click("Stay")
    game.run("give dart")
    mouse.click("i pack", "dart", "t Throw")
    mouse.cell(cell((5, 3)))
    assert cell((5, 3)) in game.world.level.items
    for _ in range(3):  # The sleeper may stop a walk.
        if mouse.top == "play":
            mouse.cell(cell((4, 1)))
    assert mouse.top == "victory"
    mouse.click("Leave")
    assert mouse.top == "title"


def test_a_death_is_reviewed_and_left():
    game, mouse = room(ROOM.replace("chasm", "lava"))
    mouse.cell(game.driver.cell((2, 2)))
    mouse.cell(game.driver.cell((1, 3)))
    mouse.click("Step in", "Review the last", "←")
    assert "2 back" in mouse.screen
    mouse.click("Esc close", "Leave")
    assert mouse.top == "title"


def test_an_item_is_enchanted_after_the_choice_was_put_off():
    game, mouse = room("@")
    game.run("give sword", "give enchanting_scroll")
    mouse.act("use")
    mouse.click("scroll", "Esc decide later", "to enchant an item", "sword  ")
    assert game.world.hero.pack[0].bonus == 1


def test_options_turn_both_ways_and_long_texts_scroll():
    game, mouse = room()
    mouse.act("options")
    mouse.click("◄ standard")
    assert game.driver.app.settings.colours == "high contrast"
    mouse.click("Colours", "Keys", "Reset every key", "Reset them", "Esc back", "Back", "? help")
    assert game.driver.app.settings.colours == "standard"
    assert "Mouse:" not in mouse.screen
    mouse.click("▼", "▼")
    assert "Mouse:" in mouse.screen


def test_a_right_click_describes_an_entry_and_goes_back_elsewhere():
    game, mouse = room("@")
    game.run("give sword", "keys i")
    mouse.at(*mouse.find(") sword"), right=True)
    assert mouse.top == "details"
    mouse.click("Esc back")
    mouse.at(0, 0, right=True)
    assert mouse.top == "play"


def test_a_covered_screen_has_no_buttons():
    game, mouse = room()
    place = mouse.find("i pack")
    game.run("keys escape")
    mouse.at(*place)
    assert mouse.top == "menu"


def test_the_tutorial_is_entered_and_left(start_app):
    mouse = Mouse(start_app())
    mouse.click("Tutorial")
    assert mouse.app.current
    mouse.click("Esc menu", "Leave")
    assert mouse.top == "title"
