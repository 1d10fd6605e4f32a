"""Whether the hero's flight will last until there is ground to stand on."""

from typing import NamedTuple

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell
from roguelike.base.grammar import so_many
from roguelike.model.actor import Actor
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules import odds
from roguelike.rules.perception import visible_foes


class Crossing(NamedTuple):
    """The way to land from a cell that only flight makes safe."""

    turns: int  # Of flight, from now.
    steps: int | None  # To the nearest land that the hero knows of, if there is any.
    too_far: bool  # The flight would end before the last of those steps.

    def text(self, ahead: bool = False) -> str:
        """The figures, as a sentence: of the cell underfoot, or of one `ahead`."""
        verb, land = "would be" if ahead else "is", "out of reach"
        if self.steps:
            land = f"{so_many(self.steps, 'step')} away"
        return f"Your flight ends in {so_many(self.turns, 'turn')}, and land {verb} {land}."


def crossing_from(world: World, cell: Cell, time: int) -> Crossing | None:
    """How things would stand on a cell, after an action that takes so much time.

    It is None unless the hero is kept out of lava, a chasm or deep water by a flight that will end.
    """
    hero, ground = world.hero, world.level.memory.at(cell)
    if not (hero.traits.flies and (ground.swallows or ground.deep)) or hero.kind.flies:
        return None
    turns = max((left for status, left in hero.statuses.items() if status.flies), default=0)
    if not turns or ground in hero.traits.at_home:
        return None
    if (steps := _steps_to_land(world, cell)) is None:
        return Crossing(turns, None, True)
    # A step takes effect as it is begun, so the last one's own time does not count.
    time += (steps - 1) * odds.step_time(hero, ground)
    ticks = -((hero.energy - time * TICKS_PER_TURN) // _lasting_speed(hero, turns))
    held = max((left for status, left in hero.statuses.items() if status.holds), default=0)
    ends_in = (turns - held) * TICKS_PER_TURN - world.tick % TICKS_PER_TURN
    return Crossing(turns, steps, ticks >= ends_in)


def _steps_to_land(world: World, cell: Cell) -> int | None:
    level, memory = world.level, world.level.memory
    open_air = level.known & memory.where("walkable")
    open_air.put([foe.cell for foe in visible_foes(world) if foe.cell != cell], False)
    land = open_air & ~memory.where("swallows") & ~memory.where("deep")
    steps = steps_from(land, open_air).item(cell)
    return None if steps == UNREACHED else steps


def _lasting_speed(hero: Actor, turns: int) -> int:
    """The hero's speed, less any haste that ends before the flight does."""
    speed = hero.speed
    for status, left in hero.statuses.items():
        if status.speed > 100 and left < turns:
            speed = speed * 100 // status.speed
    return max(speed, 1)
