"""The doors of side levels, and the counts that shut them."""

from tcod.path import hillclimb2d

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.content.side_levels import SideLevel
from roguelike.model import events
from roguelike.model.level import Level
from roguelike.model.world import TICKS_PER_TURN, World

SHUT_DOOR = "shut_side_door"
TURNS_PER_STEP = 2  # Enough for wading, doors and heavy armour.
WARNINGS = (20, 10)  # Turns left.


def side_beyond(level: Level) -> SideLevel | None:
    """The side level to which this level has a door that is still open."""
    places = level.terrain.content.places
    return places[level.exits[level.door]].side if level.door in level.exits else None


def turns_left(world: World) -> int | None:
    """How long this level's door has to stay open, or in a side level how long the hero has."""
    shuts_at = world.level.shuts_at
    return None if shuts_at is None else shuts_at - world.tick // TICKS_PER_TURN


def start_count(world: World) -> None:
    """Start any count on a level that is new to the hero.

    A door's is fair because the way there is shown at once, and the walk is allowed for.
    """
    level, now = world.level, world.tick // TICKS_PER_TURN
    if (inside := level.place.side) and inside.stay:
        level.shuts_at = now + inside.stay
    elif (side := side_beyond(level)) and side.closes_in and (steps := _show_way(world)):
        level.shuts_at = now + side.closes_in + TURNS_PER_STEP * steps
        level.unheralded = [cell for cell in level.unheralded if cell != level.door]
        world.emit(events.SideDoorClosing(side, level.shuts_at - now))


def _show_way(world: World) -> int:
    """Map the shortest walk to the door that springs no trap. Returns its steps, or 0 for none."""
    level, grid, here = world.level, world.level.grid, world.hero.cell
    assert level.door
    steps = steps_from(grid.mask_of([level.door]), level.terrain.routes)
    if steps.item(here) == UNREACHED:
        return 0
    way = [grid.cell(x, y) for y, x in hillclimb2d(steps, grid.xy(here)[::-1], True, True).tolist()]
    new = grid.mask_of(way) & ~level.known
    level.mapped = new if level.mapped is None else level.mapped | new
    level.make_known(new)
    level.secrets = [cell for cell in level.secrets if cell not in way]
    return len(way) - 1


def count_down(world: World) -> None:
    """Warn of a count that is low, and act on one that has run out."""
    left, level = turns_left(world), world.level
    if left is None or world.halted:
        return
    if left in WARNINGS:
        world.emit(events.TimeShort(left, inside=level.place.side is not None))
    elif left <= 0 and (side := level.place.side):
        toll = world.hero.gold * side.toll // 100
        world.hero.gold -= toll
        world.emit(events.PutOut(toll))
        world.destination = level.place.up
    elif left <= 0:
        shut_door(world)


def shut_door(world: World) -> None:
    """Shut this level's side door for good."""
    level = world.level
    if level.door and (side := side_beyond(level)):
        level.terrain.set(level.door, world.content.terrain[SHUT_DOOR])
        level.terrain.unsettled.clear()
        level.remember(level.door)
        del level.exits[level.door]
        world.emit(events.SideDoorShut(side))
    level.door = level.shuts_at = None
