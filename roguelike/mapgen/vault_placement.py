"""Building vaults into a level: those chosen for it, and its region's camp or arena."""

import numpy as np

from roguelike.base.geometry import Box, Cell, Mask, grown
from roguelike.content.terrain import GROUND
from roguelike.mapgen.connectivity import make_crossable
from roguelike.mapgen.plan import SAFE_DISTANCE, GenerationError, LevelPlan
from roguelike.mapgen.shapes import IntMap, beside, box
from roguelike.mapgen.vault_choice import Vault
from roguelike.maps.check import exits_of
from roguelike.maps.legend import OUTSIDE
from roguelike.maps.orientation import ORIENTATIONS
from roguelike.maps.reading import MapFile, standard_vaults
from roguelike.model.terrain import Terrain

BORDER = 2  # Room for a way round, inside the level's edge.
NEARBY = 4
FORBIDDEN = 10**6


def place_vaults(plan: LevelPlan, vaults: list[Vault]) -> None:
    """Build each vault that there is room for, a shrine or quest first and then the largest."""
    by_size = sorted(vaults, key=lambda each: -each.map_file.glyphs.size)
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
    for layer, own in zip(plan.layers, orientation.layers(content, drawn), strict=True):
        np.copyto(layer[site], own, where=body)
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
        sums = np.zeros([side + 2 * NEARBY + 1 for side in plan.grid.shape], np.int32)
        sums[NEARBY + 1 : -NEARBY, NEARBY + 1 : -NEARBY] = values
        sums = sums.cumsum(0, dtype=np.int32).cumsum(1, dtype=np.int32)
        low = NEARBY + BORDER - reach
        strips = sums[low + height + 2 * reach :][:rows] - sums[low:][:rows]
        return strips[:, low + width + 2 * reach :][:, :columns] - strips[:, low:][:, :columns]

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


def _clear_exits(plan: LevelPlan, inside: Mask) -> None:
    """Lay ground outside every exit. Joining the level's areas then joins the vault to it."""
    terrain = Terrain(plan.content, plan.layers, plan.region.wall, plan.region.floor)
    exits = exits_of(terrain, ~inside)
    cornered = exits & ~beside(~inside)
    steps = beside(exits) & ~inside
    steps |= grown(cornered & ~grown(steps)) & ~inside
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
    _build_vault(plan, name, standard_vaults(plan.content)[name], aside=True)
    if name not in plan.vaults:
        raise GenerationError(f"there is no room for {name}")
    cells = plan.grid.cells_where(plan.holds(plan.content.terrain[stairs]))
    if len(cells) != 1:
        raise GenerationError(f"{name} must have exactly one {stairs}")
    return cells[0]


def _fill_drops(plan: LevelPlan) -> None:
    """Fill in every pit and chasm, or a jump would take the hero past the boss."""
    drops = [i for i, kind in enumerate(plan.content.terrain_kinds) if kind.swallows == "down"]
    for index in drops:
        pits = (plan.layers == index).any(axis=0)
        plan.paint(pits, plan.region.floor)
        plan.paint(pits, plan.region.debris)


def _assign_stalls(plan: LevelPlan) -> None:
    stalls, shops = plan.grid.cells_where(plan.where("sells")), plan.region.shops
    if len(stalls) < len(shops):
        raise GenerationError(f"{plan.region.camp} has stalls for only {len(stalls)} shops")
    for shop in shops:
        plan.paint_cells([plan.rng.take(stalls)], shop)
    plan.paint_cells(stalls, plan.region.wall)
