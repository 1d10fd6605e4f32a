"""How long each event is shown for, and what it looks like."""

from roguelike.model.events import Event, Flew, Spread, Struck
from roguelike.model.world import World
from roguelike.rules.perception import is_seen
from roguelike.storage.settings import Animation
from roguelike.ui.map.view import MapView

PACE: dict[Animation, float] = {"off": 0, "fast": 0.5, "normal": 1, "slow": 4}
TRAIL = (0.55, 0.35, 0.2, 0.1)


def duration(event: Event | None, world: World, setting: Animation) -> float:
    """Return the seconds to show an event for: none if unseen, or the pause would give it away."""
    match event:
        case Flew(path, glows=glows) if _shows(world, path[-1], glows):
            return 0.03 * PACE[setting]
        case Spread(rings) if any(_shows(world, cell, True) for cell in rings[-1]):
            return 0.08 * PACE[setting]
        case Struck(cell) if is_seen(world, cell):
            return 0.06 * PACE[setting]
    return 0


def draw_event(view: MapView, event: Event | None) -> None:
    """Draw what the hero sees of a flight, a blast or a blow."""
    world = view.world
    match event:
        case Flew(path, glyph, colour, glows):
            for cell, strength in zip(reversed(path), TRAIL if glows else (), strict=False):
                if _shows(world, cell, glows):
                    view.tint(cell, colour, strength)
            if _shows(world, path[-1], glows):
                code = view.art.missile(glyph, colour)
                view.put(path[-1], code, (255, 255, 255) if glyph == "•" else colour)
        case Spread(rings, colour):
            for age, ring in enumerate(reversed(rings)):
                for cell in ring:
                    if _shows(world, cell, True):
                        view.tint(cell, colour, 0.8 / (1 + age))
        case Struck(cell) if is_seen(world, cell):
            view.tint(cell, (220, 40, 30), 0.7)


def _shows(world: World, cell: int, glows: bool) -> bool:
    return bool(world.level.view.in_line_at[cell]) if glows else is_seen(world, cell)
