"""How a boss gets over its wounds, so that none is worn down between rests or from a safe perch."""

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.world import World
from roguelike.rules.habits import habits_seen, start_tally
from roguelike.rules.health import heal
from roguelike.rules.perception import ref

LEFT_ALONE = 30  # The hero's turns without an attack on a boss: enough to see off what it summons.
MENDS_PERCENT = 5


def mend(world: World, boss: Actor) -> None:
    """Give a boss a turn's healing, if it is being left alone or has no way to the hero."""
    if boss.traits.unhealing or not boss.alive:
        return
    if habits_seen(world, boss).stalling >= LEFT_ALONE or _is_cut_off(world, boss):
        world.emit(events.Mended(ref(world, boss)))
        heal(world, boss, max(boss.max_hp * MENDS_PERCENT // 100, 1))


def _is_cut_off(world: World, boss: Actor) -> bool:
    """Whether walls, gulfs or deep water part it from the hero. Lesser hazards do not count."""
    grid, terrain, hero = world.level.grid, world.level.terrain, world.hero
    if not boss.relentless or grid.distance(boss.cell, hero.cell) <= 1:
        return False
    firm = terrain.where("walkable") & ~terrain.where("swallows") & ~terrain.where("deep")
    ground = firm | terrain.routes_for(boss.kind).passable
    steps = steps_from(grid.mask_of([boss.cell]), ground)
    return all(steps.item(cell) == UNREACHED for cell in grid.neighbours(hero.cell))


def start_over(world: World, boss: Actor) -> None:
    """Make a boss as it was before the fight, for a hero who has been away from its depth."""
    boss.hp, boss.phase, boss.tally = boss.max_hp, 0, None
    boss.ready_at.clear()
    boss.statuses.clear()
    boss.refresh()
    world.level.note_sides()
    if boss.relentless:
        start_tally(world, boss)
