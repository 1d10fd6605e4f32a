"""What comes back as the hero covers new ground, so that nothing is gained by waiting."""

import numpy as np

from roguelike.model.actor import Actor
from roguelike.model.world import World

CELLS_PER_TURN = 2  # About how much new ground a turn of exploring shows.


def chart(world: World) -> None:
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


def _recharge(hero: Actor, before: int, after: int) -> None:
    rate = max(100 + hero.traits.recharging, 0)
    for item in hero.pack:
        if item.kind.recharges and item.charges < item.capacity:
            every = 100 * CELLS_PER_TURN * item.kind.recharges
            gained = after * rate // every - before * rate // every
            item.charges = min(item.charges + gained, item.capacity)
