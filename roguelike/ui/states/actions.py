"""Everything that can be done in play. Keys, help, hints and the palette all come from here."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from roguelike.base.geometry import Direction
from roguelike.control import intents
from roguelike.control.intents import Intent, Interaction, Stop
from roguelike.control.shots import best_missile
from roguelike.control.shoving import NOTHING_TO_SHOVE, shove_targets
from roguelike.engine.font import FONT_SIZES
from roguelike.engine.input import MOVE_KEYS
from roguelike.engine.state import Push, Transition
from roguelike.model.commands import Close, Get, Restart, Skip
from roguelike.rules.choices import pending
from roguelike.ui.app import App, Screen
from roguelike.ui.hud.map_panel import shown_zoom
from roguelike.ui.keys import ACTIONS, Action, define
from roguelike.ui.layout import MOST_ZOOM
from roguelike.ui.states.dialogs import report_bug
from roguelike.ui.states.help import Help
from roguelike.ui.states.inventory import Abilities, Inventory
from roguelike.ui.states.journal import Bestiary, CharacterSheet, Discoveries
from roguelike.ui.states.menu import Commands, Menu
from roguelike.ui.states.messages import Messages
from roguelike.ui.states.options import Options
from roguelike.ui.states.overview import Overview
from roguelike.ui.states.places import Places
from roguelike.ui.states.playing import Playing
from roguelike.ui.states.shoving import Shoving
from roguelike.ui.states.sidebar import toggle_sidebar
from roguelike.ui.states.targeting import LookMode, Targeting

Handler: TypeAlias = Callable[[App, Playing], Transition | None]
COMPASS: dict[Direction, str] = {
    "n": "north", "ne": "north-east", "e": "east", "se": "south-east",
    "s": "south", "sw": "south-west", "w": "west", "nw": "north-west",
}  # fmt: skip


def _zoom(app: App, step: int) -> None:
    """Step from the text size on screen, which is less than the setting in a small window."""
    shown = app.font_size or app.settings.text_size or FONT_SIZES[0]
    index = sum(size < shown for size in FONT_SIZES) + step
    app.settings.text_size = FONT_SIZES[min(max(index, 0), len(FONT_SIZES) - 1)]
    app.font_size = 0  # Until the window has drawn again.


def zoom_map(app: App, step: int) -> None:
    """Step from the map's zoom on screen, and leave the text as it is."""
    zoom = min(max(shown_zoom(app) + step, 1), MOST_ZOOM)
    setattr(app.settings, "tile_zoom" if app.settings.tiles else "glyph_zoom", zoom)


def _zoom_to_fit(app: App, play: Playing) -> None:
    app.settings.text_size = app.settings.glyph_zoom = app.settings.tile_zoom = 0


def _toggle_fullscreen(app: App, play: Playing) -> None:
    app.settings.fullscreen = not app.settings.fullscreen


def toggle_tiles(app: App) -> None:
    """Switch between glyphs and tiles."""
    app.settings.tiles = not app.settings.tiles


def do_action(app: App, play: Playing, action: str) -> Transition | None:
    """Do the action of that name, if there is one."""
    return ACTIONS[action].do(app, play) if action in ACTIONS else None


def _issues(intent: Callable[[], Intent]) -> Handler:
    """Make a handler that issues this intent."""
    return lambda app, play: play.issue(app, intent())


def _opens(screen: Callable[[], Screen]) -> Handler:
    return lambda app, play: Push(screen())


def _shoot(app: App, play: Playing) -> Transition | None:
    if missile := best_missile(app.world):
        return Push(Targeting.of(app.world, "throw", missile.letter))
    return play.show_reply(Stop("You have nothing to shoot, and no missiles to throw."))


def _shove(app: App, play: Playing) -> Transition | None:
    if targets := shove_targets(app.world):
        return Push(Shoving(targets[0]))
    return play.show_reply(Stop(NOTHING_TO_SHOVE))


def _choose(app: App, play: Playing) -> Transition | None:
    waiting = pending(app.world)
    return play.show_reply(
        Interaction("choice") if waiting else Stop("You have no choice waiting.")
    )


def _rewind(app: App, play: Playing) -> None:
    play.remark = app.control.rewind()


def _shifted(keys: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(key.upper() if len(key) == 1 else f"shift+{key}" for key in keys)


# fmt: off
define(
    "Act",
    Action("fight", ("tab",), "fight the nearest foe", _issues(intents.Fight), pad="rt"),
    Action("shove", ("w",), "shove a foe, barrel or keg", _shove, pad="lt+rb"),
    Action("wait", (".", "kp5"), "wait a turn", lambda app, play: play.wait(app), pad="x"),
    Action("abilities", ("v",), "use an ability", _opens(Abilities), pad="lb"),
    Action("shoot", ("s",), "shoot, or throw a missile", _shoot, pad="lt+rt"),
    Action("again", ("S",), "shoot, throw or zap again", _issues(intents.AimAgain), pad="lt+r3"),
    Action("flame", ("f",), "light, douse, feed the Ember", _issues(intents.TendFlame), pad="lt+b"),
    Action("close", ("c",), "close a door", _issues(Close)),
    Action("choose", ("p",), "make a choice you put off", _choose),
)
define(
    "Travel",
    Action("explore", ("o",), "explore", _issues(intents.Explore), pad="rb"),
    Action("rest", ("r",), "rest until healed", _issues(intents.Rest), pad="lt+x"),
    Action("travel", ("G",), "travel to an item or place", _opens(Places), pad="lt+back"),
    Action("descend", (">",), "go down, or to the stairs",
           _issues(partial(intents.TakeStairs, 1)), pad="lt+a"),
    Action("ascend", ("<",), "go up, or to the stairs",
           _issues(partial(intents.TakeStairs, -1)), pad="lt+y"),
)
define(
    "Items",
    Action("get", ("g", ","), "pick up", _issues(lambda: intents.HandleItem(Get())), pad="a"),
    Action("pack", ("i",), "open your pack", _opens(lambda: Inventory("pack")), pad="y"),
    Action("use", ("a",), "drink, read or equip", _opens(lambda: Inventory("use"))),
    Action("throw", ("t",), "throw", _opens(lambda: Inventory("throw")), pad="lt+lb"),
    Action("zap", ("z",), "zap a wand", _opens(lambda: Inventory("zap"))),
    Action("drop", ("d",), "drop", _opens(lambda: Inventory("drop"))),
)
define(
    "Learn",
    Action("look", ("x",), "look around", lambda app, play: Push(LookMode.at_nearest(app.world)),
           pad="rs"),
    Action("sheet", ("@",), "read about your hero", _opens(CharacterSheet), pad="lt+l3"),
    Action("overview", ("M",), "see the whole map", _opens(Overview), pad="l3"),
    Action("discoveries", ("D",), "list your discoveries", _opens(Discoveries)),
    Action("bestiary", ("E",), "read the bestiary", _opens(Bestiary)),
    Action("messages", ("m",), "read past messages", _opens(Messages)),
    Action("help", ("?", "f1"), "help", _opens(Help), pad="lt+start"),
)
define(
    "View",
    Action("zoom-in", ("+", "=", "ctrl++", "ctrl+="), "larger text",
           lambda app, play: _zoom(app, 1), anywhere=True),
    Action("zoom-out", ("-", "ctrl+-"), "smaller text",
           lambda app, play: _zoom(app, -1), anywhere=True),
    Action("map-in", ("]",), "zoom the map in", lambda app, play: zoom_map(app, 1)),
    Action("map-out", ("[",), "zoom the map out", lambda app, play: zoom_map(app, -1)),
    Action("zoom-fit", ("0", "ctrl+0"), "zoom to fit the window", _zoom_to_fit, anywhere=True),
    Action("sidebar", ("f4",), "show the whole sidebar",
           lambda app, play: toggle_sidebar(app), anywhere=True, pad="r3"),
    Action("tiles", ("f3",), "switch glyphs and tiles",
           lambda app, play: toggle_tiles(app), anywhere=True),
    Action("fullscreen", ("f11",), "full screen", _toggle_fullscreen, anywhere=True),
)
define(
    "Game",
    Action("palette", (":", "ctrl+p"), "find any action", _opens(Commands), pad="back"),
    Action("menu", ("escape",), "open the menu", _opens(Menu), pad="start"),
    Action("options", ("f2",), "options and keys", _opens(Options)),
    Action("rewind", ("backspace",), "take back a move (Explorer)", _rewind),
    Action("restart", ("R",), "begin the level again", _issues(Restart)),
    Action("skip", ("X",), "skip the level", _issues(Skip)),
    Action("report", ("f12",), "write a bug report", lambda app, play: report_bug(app)),
)
define(
    "Move",
    *(Action(name, MOVE_KEYS[way], f"step {name}", _issues(partial(intents.Move, way)),
             direction=way)
      for way, name in COMPASS.items()),
)
define(
    "Run",
    *(Action(f"run {name}", _shifted(MOVE_KEYS[way]), f"run {name}",
             _issues(partial(intents.RunAhead, way)))
      for way, name in COMPASS.items()),
)
# fmt: on
