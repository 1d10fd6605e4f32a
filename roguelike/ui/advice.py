"""A box of advice: a map's hint, or a tip. It never covers what is in sight."""

import math
import re
from dataclasses import dataclass

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Box
from roguelike.base.grammar import capitalised
from roguelike.describe.hints import worded_for
from roguelike.engine import widgets
from roguelike.engine.widgets import Rect, offer_button
from roguelike.model.world import World
from roguelike.rules.perception import marked_cells, visible_monsters
from roguelike.ui import theme
from roguelike.ui.keys import ACTIONS, Keymap, button_for
from roguelike.ui.layout import Projection

ACTION = re.compile(r"\{([^{}]*)\}")  # As in "Press {explore}".
WIDEST = 76


@dataclass
class Advice:
    heading: str
    text: str
    footnote: str = ""
    tip: str = ""  # Its name, if it is a tip.
    area: Rect | None = None  # Where it was last drawn.
    docked: bool = False  # Under the map, where it stays once the map has had no room for it.


def _with_keys(text: str, keys: Keymap) -> str:
    text = worded_for(text, pad=bool(keys.pad))
    return ACTION.sub(lambda found: _bracketed(found[1], keys), text)


def _bracketed(action: str, keys: Keymap) -> str:
    """With a gamepad, an action that has no button is given as its entry in the palette."""
    if keys.pad and not keys.own_label(action):
        return f"[{keys.shown(action)}: {capitalised(ACTIONS[action].label)}]"
    return f"[{keys.shown(action)}]"


def advice_box(advice: Advice, keys: Keymap, room: int) -> Rect:
    """Return a box of the size that the advice needs, in the middle of so many columns."""
    width = min(room, WIDEST)
    lines = widgets.wrapped(_with_keys(advice.text, keys), width - 4)
    return Rect((room - width) // 2, 0, width, len(lines) + 2)


def draw_advice(console: Console, advice: Advice, keys: Keymap, box: Rect) -> None:
    """Draw the advice in a box, and note its area for clicks."""
    text, footnote = advice.text, advice.footnote
    if keys.pad and advice.tip:
        footnote = f"{keys.pad['b']} to close"
    advice.area = x, y, width, height = box
    lines = widgets.wrapped(_with_keys(text, keys), width - 4)
    console.draw_frame(*advice.area, fg=theme.BORDER, bg=theme.PANEL)
    console.print(x + 1, y, f" {advice.heading} ", fg=theme.GOLD)
    actions = {_bracketed(name, keys): name for name in ACTION.findall(text + footnote)}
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


def place_out_of_sight(
    advice: Advice, box: Rect, world: World, projection: Projection
) -> Rect | None:
    """Return a place on the map for a box, if there is one that covers nothing in sight.

    It stays where it was if it can, and otherwise covers the least of what is remembered.
    """
    area, level = projection.area, world.level
    if box.height > area.height:
        return None
    in_sight = [world.hero.cell, *(m.cell for m in visible_monsters(world)), *marked_cells(world)]
    sight = level.view.visible | level.grid.mask_of(in_sight)
    foot, spare = area.height - box.height, area.width - box.width
    above = min(max(math.floor((-1 - projection.y) * projection.zoom) - box.height, 0), foot)
    places = [box._replace(x=x, y=y) for y in (above, 0, foot) for x in (spare // 2, 0, spare)]

    def under(place: Rect) -> Box:
        """With a cell to spare, since figures overhang and the camera glides."""
        left, top = projection.to_point(place.x, place.y, (0, 0))
        right, bottom = projection.to_point(place.x + place.width, place.y + place.height, (0, 0))
        rows = slice(max(top - 1, 0), max(bottom + 1, 0))
        return rows, slice(max(left - 1, 0), max(right + 1, 0))

    free = [place for place in places if not sight[under(place)].any()]
    if advice.area in free:
        return advice.area
    return min(free, key=lambda place: int(level.known[under(place)].sum()), default=None)
