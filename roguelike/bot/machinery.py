"""Crossing machinery between beats, and what it is worth to put a foe in it."""

from roguelike.api import Step
from roguelike.api.model import WAIT, Actor, Cell, Command
from roguelike.api.queries import (
    BAR,
    Stop,
    paced,
    ride,
    seen_at,
    step_along,
    turns_to_beat,
    windup_cells,
)
from roguelike.bot.evaluation import Estimate, estimate
from roguelike.bot.observation import Observation


def in_time(obs: Observation, route: list[Cell], command: Command) -> Command:
    """The command, or what must come first if it is a step of the route through machinery."""
    if not (route and isinstance(command, Step) and obs.level.terrain.has_machinery):
        return command
    ahead = obs.here + obs.grid.offsets[command.direction]
    if ahead != route[-1] or seen_at(obs.world, ahead) or obs.here in windup_cells(obs.world):
        return command
    timed = paced(obs.world, route, command)
    if isinstance(timed, Stop):  # It will be hurt, but less for setting out just after a beat.
        early = turns_to_beat(obs.world) == BAR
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
        end = memory.at([cell, *ride(memory, cell, victim.traits)][-1])
        if end.affects(victim.traits) and turns_to_beat(obs.world) == 1:
            harm.add(estimate(end.on_beat, victim.kind))
    return harm
