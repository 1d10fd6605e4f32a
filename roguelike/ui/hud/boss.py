"""A boss's bar, under the map, and the title card of its entrance."""

import math

from tcod.console import Console

from roguelike.base.grammar import capitalised
from roguelike.engine import widgets
from roguelike.engine.large import print_large
from roguelike.engine.widgets import Rect
from roguelike.model.actor import Actor, AiState
from roguelike.model.world import World
from roguelike.rules.perception import visible_foes
from roguelike.ui import theme
from roguelike.ui.icons import icon_of
from roguelike.ui.map.view import MapView

BAR_ROWS, WIDEST_BAR, MOST_BARS = 2, 72, 2
OPENING = 0.12  # The share of an entrance in which its card opens, and in which it closes.


def bosses_in_view(world: World) -> list[Actor]:
    """Return the bosses that have a bar: those that are seen, and awake."""
    foes = visible_foes(world)
    return [foe for foe in foes if foe.kind.boss and foe.mind is not AiState.ASLEEP][:MOST_BARS]


def draw_boss_bar(console: Console, row: Rect, world: World, boss: Actor, tiles: bool) -> None:
    """Draw its name, its phase and its health, with a notch where each later phase begins."""
    widgets.fill(console, row, theme.LOG)
    width, phases = min(row.width - 4, WIDEST_BAR), boss.kind.phases
    x, y = row.x + (row.width - width) // 2, row.y
    if tiles:
        widgets.card(console, x, y, icon_of(world, boss.kind), BAR_ROWS)
        x, width = x + 2 * BAR_ROWS + 1, width - 2 * BAR_ROWS - 1
    health = f"{boss.hp}/{boss.max_hp}"
    state = f"phase {boss.phase + 1} of {len(phases) + 1} · {health}" if phases else health
    name = capitalised(boss.label)
    if len(name) + len(state) >= width:
        state = health
    console.print(x, y, widgets.clipped(name, width - len(state) - 1), fg=theme.GOLD)
    console.print(x + width - len(state), y, state, fg=theme.TEXT)
    widgets.bar(console, Rect(x, y + 1, width, 1), boss.hp / boss.max_hp, theme.BOSS, "")
    for number, phase in enumerate(phases):
        colour = theme.GOLD if number >= boss.phase else theme.DIM
        console.print(x + min(width * phase.below // 100, width - 1), y + 1, "│", fg=colour)


def draw_entrance(console: Console, view: MapView) -> None:
    """Draw the name of a boss that has just woken, as large as leaves it and the hero clear."""
    if not view.moment.entrance:
        return
    kind, progress = view.moment.entrance
    name, area = f"the {kind.name}".upper(), view.projection.area
    for times in (3, 2, 1):
        y = _clear_band(view, times + 2)
        if y is not None and len(name) * times <= area.width - 2:
            break
    else:
        return  # Its bar still names it.
    opened = min(progress / OPENING, (1 - progress) / OPENING, 1) if view.moment.motion else 1
    width = max(round(area.width * opened), 1)
    card = Rect(area.x + (area.width - width) // 2, y, width, times + 2)
    widgets.fill(console, card, theme.BOSS_CARD)
    for edge in (y, y + times + 1):
        console.print(card.x, edge, "═" * width, fg=theme.BOSS)
    if len(name) * times <= width:
        left = area.x + (area.width - len(name) * times) // 2
        print_large(console, left, y + 1, name, theme.GOLD, times)


def _clear_band(view: MapView, height: int) -> int | None:
    """The top of rows that are clear of the hero and of bosses, and hide the fewest other foes."""
    world, projection = view.world, view.projection
    area, foes = projection.area, visible_foes(world)

    def covers(top: int, actor: Actor) -> bool:
        y = world.level.grid.xy(actor.cell)[1] - projection.y
        # A figure stands up to a cell taller than its own.
        first, last = math.floor((y - 1) * projection.zoom), math.ceil((y + 1) * projection.zoom)
        return top < area.y + last and area.y + first < top + height

    stars = [world.hero, *(foe for foe in foes if foe.kind.boss)]
    bottom = area.y + area.height - height
    tops = [top for top in (area.y + 1, bottom - 1, area.y, bottom) if area.y <= top <= bottom]
    clear = [top for top in tops if not any(covers(top, actor) for actor in stars)]
    return min(clear, key=lambda top: sum(covers(top, foe) for foe in foes), default=None)
