"""What comes back as the hero covers new ground, so that nothing is gained by waiting."""

import numpy as np

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.content.effects import only_moves_source
from roguelike.model.actor import Actor
from roguelike.model.events import Recharged
from roguelike.model.world import World
from roguelike.rules.perception import ref

CELLS_PER_TURN = 2  # About how much new ground a turn of exploring shows.
STRANDED_EVERY = 30  # Turns.


def count_new_ground(world: World) -> None:
    """Count the cells that the hero has newly seen, and recharge their items by them."""
    level, hero = world.level, world.hero
    seen = int(np.count_nonzero(level.known))
    if level.mapped is not None:
        seen -= int(np.count_nonzero(level.mapped))
    if seen != level.charted:
        before = hero.covered
        hero.covered += max(seen - level.charted, 0) if level.charted is not None else 0
        level.charted = seen
        _recharge(hero, before, hero.covered)
    elif world.accrued(100, STRANDED_EVERY):
        _rescue(world)


def _rescue(world: World) -> None:
    """Give back a charge that could move a hero who is cut off, and so can reach no new ground."""
    level, hero = world.level, world.hero
    spent = [item for item in hero.pack if item.kind.recharges and not item.charges]
    if movers := [i for i in spent if only_moves_source(i.kind.effects, not i.kind.aimed)]:
        reached = steps_from(level.grid.mask_of([hero.cell]), level.terrain.routes) != UNREACHED
        stairs = level.terrain.where("stairs")
        if stairs.any() and not (reached & stairs).any():
            movers[0].charges = 1
            world.emit(Recharged(ref(world, hero)))


def _recharge(hero: Actor, before: int, after: int) -> None:
    rate = max(100 + hero.traits.recharging, 0)
    for item in hero.pack:
        if item.kind.recharges and item.charges < item.capacity:
            every = 100 * CELLS_PER_TURN * item.kind.recharges
            gained = after * rate // every - before * rate // every
            item.charges = min(item.charges + gained, item.capacity)
