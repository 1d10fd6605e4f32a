"""Moving the hero between levels."""

from roguelike.base.distance import steps_from
from roguelike.base.geometry import Cell
from roguelike.mapgen.generate import generate_level
from roguelike.model.actor import Actor
from roguelike.model.level import Level
from roguelike.model.world import TICKS_PER_TURN, Fallen, World
from roguelike.rules.awareness import NOTICED_IN_LIGHT
from roguelike.rules.choices import reach_depth
from roguelike.rules.fire import burn_on_floor


def change_level(world: World, depth: int) -> None:
    hero, old = world.hero, world.level
    del old.occupants[hero.cell]
    followers = [] if world.falling else _leave_together(old)
    old.view.pools.clear()
    old.left_at = world.tick
    old.view.forget()  # A loaded level has no view, and this one must behave the same.
    world.left_levels[old.depth] = old
    revisited = world.left_levels.pop(depth, None)
    level = revisited or generate_level(world.content, world.seed, depth, world.vaults)
    if world.barren and not revisited:
        level.monsters.clear()
        level.occupants.clear()
        level.items.clear()
    world.level, world.destination = level, None
    fell, world.falling = world.falling, False
    landings = level.landings() if fell or depth in world.fallen else []
    stairs = arrival(level, -1 if depth > old.depth else 1)
    hero.cell = (
        world.rng.choice(_away_from_bosses(level, landings)) if fell and landings else stairs
    )
    level.occupants[hero.cell] = hero
    _land_the_fallen(world, [cell for cell in landings if cell != hero.cell])
    _arrive_together(world, followers)
    for monster in level.monsters:
        monster.windup = None
        if monster.kind.boss and level is not old:  # Or it could be worn down between rests.
            monster.hp = monster.max_hp
    if revisited:  # A level stands still while the hero is away, but its torches do not.
        burn_on_floor(world, world.tick // TICKS_PER_TURN - level.left_at // TICKS_PER_TURN)
    way = "fall" if fell else "descend" if depth > old.depth else "climb"
    world.say(f"You {way} to {f'depth {depth}' if depth else level.title}.", "notice", "stairs")
    region = world.content.region_at(depth)
    if not revisited and depth == region.depths.low and region.about:
        world.say(region.about, "notice")
    reach_depth(world)


def _away_from_bosses(level: Level, cells: list[Cell]) -> list[Cell]:
    lairs = [monster.cell for monster in level.monsters if monster.kind.boss]
    far = [c for c in cells if all(level.grid.distance(c, b) > NOTICED_IN_LIGHT for b in lairs)]
    return far or cells


def _leave_together(level: Level) -> list[Actor]:
    """Every ally that can move follows, so that nobody has to wait at the stairs for one."""
    followers = [m for m in level.monsters if m.ally and not (m.traits.holds or m.kind.confined)]
    for follower in followers:
        level.dismiss(follower)
    return followers


def _arrive_together(world: World, followers: list[Actor]) -> None:
    if not followers:
        return
    level = world.level
    steps = steps_from(level.grid.mask_of([world.hero.cell]), level.terrain.routes)
    nearest = sorted(level.landings(), key=steps.item)
    for follower, cell in zip(followers, nearest, strict=False):
        follower.cell = cell
        level.admit(follower)
    if stranded := followers[len(nearest) :]:
        world.fallen_to(level.depth).monsters += stranded


def _land_the_fallen(world: World, landings: list[Cell]) -> None:
    level = world.level
    fallen = world.fallen.pop(level.depth, Fallen())
    for item in fallen.items:
        level.put(item, world.rng.choice(landings or [world.hero.cell]))
    for monster in fallen.monsters[: len(landings)]:
        monster.cell = monster.goal = world.rng.take(landings)  # Its old goal is a depth above.
        level.admit(monster)


def arrival(level: Level, way: int) -> Cell:
    """The stairs that lead `way`, or the nearest free cell if they are taken or missing."""
    stairs = level.stairs(way) or level.entrance
    if level.is_free(stairs):
        return stairs
    free = filter(level.is_free, level.grid.cells_where(level.terrain.routes))
    return min(free, key=lambda cell: level.grid.distance(cell, stairs), default=stairs)
