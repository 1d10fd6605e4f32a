"""What the ground and its gases would do to whoever is there."""

from functools import lru_cache

from msgspec.structs import replace

from roguelike.api.definitions import ActorKind, TerrainKind
from roguelike.api.definitions import effects as fx
from roguelike.api.model import Actor, Cell
from roguelike.api.queries import (
    is_seen,
)
from roguelike.bot.evaluation import Estimate, estimate
from roguelike.bot.observation import Observation

FLAMES = (fx.Ignite(),)
STILL_THERE = 0.7  # The chance that a foe stays for what takes a turn to happen.
SWIMMING = 2  # The turns that it takes to get out of deep water.


@lru_cache(maxsize=4096)
def _contact_harm(ground: TerrainKind, victim: ActorKind) -> Estimate:
    effects = (ground.on_enter or ground.on_stand) + (FLAMES if ground.aflame else ())
    does = estimate(effects, victim)
    slowed = max(ground.time - 100, 0) / 200 + SWIMMING * ground.deep
    return replace(does, lost_turns=does.lost_turns + slowed)


def ground_harm(obs: Observation, actor: Actor, cell: Cell) -> Estimate:
    """What the known ground and gas of a cell would do to an actor who came there."""
    total = Estimate()
    for kind in (obs.level.memory.at(cell), *gases_seen(obs, cell)):
        if kind.affects(actor.traits):
            total.add(_contact_harm(kind, actor.kind))
    if obs.level.memory.at(cell).walkable and obs.is_catching(cell, actor):
        total.add(estimate(FLAMES, actor.kind), STILL_THERE)
    return total


def standing_harm(obs: Observation) -> Estimate:
    """What another turn on this cell would do to the hero."""
    hero, ground, total = obs.hero, obs.level.memory.at(obs.here), Estimate()
    for kind in (ground, *gases_seen(obs, obs.here)):
        if kind.affects(hero.traits):
            total.add(estimate(kind.on_stand, hero.kind))
    if ground.aflame or obs.is_catching(obs.here, hero):
        total.add(estimate(FLAMES, hero.kind))
    total.damage += obs.fuses.get(obs.here, 0)
    total.lost_turns += SWIMMING * (ground.deep and ground.affects(hero.traits))
    return total


def gases_seen(obs: Observation, cell: Cell) -> list[TerrainKind]:
    """The gases that the hero can see on a cell."""
    terrain = obs.level.terrain
    return terrain.gases_at(cell) if terrain.gases and is_seen(obs.world, cell) else []
