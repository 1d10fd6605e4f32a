"""The Gloom: a meter that rises in the dark, and lets things out of it at the top."""

import numpy as np

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell
from roguelike.content.kinds import ActorKind
from roguelike.model import events
from roguelike.model.actor import FULL_GLOOM, Actor
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.awareness import alert
from roguelike.rules.energy import energy_to_follow
from roguelike.rules.light import is_lit_by_flame, is_lit_by_terrain
from roguelike.rules.perception import ref

POINT = FULL_GLOOM // 100  # The meter is kept in hundredths of what is shown.
HEARD, SEEN, FULL = STAGES = (40, 70, 100)
RISE, RISE_PER_DEPTH, RISE_ON_CLIMB = 50, 4, 100  # Each turn.
NEW_DEPTH_EASES = 35
COMES_EVERY_IN_DARK, COMES_EVERY_IN_LIGHT = 12, 18  # Turns.
FEWEST_AT_ONCE, DEPTHS_PER_MORE = 2, 6
NEAREST, FARTHEST = 3, 14  # Steps from the hero, at which they come out.


def gloom(world: World) -> int:
    """The meter, from 0 to 100."""
    return world.hero.gloom // POINT


def rise_in_dark(world: World) -> int:
    """How much a turn in the dark adds, in hundredths."""
    usual = RISE_ON_CLIMB if world.level.place.climb else RISE + RISE_PER_DEPTH * world.level.depth
    return odds.boosted(usual, world.hero.traits.gloom_rate) if world.gloom_acts else 0


def is_rising(world: World) -> bool:
    """Whether this turn adds to it. On the way home the dark is rising, and no light holds it."""
    return world.gloom_acts and (world.level.place.climb or not _is_held(world))


def _is_held(world: World) -> bool:
    """Only a light that burns down, wears off or stays put holds it. Any other would be free."""
    level, hero = world.level, world.hero
    if level.omen and not level.omen.flames_hold:
        return is_lit_by_terrain(level, hero.cell)
    return level.view.hero_is_lit and (
        hero.flame is not None
        or any(status.light for status in hero.statuses)
        or (not hero.traits.shaded and _is_lit_by_others(level, hero.cell))
    )


def _is_lit_by_others(level: Level, cell: Cell) -> bool:
    return is_lit_by_terrain(level, cell) or is_lit_by_flame(level, cell)


def turns_until(world: World, points: int) -> int | None:
    """How many turns of darkness would bring the meter to so much, if any would."""
    rise = rise_in_dark(world)
    return max(-((world.hero.gloom - points * POINT) // rise), 0) if rise else None


def deepen(world: World) -> None:
    """Give the Gloom its turn."""
    hero, before = world.hero, gloom(world)
    if is_rising(world):
        darken(world, rise_in_dark(world))
    elif share := hero.traits.gloom_in_light:
        darken(world, rise_in_dark(world) * min(share, 100) // 100)
    if hero.gloom == FULL_GLOOM:
        every = COMES_EVERY_IN_LIGHT if world.level.view.hero_is_lit else COMES_EVERY_IN_DARK
        if before < FULL or world.accrued(100, every):
            _let_one_out(world)


def darken(world: World, hundredths: int) -> None:
    """Raise the meter."""
    before = gloom(world)
    world.hero.gloom = min(world.hero.gloom + hundredths, FULL_GLOOM)
    for stage in STAGES:
        if before < stage <= gloom(world):
            world.emit(events.GloomRose(stage))


def ease(world: World, points: int) -> None:
    """Lower the meter."""
    before = gloom(world)
    world.hero.gloom = max(world.hero.gloom - points * POINT, 0)
    if before >= HEARD:
        world.emit(events.GloomEased(gloom(world)))


def creatures(world: World) -> list[ActorKind]:
    """The kinds that come out, which go by how deep the hero has been."""
    depth, kinds = max(world.deepest, 1), world.content.monsters
    found = [kind for _, kind in sorted(kinds.items()) if kind.of_gloom]
    return [kind for kind in found if kind.depths.low <= depth <= kind.depths.high]


def dissolve(world: World) -> None:
    """Take the Gloom's creatures off a level that the hero is leaving."""
    for monster in [m for m in world.level.monsters if m.kind.of_gloom and m.summoned]:
        world.level.dismiss(monster)


def _let_one_out(world: World) -> None:
    level, kinds = world.level, creatures(world)
    abroad = sum(m.kind.of_gloom and m.summoned and not m.ally for m in level.monsters)
    if abroad >= FEWEST_AT_ONCE + world.deepest // DEPTHS_PER_MORE or not kinds:
        return
    if cells := _nearest_dark(world):
        monster = level.spawn(world.rng.choice(kinds), world.rng.choice(cells))
        _set_loose(world, monster)
        world.emit(events.Emerged(ref(world, monster)))


def _set_loose(world: World, monster: Actor) -> None:
    """Set a new creature hunting. Its death earns nothing, and it acts only after the hero."""
    monster.summoned = monster.relentless = True
    monster.energy = energy_to_follow(world.hero, monster)
    alert(world, monster)


def _nearest_dark(world: World) -> list[Cell]:
    """Free, unlit ground with a way to the hero: the nearest that is not too near."""
    level, view, here = world.level, world.level.view, world.hero.cell
    box = level.grid.around(here, FARTHEST)
    start = level.grid.mask_within(box, here)
    steps = steps_from(start, level.terrain.routes[box] | start)
    # Out of the hero's sight, only the terrain's own light has been worked out with its shadows.
    light = np.where(view.in_line[box], view.light[box], view.lamp_light[box] + view.glow[box])
    dark = (light == 0) & level.terrain.where("bare", box) & (steps >= NEAREST)
    cells = level.grid.cells_where(dark & (steps != UNREACHED), box)
    gaps = {c: steps[level.grid.within(box, c)] for c in cells if c not in level.occupants}
    least = min(gaps.values(), default=0)
    return [cell for cell, gap in gaps.items() if gap <= least + 2]
