"""Crossing machinery between beats, and what it is worth to put a foe in it."""

from roguelike.base.geometry import Cell
from roguelike.bot.evaluation import Estimate, estimate
from roguelike.bot.observation import Observation
from roguelike.control.intents import Stop
from roguelike.control.pacing import paced
from roguelike.control.pathfinding import step_along
from roguelike.model.actor import Actor
from roguelike.model.commands import WAIT, Command, Step
from roguelike.rules import beat
from roguelike.rules.perception import seen_at, windup_cells


def in_time(obs: Observation, route: list[Cell], command: Command) -> Command:
    """The command, or what must come first if it is a step of the route through machinery."""
    if not (route and isinstance(command, Step) and obs.level.terrain.has_machinery):
        return command
    ahead = obs.here + obs.grid.offsets[command.direction]
    if ahead != route[-1] or seen_at(obs.world, ahead) or obs.here in windup_cells(obs.world):
        return command
    timed = paced(obs.world, route, command)
    if isinstance(timed, Stop):  # It will be hurt, but less for setting out just after a beat.
        early = beat.turns_to_beat(obs.world) == beat.BAR
        return command if early or obs.level.memory.at(obs.here).moves_actors else WAIT
    return timed


def carry_on(obs: Observation, route: list[Cell]) -> Step | None:
    """The route's next step, from within machinery. To think again there might be to turn back."""
    return step_along(obs.world, route) if obs.level.memory.at(obs.here).moves_actors else None


def beat_harm(obs: Observation, victim: Actor, cell: Cell) -> Estimate:
    """What would come of a monster's being pushed onto a cell, if that is machinery."""
    memory, harm = obs.level.memory, Estimate()
    if victim is not obs.hero and memory.at(cell).moves_actors:
        harm.lost_turns = memory.at(cell).affects(victim.traits)
        end = memory.at([cell, *beat.ride(memory, cell, victim.traits)][-1])
        if end.affects(victim.traits) and beat.turns_to_beat(obs.world) == 1:
            harm.add(estimate(end.on_beat, victim.kind))
    return harm
