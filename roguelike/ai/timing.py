"""Keeping out of machinery on the beat. Most hunters are too intent on their foe to do it."""

from functools import partial

from roguelike.ai.pursuit import can_enter
from roguelike.base.geometry import Cell
from roguelike.model.actor import HUNTING, IDLE, Actor
from roguelike.model.commands import WAIT, Command, Step, step_between
from roguelike.model.world import World
from roguelike.rules import beat
from roguelike.rules.effects.on_places import is_movable


def keep_time(world: World, monster: Actor, command: Command) -> Command:
    """The command, or else a wait or a step aside if it would leave the monster in machinery."""
    level, traits = world.level, monster.traits
    hunting = monster.mind is HUNTING
    heedless = hunting and not (monster.kind.keeps_time or monster.ally)
    if heedless or monster.mind in IDLE or monster.windup or traits.helpless or traits.holds:
        return command

    def is_caught(cell: Cell) -> bool:
        ground = level.terrain.at(cell)
        moved = ground.crushes or (ground.conveys and is_movable(monster))
        return bool(moved) and ground.affects(traits)

    here = end = monster.cell
    if isinstance(command, Step) and level.is_free(here + level.grid.offsets[command.direction]):
        end += level.grid.offsets[command.direction]
    if not (is_caught(end) and beat.falls_within(world, monster)):
        return command
    if not is_caught(here):
        return WAIT

    remoteness = partial(level.grid.squared_distance, world.hero.cell if hunting else end)
    ways = (cell for cell in level.grid.neighbours(here) if can_enter(level, monster, cell))
    way = min((cell for cell in ways if not is_caught(cell)), key=remoteness, default=None)
    return command if way is None else step_between(level.grid, here, way)
