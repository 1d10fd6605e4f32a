"""From a seed and a depth to a finished level."""

from collections.abc import Callable
from itertools import cycle, islice, pairwise
from typing import NamedTuple

from roguelike.base.errors import InputError
from roguelike.base.geometry import Grid
from roguelike.base.rng import Stream
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ItemKind
from roguelike.content.regions import Place, Region, Route
from roguelike.mapgen.beams import place_beams
from roguelike.mapgen.climb import benight, furnish_climb
from roguelike.mapgen.connectivity import place_doors
from roguelike.mapgen.forks import place_forks
from roguelike.mapgen.ground import finish_ground, keep_fire_apart
from roguelike.mapgen.lamps import place_cold_lamps, place_sconces
from roguelike.mapgen.layouts import (
    buildings,
    clockworks,
    flues,
    halls,
    natural,
    silvering,
    towns,
    waxworks,
)
from roguelike.mapgen.loot import scatter_items
from roguelike.mapgen.mutants import mutate_some
from roguelike.mapgen.named import named_at
from roguelike.mapgen.obstacles import place_obstacles
from roguelike.mapgen.plan import GenerationError, LevelPlan
from roguelike.mapgen.population import place_monsters
from roguelike.mapgen.posts import place_posts
from roguelike.mapgen.quests import choose_quest
from roguelike.mapgen.roster import absent, landmark_at
from roguelike.mapgen.shrines import choose_shrine, lay_relic
from roguelike.mapgen.stairs import place_stairs
from roguelike.mapgen.vault_choice import arena_for, choose_vaults
from roguelike.mapgen.vault_placement import place_set_pieces, place_vaults
from roguelike.mapgen.vaults import Vault, vaults_for
from roguelike.mapgen.wares import stock_shops, vary_shelves
from roguelike.maps.building import put_contents, wire
from roguelike.maps.check import level_faults
from roguelike.maps.vaults import OwnVaults
from roguelike.model.item import Item
from roguelike.model.level import Level
from roguelike.model.terrain import Terrain

MAX_ATTEMPTS = 20
ATTEMPTS_PER_VAULT = 4  # After so many, a vault is left out, in case it is the trouble.
DUNGEON_GRID = Grid(60, 36)
CLIMB_GRID = Grid(100, 36)
GENERATORS: dict[str, tuple[Callable[[LevelPlan], None], Grid]] = {
    "town": (towns.lay_out_town, towns.TOWN_GRID),
    "rooms": (buildings.lay_out_rooms, DUNGEON_GRID),
    "cellars": (buildings.lay_out_cellars, DUNGEON_GRID),
    "ruins": (towns.lay_out_ruins, DUNGEON_GRID),
    "caves": (natural.lay_out_caves, DUNGEON_GRID),
    "grove": (natural.lay_out_grove, DUNGEON_GRID),
    "dipping_halls": (waxworks.lay_out_dipping_halls, DUNGEON_GRID),
    "combs": (waxworks.lay_out_combs, DUNGEON_GRID),
    "stumps": (waxworks.lay_out_stumps, DUNGEON_GRID),
    "lakes": (natural.lay_out_lakes, DUNGEON_GRID),
    "canals": (halls.lay_out_canals, DUNGEON_GRID),
    "flues": (flues.lay_out_flues, DUNGEON_GRID),
    "stacks": (flues.lay_out_stacks, DUNGEON_GRID),
    "hypocaust": (flues.lay_out_hypocaust, DUNGEON_GRID),
    "catacombs": (buildings.lay_out_catacombs, DUNGEON_GRID),
    "chasms": (natural.lay_out_chasms, DUNGEON_GRID),
    "wheels": (clockworks.lay_out_wheels, DUNGEON_GRID),
    "assembly": (clockworks.lay_out_assembly, DUNGEON_GRID),
    "escapement": (clockworks.lay_out_escapement, DUNGEON_GRID),
    "foundry": (halls.lay_out_foundry, DUNGEON_GRID),
    "rotunda": (halls.lay_out_rotunda, DUNGEON_GRID),
    "galleries": (silvering.lay_out_galleries, DUNGEON_GRID),
    "facets": (silvering.lay_out_facets, DUNGEON_GRID),
    "kaleidoscope": (silvering.lay_out_kaleidoscope, DUNGEON_GRID),
}
SPOILT_BY_ARENAS = ("chasms", "rotunda")  # The rift would be filled in, or the sanctum left empty.
TOO_SMALL_TO_CLIMB = ("catacombs", "cellars", "ruins", "rotunda")  # They do not grow with the grid.
SHUFFLES = 50  # A region with few generators may have no good order, and then takes the last tried.


class Generated(NamedTuple):
    """A level, with how it came about."""

    level: Level
    plan: LevelPlan
    rejections: list[str]  # What was wrong with each attempt before this one.


def generate_level(
    content: Content, seed: int, depth: int, own: OwnVaults = (), route: Route = ()
) -> Level:
    """The level that a seed gives at this depth of the way down."""
    return generate(content, seed, content.place_at(depth, route), own).level


def generate(
    content: Content, seed: int, place: Place, own: OwnVaults = (), only: str = "", lamps: int = 0
) -> Generated:
    """Make a level, and try again until one passes the checks.

    With `only`, it gets the vault of that name and no other. A level of the way home has so many
    `lamps` burning.
    """
    rival = f" {place.region.id}" if place.region.instead_of else ""
    rng, depth = Stream(seed, f"level {place.id}{rival}"), place.depth
    lay_out, grid = GENERATORS[generator_at(content, seed, place)]
    grid = CLIMB_GRID if place.climb else grid
    vaults = [] if place.climb else _vaults(content, seed, place, own, only)
    rejections: list[str] = []
    while len(rejections) < MAX_ATTEMPTS:
        plan = LevelPlan(content, place, grid, rng)
        plan.absent = absent(content, seed, place)
        plan.landmark = landmark_at(content, seed, place.region, depth)
        plan.arena = arena_for(content, seed, place.region)
        plan.named = named_at(content, seed, place)
        try:
            lay_out(plan)
            if place.climb:
                furnish_climb(plan, lamps)
            elif plan.entrance is None:  # A generator that sets it has furnished the level too.
                _furnish(plan, vaults[len(rejections) // ATTEMPTS_PER_VAULT :])
            level = _level_from(plan, seed)
        except GenerationError as error:
            rejections.append(str(error))
            continue
        fault = next(level_faults(level, [level.entrance], plan.in_vaults), None)
        if fault is None:
            return Generated(level, plan, rejections)
        rejections.append(f"{fault.cause} (vaults: {', '.join(plan.vaults)})")
    raise InputError(
        f"{content.where(place.region, '')}: [{place.region.id}] gave no usable depth {depth} "
        f"for seed {seed} in {MAX_ATTEMPTS} attempts; in the last, {rejections[-1]}"
    )


def _vaults(content: Content, seed: int, place: Place, own: OwnVaults, only: str) -> list[Vault]:
    if only:
        return [vault for vault in vaults_for(content, place.depth, own) if vault.name == only]
    vaults = choose_vaults(content, seed, place, own) + choose_shrine(content, seed, place, own)
    return vaults + choose_quest(content, seed, place)


def _level_from(plan: LevelPlan, seed: int) -> Level:
    assert plan.entrance is not None
    content, region = plan.content, plan.region
    terrain = Terrain(content, plan.layers, region.wall, region.floor)
    level = Level.new(plan.place, region.name, terrain, region.ambient, plan.entrance)
    level.forks, level.signs = plan.forks, plan.signs
    for cell, contents in plan.contents:
        put_contents(level, cell, contents)
    for map_file, frame, placed in plan.wired:
        wire(level, map_file, frame, placed, is_vault=True)
    for prize in _prizes(content, plan.place):
        level.put(Item.new(prize), plan.exit or plan.entrance)
    lay_relic(level, seed)
    dry = plan.ground() & plan.where("bare")
    if not plan.place.climb:
        scatter_items(level, plan, dry & plan.where("transparent"))
    stock_shops(level, plan)
    place_monsters(level, plan, dry)
    vary_shelves(level, seed)
    mutate_some(level, plan, seed)
    if plan.place.climb:
        level.lamps_waiting = plan.lamps
        benight(level)
    return level


def _prizes(content: Content, place: Place) -> list[ItemKind]:
    """What lies at a level's far end."""
    if content.adventure and (rules := content.adventure.levels.get(place.id)):
        return [rules.prize] if rules.prize else []
    at_bottom = place.down is None and not place.climb
    return [kind for kind in content.items.values() if kind.wins] if at_bottom else []


def _furnish(plan: LevelPlan, vaults: list[Vault]) -> None:
    plan.paint(~plan.inner, plan.region.wall)
    place_set_pieces(plan)
    place_vaults(plan, vaults)
    finish_ground(plan)
    place_stairs(plan)
    place_forks(plan)
    place_doors(plan)
    place_sconces(plan)
    place_posts(plan)
    place_obstacles(plan)
    place_cold_lamps(plan)
    place_beams(plan)
    keep_fire_apart(plan)  # A ford, a door or a bridge may have come too near since.


def generator_at(content: Content, seed: int, place: Place) -> str:
    """The name of the generator that lays out this level."""
    if place.climb:
        usable = [name for name in place.region.generators if name != "town"] or ["rooms"]
        return next((name for name in usable if name not in TOO_SMALL_TO_CLIMB), usable[0])
    order = _generator_order(content, seed, place.region)
    return order[(place.depth - place.region.depths.low) % len(order)]


@content_cache(maxsize=64)
def _generator_order(content: Content, seed: int, region: Region) -> list[str]:
    """A region's generators, shuffled so that no two depths in a row share one."""
    rng, depths = Stream(seed, f"generators {region.id}"), region.depths
    above = [generator_at(content, seed, content.place_at(depths.low - 1))] if depths.low else []
    for _ in range(SHUFFLES):
        left = list(region.generators)
        shuffled = [rng.take(left) for _ in region.generators]
        order: list[str] = list(islice(cycle(shuffled), depths.high - depths.low + 1))
        repeats = any(first == second for first, second in pairwise(above + order))
        if not repeats and not (region.arena and order[-1] in SPOILT_BY_ARENAS):
            break
    return order
