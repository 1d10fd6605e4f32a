"""Building vaults into a level: those chosen for it, and its region's camp or arena."""

from functools import cache

import numpy as np

from roguelike.base.geometry import Box, Cell, Mask, grown
from roguelike.content.terrain import GROUND
from roguelike.mapgen.connectivity import make_crossable
from roguelike.mapgen.plan import SAFE_DISTANCE, GenerationError, LevelPlan
from roguelike.mapgen.shapes import IntMap, Weights, beside, box, weighted_sums
from roguelike.mapgen.vaults import Vault
from roguelike.maps.check import exits_of
from roguelike.maps.legend import OUTSIDE
from roguelike.maps.orientation import ORIENTATIONS
from roguelike.maps.reading import MapFile
from roguelike.maps.vaults import vault_map

BORDER = 2  # Room for a way round, inside the level's edge.
NEARBY = 4
FORBIDDEN = 10**6


def place_vaults(plan: LevelPlan, vaults: list[Vault]) -> None:
    """Build each vault that there is room for, a shrine or quest first and then the largest."""
    by_size = sorted(vaults, key=lambda each: -each.size)
    for vault in sorted(by_size, key=lambda each: not (each.is_shrine or each.is_quest)):
        _build_vault(plan, vault.name, vault.map_file)


def _build_vault(plan: LevelPlan, name: str, map_file: MapFile, aside: bool = False) -> None:
    """Build a vault, if there is room. `aside` keeps it to the east or west end."""
    content, region, index = plan.content, plan.region, plan.content.terrain_index
    orientation = plan.rng.choice(ORIENTATIONS)
    body = orientation.array(map_file.glyphs != OUTSIDE)
    site = _best_site(plan, body.shape[0], body.shape[1], aside)
    if site is None:
        return

    drawn, placed = map_file.roll(plan.rng)
    stone = np.arange(len(content.terrain_kinds), dtype=np.uint8)
    stone[index[content.terrain["wall"]]] = index[region.wall]
    stone[index[content.terrain["floor"]]] = index[region.floor]
    drawn[GROUND] = stone.take(drawn[GROUND])
    plan.paste(site, orientation.layers(content, drawn), body)
    height, width = map_file.glyphs.shape
    frame = orientation.frame(plan.grid, site[1].start, site[0].start, width, height)
    plan.contents += [(frame.cell((x, y)), contents) for x, y, contents in placed]
    plan.wired.append((map_file, frame, placed))

    inside = plan.blank()
    inside[site] = body
    plan.reserved |= inside
    plan.in_vaults |= inside
    plan.vaults[name] = site
    _clear_exits(plan, inside)


def _best_site(plan: LevelPlan, height: int, width: int, aside: bool) -> Box | None:
    """The place that covers least of what is already built, and yet lies close to it."""
    rows = plan.grid.height - height - 2 * BORDER + 1
    columns = plan.grid.width - width - 2 * BORDER + 1
    if rows < 1 or columns < 1:
        return None

    def totals(values: Mask | IntMap, reach: int) -> IntMap:
        """For each site, the sum over it and `reach` cells around it."""
        down = _covered(plan.grid.height, height, reach)
        return weighted_sums(down, values, _covered(plan.grid.width, width, reach))

    built = ~plan.holds(plan.region.wall)
    worth = built + np.int32(5) * plan.landmarks + np.int32(FORBIDDEN) * grown(plan.reserved)
    if plan.entrance:
        worth[plan.grid.around(plan.entrance, SAFE_DISTANCE)] = FORBIDDEN
    harm = totals(worth, 1) - np.minimum(totals(built, NEARBY), 24) // 2
    harm += plan.rng.percents(harm.shape) // 12
    if aside:
        harm[:, NEARBY:-NEARBY] = FORBIDDEN
    y, x = divmod(int(harm.argmin()), columns)
    return box(x + BORDER, y + BORDER, width, height) if harm[y, x] < FORBIDDEN // 2 else None


@cache
def _covered(length: int, side: int, reach: int) -> Weights:
    """For each place that a vault's side could have along the map's, the cells within reach."""
    offsets = np.arange(length) - np.arange(BORDER, length - side - BORDER + 1)[:, None]
    return np.asarray((offsets >= -reach) & (offsets < side + reach), np.float64)


def _clear_exits(plan: LevelPlan, inside: Mask) -> None:
    """Lay ground outside every exit. Joining the level's areas then joins the vault to it."""
    outside = ~inside
    exits = exits_of(plan.top, plan.layers, outside)
    steps = beside(exits) & outside
    if (cornered := exits & ~beside(outside)).any():
        steps |= grown(cornered & ~grown(steps)) & outside
    make_crossable(plan, steps & ~plan.ground())
    plan.tunnels &= ~steps
    plan.kept_clear |= steps


def place_set_pieces(plan: LevelPlan) -> None:
    """Build the region's arena on its last depth, and its traders' camp on its first."""
    if plan.guarded:
        _fill_drops(plan)
        plan.exit = _build_set_piece(plan, plan.arena, "stairs_down")
    if plan.region.camp and plan.depth == plan.region.depths.low:
        plan.entrance = _build_set_piece(plan, plan.region.camp, "stairs_up")
        _assign_stalls(plan)


def _build_set_piece(plan: LevelPlan, name: str, stairs: str) -> Cell:
    """Build a vault that the level must have, and return the cell of its stairs."""
    _build_vault(plan, name, vault_map(plan.content, name), aside=True)
    if name not in plan.vaults:
        raise GenerationError(f"there is no room for {name}")
    cells = plan.grid.cells_where(plan.holds(plan.content.terrain[stairs]))
    if len(cells) != 1:
        raise GenerationError(f"{name} must have exactly one {stairs}")
    return cells[0]


def _fill_drops(plan: LevelPlan) -> None:
    """Fill in every pit and chasm, or a jump would take the hero past the boss."""
    is_drop = np.array([kind.swallows == "down" for kind in plan.content.terrain_kinds])
    pits = is_drop.take(plan.layers).any(axis=0)
    plan.paint(pits, plan.region.floor)
    plan.paint(pits, plan.region.debris)


def _assign_stalls(plan: LevelPlan) -> None:
    stalls, shops = plan.grid.cells_where(plan.where("sells")), plan.region.shops
    if len(stalls) < len(shops):
        raise GenerationError(f"{plan.region.camp} has stalls for only {len(stalls)} shops")
    for shop in shops:
        plan.paint_cells([plan.rng.take(stalls)], shop)
    plan.paint_cells(stalls, plan.region.wall)
