"""Who acts when.

Every tick each actor gains its speed in energy, and may act while its energy is not negative. An
ordinary action costs what speed 100 gains in one turn.
"""

from collections.abc import Generator, Sequence

from roguelike.ai.behaviour import decide
from roguelike.loop.adventures import death_restarts
from roguelike.loop.pursuit import admit_pursuers
from roguelike.loop.travel import travel
from roguelike.model.actor import Actor
from roguelike.model.commands import WAIT, Command, Give, Respond, Restart, Reveal, Skip
from roguelike.model.events import Event, NeedsInput, Refused
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules.abilities import move_marks
from roguelike.rules.actions import Events
from roguelike.rules.map_events import needs_a_look, run_events
from roguelike.rules.perform import perform
from roguelike.rules.sight import update_sight
from roguelike.rules.talking import drop_unanswerable
from roguelike.rules.triggers import resolve_triggers
from roguelike.rules.upkeep import end_turn

NEEDS_INPUT = NeedsInput()
NOT_HELD_UP = (Respond, Restart, Skip, Give, Reveal)  # By a question that waits for its answer.


def turns(world: World) -> Generator[Event, Command | None, None]:
    """Run the game to its end, yielding whenever the hero must act or there is something to show.

    At the hero's prompt a fresh generator is the same as the suspended one, which is what lets a
    game be saved. So the hero comes first, and time passes last.
    """
    while not world.ending or death_restarts(world):
        if world.halted:
            travel(world)
            if world.triggers:
                yield from resolve_triggers(world)
            update_sight(world)
            yield from run_events(world, at_prompt=True)
        if world.hero.energy >= 0:
            yield from hero_phase(world)
        if ready := [monster for monster in world.level.monsters if monster.energy >= 0]:
            yield from monster_phase(world, ready)
        elif world.hero.energy < 0 and not world.halted:
            yield from time_phase(world)
        if world.cues:
            yield from run_events(world)
    update_sight(world)


def hero_phase(world: World) -> Generator[Event, Command | None, None]:
    """Ask for commands until one takes time. One that is refused or free is followed by another."""
    hero, actions = world.hero, world.hero.actions
    while hero.energy >= 0 and hero.actions == actions and not world.halted:
        update_sight(world)
        if world.level.wirings and needs_a_look(world):
            yield from run_events(world, at_prompt=True)
            if world.halted:
                break
        if world.questions:
            drop_unanswerable(world)
        move_marks(world)
        command: Command | None = WAIT
        if not hero.traits.helpless:
            command = yield NEEDS_INPUT
            world.commands += 1
            if world.questions and not isinstance(command, NOT_HELD_UP):
                world.emit(Refused("unanswered"))
                continue
        if command:
            yield from perform(world, hero, command)
        if world.cues:
            yield from run_events(world)
    if hero.actions > actions:
        update_sight(world)


def monster_phase(world: World, ready: list[Actor]) -> Events:
    """Give each monster that is ready one action, so that equal speeds alternate."""
    occupants = world.level.occupants
    for monster in ready:
        if world.ending or world.destination:  # As `halted`, which is too slow for a crowd.
            return
        if occupants.get(monster.cell) is not monster:  # It has died or fallen meanwhile.
            continue
        if pauses := perform(world, monster, decide(world, monster)):
            yield from pauses


def time_phase(world: World) -> Events:
    """Let ticks pass until somebody is ready. As a turn ends, fire spreads and statuses fade."""
    world.tick = pass_ticks((world.hero, *world.level.monsters), world.tick)
    if world.tick % TICKS_PER_TURN == 0:
        yield from end_turn(world)
    if world.pursuers and not world.halted:
        admit_pursuers(world)


def pass_ticks(actors: Sequence[Actor], tick: int) -> int:
    """Grant energy until somebody is ready, or the turn ends, and return the new tick."""
    ticks = TICKS_PER_TURN - tick % TICKS_PER_TURN
    for actor in actors:
        if actor.energy + actor.speed * ticks > 0:
            ticks = min(-(actor.energy // actor.speed), ticks)
    for actor in actors:
        actor.energy += actor.speed * ticks
    return tick + ticks
