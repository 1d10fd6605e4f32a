"""The vaults that a region names: the traders' camp on its first depth, the arena on its last."""

from roguelike.base.geometry import Cell
from roguelike.mapgen.plan import DeadEndError, Plan
from roguelike.mapgen.vault_building import build_vault
from roguelike.maps.vaults import standard_vaults


def place_set_pieces(plan: Plan) -> None:
    if plan.guarded:
        _fill_drops(plan)
        plan.far_end = _build(plan, plan.region.arena, "stairs_down")
    if plan.region.camp and plan.depth == plan.region.depths.low:
        plan.entrance = _build(plan, plan.region.camp, "stairs_up")
        _assign_stalls(plan)


def _build(plan: Plan, name: str, stairs: str) -> Cell:
    """Returns the cell of its stairs."""
    site = build_vault(plan, standard_vaults(plan.content)[name], aside=True)
    if site is None:
        raise DeadEndError(f"there is no room for {name}")
    plan.vaults[name] = site
    cells = plan.grid.cells_where(plan.holds(plan.content.terrain[stairs]))
    if len(cells) != 1:
        raise DeadEndError(f"{name} must have exactly one {stairs}")
    return cells[0]


def _fill_drops(plan: Plan) -> None:
    """Or a jump would take the hero past the boss."""
    drops = [i for i, kind in enumerate(plan.content.terrain_kinds) if kind.swallows == "down"]
    for index in drops:
        pits = (plan.layers == index).any(axis=0)
        plan.paint(pits, plan.region.floor)
        plan.paint(pits, plan.region.debris)


def _assign_stalls(plan: Plan) -> None:
    stalls, shops = plan.grid.cells_where(plan.where("sells")), plan.region.shops
    if len(stalls) < len(shops):
        raise DeadEndError(f"{plan.region.camp} has stalls for only {len(stalls)} shops")
    for shop in shops:
        plan.paint_cell(plan.rng.take(stalls), shop)
    plan.paint(plan.grid.mask_of(stalls), plan.region.wall)
