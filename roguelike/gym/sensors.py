"""What the hero knows, in arrays of a fixed size."""

from itertools import islice
from string import ascii_lowercase
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from roguelike.api import legal
from roguelike.api.layers import LAYERS, layers_of, legend_of
from roguelike.base.geometry import Cell
from roguelike.content.catalogue import Content
from roguelike.gym.controls import ABILITIES, SLOTS
from roguelike.model.commands import Choose
from roguelike.model.world import World
from roguelike.rules.abilities import turns_until_ready
from roguelike.rules.gloom import gloom
from roguelike.rules.trade import asking_price

Arrays: TypeAlias = dict[str, NDArray[Any]]

STATS = (
    "x", "y", "depth", "turn", "hp", "max_hp", "gold", "food", "fuel", "gloom", "ember",
    "cursor_x", "cursor_y",
)  # fmt: skip
PACK_COLUMNS = ("item", "count", "worn", "lit", "fuel", "charges", "bonus")
STATUSES = 12
MOST = np.iinfo(np.int32).max
_TABLES = {
    "pack": (SLOTS, len(PACK_COLUMNS)),
    "statuses": (STATUSES, 2),
    "abilities": (ABILITIES, 2),
    "wares": (SLOTS, 2),
    "offers": (SLOTS,),
}


def space_of(content: Content, radius: int) -> spaces.Dict:
    """The space of what `sense` returns."""
    legend, side = legend_of(content), 2 * radius + 1
    most = max(len(legend.terrain), len(legend.items), len(legend.monsters), 100)
    boxes: dict[str, spaces.Space[Any]] = {
        "map": spaces.Box(0, most, (len(LAYERS), side, side), np.int16),
        "stats": spaces.Box(-MOST, MOST, (len(STATS),), np.int32),
    }
    boxes |= {name: spaces.Box(0, MOST, shape, np.int32) for name, shape in _TABLES.items()}
    return spaces.Dict(boxes)


def sense(world: World, cursor: Cell, radius: int) -> Arrays:
    """New arrays, with the hero in the middle of the map."""
    hero, grid, legend = world.hero, world.level.grid, legend_of(world.content)
    (x, y), flame = grid.xy(hero.cell), hero.flame
    seen: Arrays = {name: np.zeros(shape, np.int32) for name, shape in _TABLES.items()}
    seen["map"] = layers_of(world, x - radius, y - radius, 2 * radius + 1, 2 * radius + 1)
    stats = (
        x, y, world.level.depth, hero.actions, hero.hp, hero.max_hp, min(hero.gold, MOST),
        -1 if hero.food is None else hero.food, flame.fuel if flame else 0, gloom(world),
        hero.ember is not None, *grid.delta(hero.cell, cursor),
    )  # fmt: skip
    seen["stats"] = np.array(stats, np.int32)
    for item in map(world.apparent, hero.pack):
        seen["pack"][ascii_lowercase.index(item.letter)] = (
            legend.number_of(item.kind), item.count, item.worn, item.lit, item.fuel, item.charges,
            item.bonus,
        )  # fmt: skip
    for row, (status, turns) in enumerate(islice(hero.statuses.items(), STATUSES)):
        seen["statuses"][row] = legend.status_numbers[status.id], turns
    for row, ability in enumerate(hero.abilities[:ABILITIES]):
        wait = turns_until_ready(world, hero, ability)
        seen["abilities"][row] = legend.ability_numbers[ability.id], wait
    for shop in legal.shops_beside(world)[:1] if world.level.shops else ():
        for row, ware in enumerate(world.level.shops[shop][:SLOTS]):
            seen["wares"][row] = legend.number_of(ware.kind), min(asking_price(ware), MOST)
    for row, reply in enumerate(legal.replies(world)[:SLOTS]) if world.choices else ():
        name = reply.option if isinstance(reply, Choose) else ""
        seen["offers"][row] = legend.offers.index(name) if name in legend.offers else 0
    return seen
