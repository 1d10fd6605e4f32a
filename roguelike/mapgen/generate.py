"""From a seed and a depth to a finished level."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from roguelike.base.errors import InputError
from roguelike.base.geometry import Grid
from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.regions import Place, Region
from roguelike.mapgen.connectivity import add_shortcuts, join_areas, trim_dead_ends
from roguelike.mapgen.features import (
    keep_fire_apart,
    place_doors,
    place_obstacles,
    place_patches,
    place_sconces,
    place_stairs,
)
from roguelike.mapgen.layouts import buildings, halls, natural, towns
from roguelike.mapgen.plan import GenerationError, LevelPlan
from roguelike.mapgen.population import MonsterSpawner, scatter_items, stock_shops
from roguelike.mapgen.vault_choice import Vault, choose_vaults, vaults_for
from roguelike.mapgen.vault_placement import place_set_pieces, place_vaults
from roguelike.maps.building import put_contents
from roguelike.maps.check import level_faults
from roguelike.maps.reading import OwnVaults
from roguelike.model.item import Item
from roguelike.model.level import Level
from roguelike.model.terrain import Terrain

MAX_ATTEMPTS = 20
ATTEMPTS_PER_VAULT = 4  # After so many, a vault is left out, in case it is the trouble.
DUNGEON_GRID = Grid(60, 36)
GENERATORS: dict[str, tuple[Callable[[LevelPlan], None], Grid]] = {
    "town": (towns.town, towns.TOWN_GRID),
    "rooms": (buildings.rooms, DUNGEON_GRID),
    "cellars": (buildings.cellars, DUNGEON_GRID),
    "ruins": (towns.ruins, DUNGEON_GRID),
    "caves": (natural.caves, DUNGEON_GRID),
    "grove": (natural.grove, DUNGEON_GRID),
    "lakes": (natural.lakes, DUNGEON_GRID),
    "canals": (halls.canals, DUNGEON_GRID),
    "catacombs": (buildings.catacombs, DUNGEON_GRID),
    "chasms": (natural.chasms, DUNGEON_GRID),
    "foundry": (halls.foundry, DUNGEON_GRID),
    "rotunda": (halls.rotunda, DUNGEON_GRID),
}
SPOILT_BY_ARENAS = ("chasms", "rotunda")  # The rift would be filled in, or the sanctum left empty.
SHUFFLES = 50  # A region with few generators may have no good order, and then takes the last tried.


class Generated(NamedTuple):
    level: Level
    plan: LevelPlan
    rejections: list[str]  # What was wrong with each attempt before this one.


def generate_level(content: Content, seed: int, depth: int, own: OwnVaults = ()) -> Level:
    """The level that a seed gives at this depth of the main way down."""
    return generate(content, seed, content.place_at(depth), own).level


def generate(
    content: Content, seed: int, place: Place, own: OwnVaults = (), only: str = ""
) -> Generated:
    """A level is built so that it can be finished, and is then checked all the same.

    With `only`, it gets the vault of that name and no other.
    """
    rng, depth = Stream(seed, f"level {place.id}"), place.depth
    lay_out, grid = GENERATORS[generator_at(content, seed, place)]
    vaults = choose_vaults(content, seed, depth, own)
    if only:
        vaults = [vault for vault in vaults_for(content, depth, own) if vault.name == only]
    rejections: list[str] = []
    while len(rejections) < MAX_ATTEMPTS:
        plan = LevelPlan(content, place, grid, rng)
        try:
            lay_out(plan)
            level = _finish(plan, vaults[len(rejections) // ATTEMPTS_PER_VAULT :])
        except GenerationError as error:
            rejections.append(str(error))
            continue
        fault = next(level_faults(level, [level.entrance]), None)
        if fault is None:
            return Generated(level, plan, rejections)
        rejections.append(f"{fault.cause} (vaults: {', '.join(plan.vaults)})")
    raise InputError(
        f"regions.toml: [{place.region.id}] gave no usable depth {depth} for seed "
        f"{seed} in {MAX_ATTEMPTS} attempts; in the last, {rejections[-1]}"
    )


def _finish(plan: LevelPlan, vaults: list[Vault]) -> Level:
    if plan.entrance is None:  # A generator that sets the entrance has furnished the level too.
        _furnish(plan, vaults)
    assert plan.entrance is not None
    region = plan.region
    terrain = Terrain(plan.content, plan.layers, region.wall, region.floor)
    level = Level.new(plan.place, region.name, terrain, region.ambient, plan.entrance)
    _populate(level, plan)
    return level


def _furnish(plan: LevelPlan, vaults: list[Vault]) -> None:
    plan.paint(~plan.inner, plan.region.wall)
    place_set_pieces(plan)
    place_vaults(plan, vaults)
    place_patches(plan)
    keep_fire_apart(plan)
    join_areas(plan)
    trim_dead_ends(plan)
    add_shortcuts(plan)
    place_stairs(plan)
    place_doors(plan)
    place_sconces(plan)
    assert plan.entrance is not None
    place_obstacles(plan, plan.entrance)
    keep_fire_apart(plan)  # A ford, a door or a bridge may have come too near since.


def _populate(level: Level, plan: LevelPlan) -> None:
    for cell, contents in plan.contents:
        put_contents(level, cell, contents)
    if plan.exit and level.depth == plan.content.deepest:
        for prize in (kind for kind in plan.content.items.values() if kind.wins):
            level.put(Item.new(prize), plan.exit)
    dry = plan.ground() & level.terrain.where("bare")
    scatter_items(level, plan, dry & level.terrain.where("transparent"))
    stock_shops(level, plan)
    MonsterSpawner(level, plan, dry).spawn_all()


def generator_at(content: Content, seed: int, place: Place) -> str:
    """The name of the generator that lays out this level."""
    order = _generator_order(content, seed, place.region)
    return order[(place.depth - place.region.depths.low) % len(order)]


@lru_cache(maxsize=64)
def _generator_order(content: Content, seed: int, region: Region) -> list[str]:
    rng, depths = Stream(seed, f"generators {region.id}"), region.depths
    above = [generator_at(content, seed, content.place_at(depths.low - 1))] if depths.low else []
    for _ in range(SHUFFLES):
        left = list(region.generators)
        shuffled = [rng.take(left) for _ in region.generators]
        order: list[str] = [
            shuffled[step % len(shuffled)] for step in range(depths.high - depths.low + 1)
        ]
        repeats = any(first == second for first, second in pairwise(above + order))
        if not repeats and not (region.arena and order[-1] in SPOILT_BY_ARENAS):
            break
    return order
