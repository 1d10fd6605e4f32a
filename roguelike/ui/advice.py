"""A box of advice over the map: a lesson's prompt, or a tip."""

import re
from dataclasses import dataclass

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.model.world import World
from roguelike.rules.perception import visible_monsters
from roguelike.ui import theme, widgets
from roguelike.ui.keys import Keymap
from roguelike.ui.layout import Camera, Rect, map_size

ACTION = re.compile(r"\{([^{}]*)\}")  # As in "Press {explore}".
KEY = re.compile(r"\[\S+?\]")
WIDEST = 76


@dataclass
class Advice:
    heading: str
    text: str
    footnote: str = ""
    area: Rect | None = None  # Where it was last drawn.


def with_keys(text: str, keys: Keymap) -> str:
    return ACTION.sub(lambda found: f"[{keys.shown(found[1])}]", text)


def draw_advice(
    console: Console, advice: Advice, keys: Keymap, world: World, camera: Camera
) -> None:
    room = 2 * map_size((console.width, console.height))[0] + 1
    width = min(room, WIDEST)
    lines = widgets.wrapped(with_keys(advice.text, keys), width - 4)
    area = Rect((room - width) // 2, 0, width, len(lines) + 2)
    advice.area = x, y, width, height = _clear_of_actors(console, area, world, camera)
    console.draw_frame(*advice.area, fg=theme.BORDER, bg=theme.PANEL)
    console.print(x + 1, y, f" {advice.heading} ", fg=theme.GOLD)
    for row, line in enumerate(lines, y + 1):
        _print_keyed(console, x + 2, row, line, theme.TEXT)
    if note := with_keys(advice.footnote, keys):
        _print_keyed(console, x + width - len(note) - 3, y + height - 1, f" {note} ", theme.DIM)


def _print_keyed(console: Console, x: int, y: int, line: str, colour: Colour) -> None:
    console.print(x, y, line, fg=colour)
    for key in KEY.finditer(line):
        console.print(x + key.start(), y, key[0], fg=theme.GOLD)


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
