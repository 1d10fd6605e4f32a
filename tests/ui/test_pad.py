"""The game by SDL's virtual joystick alone."""

import re

import pytest
from fuzz.screens import ABSTRACT
from tcod.cffi import lib
from virtual_pad import PS5, XBOX_ONE, PadPlayer

from roguelike.base.files import data_folder
from roguelike.describe.hints import worded_for
from roguelike.engine.input import Key
from roguelike.engine.lists import ListMenu
from roguelike.engine.state import Push, State
from roguelike.loop.new_game import new_world, world_of_map
from roguelike.maps.reading import parse_map
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.keys import ACTIONS
from roguelike.ui.states.create import BrokenMod
from roguelike.ui.states.dialogs import ConfirmStairs
from roguelike.ui.states.mods import ReplaceMod
from roguelike.ui.states.options import Conflict
from roguelike.ui.states.replay import Replay
from roguelike.ui.teaching.scripts import tips

ROOM = """\
-- map --
##########
#.SP..g..#
#%.@.....#
#.*.k..h>#
##########
-- legend --
@ = hero class=lamplighter gold=500
g = goblin asleep hp=500
h = goblin asleep hp=500
P = goblin peaceful
k = oil_barrel
S = shop
% = lava
* = first_ember
-- events --
every talk P: ask P "Well?"
    answer "Nothing": set shy
    answer "A torch": set bold
on take first_ember: win "Done."
"""
KEYBOARD_WORDS = re.compile(r"\b(Esc|Enter|Tab|PgUp|Bksp|Arrows|Type [at]|F\d+|[Cc]lick)\b|no key")
DIE = "left left down a"


@pytest.fixture
def start(home, content):
    def start(where="room", kind=XBOX_ONE, mode="classic"):
        lib.SDL_Quit()
        app = App(home)
        app.size, app.seed, app.settings.animation = (80, 28), 1, "off"
        world = None
        if where != "title":
            room = world_of_map(parse_map(ROOM, "room", content), 1)
            world = new_world(content, 1) if where == "town" else room
        launch.start(app, world, mode)
        app.stack.settle()
        return PadPlayer(app, kind)

    yield start
    lib.SDL_Quit()


def follow(you, route):
    """Capitalised words are entries to choose, and the rest are controls."""
    for step in route.split():
        you.choose(step.replace("_", " ")) if step[0].isupper() else you.press(step)
    return you


def place(you):
    return you.app.world.level.grid.xy(you.app.world.hero.cell)


# For each screen: where to start, the way there, what to do on it, and what that then shows.
PAST_RUN = f"{DIE} Leave Record History a"
SCREENS = {
    "title": ("title", "", "Options", "Text size"),
    "credits": ("title", "Credits", "x", "New game"),
    "create": ("title", "New_game", "right a", "Warden"),
    "keypad": ("title", "New_game y", "a down down right a a x y a b", "Ab b_"),
    "ladder": ("title", "New_game Challenge", "Gentle", "◄ Gentle"),
    "tutorial": ("title", "Tutorial", "right right right right", "two arms"),
    "adventures": ("title", "Adventures", "a", "Begin"),
    "opening": ("title", "Adventures a", "up right", "◄ Explorer"),
    "mods": ("title", "Mods", "up x", "─ Close"),
    "options": ("title", "Options", "down right", "Full screen +◄ on"),
    "controls": ("title", "Options Keys", "rt rt rt", "Reset every key"),
    "binding": ("title", "Options Keys a", "Remove", "An action with no key"),
    "newkey": ("title", "Options Keys a Add", "up x y a rt lb b", r"Change Tab.*\n.*Add a key"),
    "resetkeys": ("title", "Options Keys a Remove b Reset", "Reset", "Choose an action"),
    "scores": ("room", f"{DIE} Scores", "Close", "You have died"),
    "record": ("title", "Record", "Feats", "Feats: 0"),
    "recordpage": ("title", "Record Feats", "rt", r"\d\d-\d\d of"),
    "history": ("room", f"{DIE} Leave Record History", "a", "Delete the run"),
    "pastrun": ("room", PAST_RUN, "Watch", "Turn"),
    "watching": ("room", f"{PAST_RUN} Watch", "y a b a", "Turn 1 of"),
    "confirmdelete": ("room", f"{PAST_RUN} Delete_the", "Delete", "nothing here yet"),
    "saves": ("room", "start Save New_game a start Save Saved_runs", "a", "LT more"),
    "play": ("room", "", "lt+b", "No flame: LT.B"),
    "menu": ("room", "start", "Help", "left stick"),
    "abandon": ("room", "start Abandon", "Abandon", "New game"),
    "commands": ("room", "back", "y down down down left a down right a b", "Find: z"),
    "help": ("room", "lt+start", "rt", "Wounds that mend"),
    "notice": ("room", "back Write_a_bug", "a", "LT more"),
    "inventory": ("room", "y", "a Drop", "You drop"),
    "abilities": ("room", "lb", "a", "flare"),
    "details": ("room", "y x", "a", "Your pack"),
    "look": ("room", "rs", "rb a", "─ Goblin"),
    "targeting": ("room", "lt+lb a", "rb lb rt", "You throw"),
    "shoving": ("room", "lt+rb", "stick-e stick-se+a", "barrel rolls away"),
    "sidebar": ("room", "r3", "a", "LT more"),
    "places": ("room", "lt+back", "Pedlar", "You have 500 gold"),
    "sheet": ("room", "lt+l3", "down down lb", "Search:"),
    "overview": ("room", "l3", "down", "go there"),
    "discoveries": ("room", "l3 rb", "down rb", "Goblin"),
    "bestiary": ("room", "l3 rb rb", "rb", "Search:"),
    "messages": ("room", "l3 rb rb rb", "y a a a b", "Search: AAA "),
    "shop": ("room", "stick-nw+a", "a rb", r"selling(?s:.*)You have 4\d\d gold"),
    "conversation": ("room", "up", "A_torch", "LT more"),
    "choosing": ("town", "lt+a lt+a", "right a", "LT more"),
    "brink": ("room", "left left", "Step_in", "lava"),
    "death": ("room", DIE, "Play_again", "Who goes down"),
    "review": ("room", f"{DIE} Review", "left a", "LT more"),
    "victory": ("room", "down+left a", "Leave", "New game"),
}
# These take a keyboard, a dropped file, a broken mod or a deep level to come upon.
OPENED = {
    "conflict": (lambda: Conflict("fight", "o", ""), "Take Options Keys", "no key: 1"),
    "replacemod": (lambda: ReplaceMod("Replace?", "", b"gone.zip"), "Replace", "not installed"),
    "brokenmod": (lambda: BrokenMod("Broken", ""), "Play", "Who goes down"),
    "threshold": (lambda: ConfirmStairs("Go?", ""), "Go", "no stairs|no way down"),
}


def game_screens(base=State):
    found = {each for child in base.__subclasses__() for each in (child, *game_screens(child))}
    return {each for each in found if each.__module__.startswith("roguelike.")}


def test_every_screen_is_tried():
    screens = game_screens() - {Replay}  # `Watching` is one.
    ours = [each for each in screens if not each.__module__.startswith("roguelike.scenario")]
    names = {
        each.__struct_config__.tag if hasattr(each, "__struct_config__") else each.__name__.lower()
        for each in ours
    }
    assert names - ABSTRACT - {"loader"} == {*SCREENS, *OPENED}


@pytest.mark.parametrize("name", [*SCREENS, *OPENED])
def test_a_screen_can_be_reached_left_and_used(start, name):
    if name in SCREENS:
        where, route, use, shown = SCREENS[name]
        you = follow(start(where).press("l3 b" if where != "title" else "up"), route)
    else:
        route, (make, use, shown) = "", OPENED[name]
        you = start("room" if name == "threshold" else "title").press("b")
        you.app.stack.apply(Push(make()))
    stack = you.app.stack
    assert you.top.name == name, you.screen
    if "Keys" not in route and name != "conflict":  # Those list the keyboard's.
        assert not KEYBOARD_WORDS.search(you.screen), you.screen
    if isinstance(you.top, ListMenu) and (count := len(you.top.entries(you.app))):
        before = you.top.cursor
        assert len({you.press("down").top.cursor for _ in range(count)}) == count
        assert you.top.cursor == before
    assert re.search(shown, follow(you, use).screen), you.screen
    for _ in range(2 * len(stack.states)):
        you.press("b")
    assert you.top.name in ("title", "play", "tutorial", "conversation", "menu"), you.screen


def test_every_action_has_a_button_or_is_in_the_palette(start):
    you = start().press("back")
    listed = {entry.label.lower() for entry in you.top.entries(you.app)}
    assert {name for name, a in ACTIONS.items() if a.label.lower() not in listed} == {"palette"}
    buttons = [action.pad for action in ACTIONS.values() if action.pad]
    assert len(buttons) == len(set(buttons))


def test_pointing_forecasts_a_step_and_takes_no_time_and_nor_does_going_back(start):
    you = start().hold("stick-se", 1)
    assert "OIL BARREL" in you.screen
    assert you.press("b b b").app.world.commands == 0


def test_a_held_step_stops_before_lava(start):
    you = start().hold("stick-w+a", 3)
    assert (you.top.name, place(you)) == ("play", (3, 3))


def test_rebinding_the_arrows_leaves_the_pad_as_it_was(start):
    you = start()
    you.app.keys.bind("wait", "right")
    assert place(you.press("right stick-e+a")) == (6, 3)


def test_hints_follow_what_was_used_last(start):
    you = start("town", PS5)
    assert "Press [>]" in you.screen
    assert "[L2+X]" in you.hold("lt", 0.1).screen
    assert "X descend" in you.screen
    assert "O back" in you.hold("", 0.1).press("rs").screen
    you.app.pads.put_down(you.app.stack)
    you.app.stack.input(Key("tab"))
    assert "Esc back" in you.wait(1).screen
    assert "O to close" in you.press("b").screen
    tip = you.app.advice
    assert you.press("b").app.advice is not tip


def test_no_advice_tells_a_pad_to_click():
    levels = (data_folder() / "adventures").glob("*/levels/*.map")
    hints = [h for path in levels for h in re.findall(r'hint "(.*?)"', path.read_text("utf-8"))]
    advice = [worded_for(text, pad=True) for text in (*hints, *(t.say for t in tips().values()))]
    assert len(advice) > 100
    assert [text for text in advice if KEYBOARD_WORDS.search(text) or "|" in text] == []


def test_a_seed_is_typed_on_the_keypad(start):
    you = follow(start("title"), "New_game up a right a right a down right a Begin")
    assert you.app.world.seed == 23


def test_a_dead_explorer_may_play_again_and_stays_saved(start):
    you = follow(start(mode="explorer"), f"{DIE} Play_again")
    assert (you.top.name, you.top.explorer) == ("create", True)
    assert follow(you, "b Continue").top.name == "death"
