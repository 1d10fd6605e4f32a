"""Who acts when.

Every tick each actor gains its speed in energy, and may act while its energy is not negative. An
ordinary action costs what speed 100 gains in one turn.
"""

from collections.abc import Generator, Sequence

from roguelike.ai.behaviour import decide
from roguelike.loop.travel import change_level
from roguelike.model.actor import Actor
from roguelike.model.commands import WAIT, Command
from roguelike.model.events import Event, NeedsInput
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules.outcomes import Events
from roguelike.rules.perform import perform
from roguelike.rules.sight import look
from roguelike.rules.upkeep import end_turn

NEEDS_INPUT = NeedsInput()


def turns(world: World) -> Generator[Event, Command | None, None]:
    """Run the game to its end.

    At the hero's prompt a fresh generator is the same as the suspended one, which is what lets a
    game be saved. So the hero comes first, and energy is granted last.
    """
    hero = world.hero
    while not world.ending:
        if world.destination is not None:
            change_level(world, world.destination)
            look(world)
        done = hero.actions
        while hero.energy >= 0 and hero.actions == done and not world.halted:
            look(world)
            command: Command | None = WAIT
            if not hero.traits.helpless:
                command = yield NEEDS_INPUT
                world.commands += 1
            if command:  # One that is refused is free, and the hero is asked again.
                yield from perform(world, hero, command)
        if hero.actions > done:
            look(world)
        # The list is a copy, so monsters may die, fall or appear while it is worked through.
        occupants = world.level.occupants
        ready = [monster for monster in world.level.monsters if monster.energy >= 0]
        for monster in ready:  # One action each, so that equal speeds alternate.
            # As `world.halted`, whose call would show in the cost of a turn.
            if world.ending or world.destination is not None:
                break
            if occupants.get(monster.cell) is monster:
                yield from perform(world, monster, decide(world, monster))
        if not ready and not world.halted and hero.energy < 0:
            yield from _pass_time(world)
    look(world)


def _pass_time(world: World) -> Events:
    world.tick = pass_ticks((world.hero, *world.level.monsters), world.tick)
    if world.tick % TICKS_PER_TURN == 0:
        yield from end_turn(world)


def pass_ticks(actors: Sequence[Actor], tick: int) -> int:
    """Grant energy until somebody is ready, or the turn ends, and return the new tick."""
    ticks = TICKS_PER_TURN - tick % TICKS_PER_TURN
    for actor in actors:
        if actor.energy + actor.speed * ticks > 0:
            ticks = min(-(actor.energy // actor.speed), ticks)
    for actor in actors:
        actor.energy += actor.speed * ticks
    return tick + ticks
