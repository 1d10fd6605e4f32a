"""Reasons for an errand not to take the step that it has chosen."""

from math import hypot

from roguelike.ai.errands.kinds import Stop
from roguelike.ai.perils import enters
from roguelike.ai.threats import could_strike, threats
from roguelike.model.actor import Mind
from roguelike.model.commands import Step
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.awareness import FLAME_WAKES_WITHIN
from roguelike.rules.narration import the
from roguelike.rules.perception import visible_foes


def blow_ahead(world: World, step: Step) -> Stop | None:
    """A step away from a foe is a flight, and is allowed whatever that foe may do."""
    grid, hero = world.level.grid, world.hero
    ahead = hero.cell + grid.offsets[step.direction]
    for foe in threats(world):
        if hypot(*grid.delta(foe.cell, ahead)) > hypot(*grid.delta(foe.cell, hero.cell)):
            continue
        time = odds.step_time(hero, world.level.memory.at(ahead))
        if could_strike(world, foe, ahead if enters(world, ahead) else hero.cell, time):
            return Stop(f"You stop: {the(world, foe)} could strike after another step.")
    return None


def sleeper_ahead(world: World, step: Step) -> Stop | None:
    grid, here = world.level.grid, world.hero.cell
    ahead = here + grid.offsets[step.direction]
    for foe in visible_foes(world) if world.hero.flame else ():
        nears = grid.distance(foe.cell, ahead) <= FLAME_WAKES_WITHIN < grid.distance(foe.cell, here)
        if nears and foe.mind is Mind.ASLEEP:
            return Stop(f"You stop: any nearer, and your flame may wake {the(world, foe)}.")
    return None
