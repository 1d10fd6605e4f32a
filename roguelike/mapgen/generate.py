"""From a seed and a depth to a finished level."""

from collections.abc import Callable
from typing import NamedTuple

from roguelike.base.errors import InputError
from roguelike.base.geometry import Grid
from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.regions import Place
from roguelike.mapgen.dressing import hang_doors, hang_sconces, place_stairs
from roguelike.mapgen.joining import join_areas, trim_dead_ends
from roguelike.mapgen.layout_choice import generator_at
from roguelike.mapgen.layouts import (
    canals,
    catacombs,
    caves,
    cellars,
    chasms,
    foundry,
    grove,
    lakes,
    rooms,
    rotunda,
    ruins,
    town,
)
from roguelike.mapgen.loot import scatter_items, stock_shops
from roguelike.mapgen.obstacles import place_obstacles
from roguelike.mapgen.patches import keep_fire_apart, spill_patches
from roguelike.mapgen.plan import DeadEndError, Plan
from roguelike.mapgen.population import Settlers
from roguelike.mapgen.set_pieces import place_set_pieces
from roguelike.mapgen.shortcuts import add_shortcuts
from roguelike.mapgen.vault_building import place_vaults
from roguelike.mapgen.vault_choice import Vault, deal_vaults, vaults_for
from roguelike.maps.building import put_contents
from roguelike.maps.check import level_faults
from roguelike.maps.vaults import OwnVaults
from roguelike.model.item import Item
from roguelike.model.level import Level
from roguelike.model.terrain import Terrain

MAX_ATTEMPTS = 20
ATTEMPTS_PER_VAULT = 4  # After so many, a vault is left out, in case it is the trouble.
DUNGEON_GRID = Grid(60, 36)
GENERATORS: dict[str, tuple[Callable[[Plan], None], Grid]] = {
    "town": (town.lay_out, town.GRID),
    "rooms": (rooms.lay_out, DUNGEON_GRID),
    "cellars": (cellars.lay_out, DUNGEON_GRID),
    "ruins": (ruins.lay_out, DUNGEON_GRID),
    "caves": (caves.lay_out, DUNGEON_GRID),
    "grove": (grove.lay_out, DUNGEON_GRID),
    "lakes": (lakes.lay_out, DUNGEON_GRID),
    "canals": (canals.lay_out, DUNGEON_GRID),
    "catacombs": (catacombs.lay_out, DUNGEON_GRID),
    "chasms": (chasms.lay_out, DUNGEON_GRID),
    "foundry": (foundry.lay_out, DUNGEON_GRID),
    "rotunda": (rotunda.lay_out, DUNGEON_GRID),
}


class Generated(NamedTuple):
    level: Level
    plan: Plan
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
    vaults = deal_vaults(content, seed, depth, own)
    if only:
        vaults = [vault for vault in vaults_for(content, depth, own) if vault.name == only]
    rejections: list[str] = []
    while len(rejections) < MAX_ATTEMPTS:
        plan = Plan(content, place, grid, rng)
        try:
            lay_out(plan)
            level = _finish(plan, vaults[len(rejections) // ATTEMPTS_PER_VAULT :])
        except DeadEndError as error:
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


def _finish(plan: Plan, vaults: list[Vault]) -> Level:
    if plan.entrance is None:  # A generator that sets the entrance has furnished the level too.
        _furnish(plan, vaults)
    assert plan.entrance is not None
    region = plan.region
    terrain = Terrain(plan.content, plan.layers, region.wall, region.floor)
    level = Level.new(plan.place, region.name, terrain, region.ambient, plan.entrance)
    _populate(level, plan)
    return level


def _furnish(plan: Plan, vaults: list[Vault]) -> None:
    plan.paint(~plan.inner, plan.region.wall)
    place_set_pieces(plan)
    place_vaults(plan, vaults)
    spill_patches(plan)
    keep_fire_apart(plan)
    join_areas(plan)
    trim_dead_ends(plan)
    add_shortcuts(plan)
    place_stairs(plan)
    hang_doors(plan)
    hang_sconces(plan)
    assert plan.entrance is not None
    place_obstacles(plan, plan.entrance)
    keep_fire_apart(plan)  # A ford, a door or a bridge may have come too near since.


def _populate(level: Level, plan: Plan) -> None:
    for cell, contents in plan.contents:
        put_contents(level, cell, contents)
    if plan.far_end and level.depth == plan.content.deepest:
        for prize in (kind for kind in plan.content.items.values() if kind.wins):
            level.put(Item.new(prize), plan.far_end)
    dry = plan.ground() & level.terrain.where("bare")
    scatter_items(level, plan, dry & level.terrain.where("transparent"))
    stock_shops(level, plan)
    Settlers(level, plan, dry).settle()
