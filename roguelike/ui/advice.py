"""A box of advice over the map: a map's hint, or a tip."""

import re
from dataclasses import dataclass

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.engine import widgets
from roguelike.engine.widgets import Rect, offer_button
from roguelike.model.world import World
from roguelike.rules.perception import visible_monsters
from roguelike.ui import theme
from roguelike.ui.keys import Keymap, button_for
from roguelike.ui.layout import Camera, map_size

ACTION = re.compile(r"\{([^{}]*)\}")  # As in "Press {explore}".
WIDEST = 76


@dataclass
class Advice:
    heading: str
    text: str
    footnote: str = ""
    tip: str = ""  # Its name, if it is a tip.
    area: Rect | None = None  # Where it was last drawn.


def _with_keys(text: str, keys: Keymap) -> str:
    return ACTION.sub(lambda found: f"[{keys.shown(found[1])}]", text)


def draw_advice(
    console: Console, advice: Advice, keys: Keymap, world: World, camera: Camera
) -> None:
    """Draw the box where it hides the fewest actors, and note its area for clicks."""
    text, footnote = advice.text, advice.footnote
    room = 2 * map_size((console.width, console.height))[0] + 1
    width = min(room, WIDEST)
    lines = widgets.wrapped(_with_keys(text, keys), width - 4)
    area = Rect((room - width) // 2, 0, width, len(lines) + 2)
    advice.area = x, y, width, height = _clear_of_actors(console, area, world, camera)
    console.draw_frame(*advice.area, fg=theme.BORDER, bg=theme.PANEL)
    console.print(x + 1, y, f" {advice.heading} ", fg=theme.GOLD)
    actions = {f"[{keys.shown(name)}]": name for name in ACTION.findall(text + footnote)}
    for row, line in enumerate(lines, y + 1):
        _print_keyed(console, x + 2, row, line, theme.TEXT, actions)
    if note := _with_keys(footnote, keys):
        left = x + width - len(note) - 3
        _print_keyed(console, left, y + height - 1, f" {note} ", theme.DIM, actions)


def _print_keyed(
    console: Console, x: int, y: int, line: str, colour: Colour, actions: dict[str, str]
) -> None:
    """Each key is picked out, and is a button."""
    console.print(x, y, line, fg=colour)
    for label, action in actions.items():
        for found in re.finditer(re.escape(label), line):
            console.print(x + found.start(), y, label, fg=theme.GOLD)
            offer_button(console, x + found.start(), y, len(label), button_for(action))


def _clear_of_actors(console: Console, area: Rect, world: World, camera: Camera) -> Rect:
    """Just above a small level, or at the top of the map, unless that hides more than its foot."""
    rows = map_size((console.width, console.height))[1]
    top = area._replace(y=max(-camera.y - area.height, 0))
    heights = [
        world.level.grid.xy(actor.cell)[1] - camera.y
        for actor in (*[world.hero] * 9, *visible_monsters(world))  # The hero matters most.
    ]
    places = (top, area._replace(y=rows - area.height))
    return min(places, key=lambda box: sum(-2 <= y - box.y < box.height + 2 for y in heights))
