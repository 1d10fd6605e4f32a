"""Effects that move an actor. Being moved spoils a wind-up."""

from roguelike.base.geometry import Cell
from roguelike.content import effects
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.world import World
from roguelike.rules import health, sight, statuses, terrain_effects
from roguelike.rules.effects.dispatch import EffectContext, handler
from roguelike.rules.effects.footprint import Aim, Area, area
from roguelike.rules.perception import ref
from roguelike.rules.trajectory import trace

TELEPORT_DISTANCE = 12


def is_movable(actor: Actor) -> bool:
    """Whether others can move it."""
    return not (actor.kind.boss or actor.traits.steadfast or actor.traits.holds)


def movable_actor(ctx: EffectContext) -> Actor | None:
    """Whoever is on the effect's cell, if its source can move them."""
    actor = ctx.actor
    if actor is None or _is_held(ctx, actor):
        return None
    return actor if is_movable(actor) or actor is ctx.source else None


def _is_held(ctx: EffectContext, actor: Actor) -> bool:
    """Whether it is held fast, which shows."""
    if actor.traits.holds:
        ctx.emit(events.Struggled(ctx.ref(actor)))
    return actor.traits.holds


def _place(world: World, actor: Actor, cell: Cell) -> None:
    if cell != actor.cell:
        statuses.interrupt(world, actor)
        start = actor.cell
        world.level.move(actor, cell)
        world.emit(events.Moved(ref(world, actor), start))
        terrain_effects.enter(world, actor)
        if actor is world.hero:
            sight.update_sight(world)


def slide(world: World, actor: Actor, path: list[Cell]) -> int:
    """Move an actor along a path, and return how far short it stops. The hero stops at a brink."""
    level, end, travelled = world.level, actor.cell, 0
    for cell in path:
        ground = level.terrain.at(cell)
        gulf = ground.swallows and ground.affects(actor.traits)
        if not level.is_free(cell) or (gulf and actor is world.hero):
            break
        end, travelled = cell, travelled + 1
        if gulf:
            travelled = len(path)
            break
    _place(world, actor, end)
    return len(path) - travelled


@handler
def _pull(effect: effects.Pull, ctx: EffectContext) -> None:
    level, actor, sender = ctx.world.level, movable_actor(ctx), ctx.sender
    if actor and sender and (gap := level.grid.distance(ctx.cell, sender.cell) - 1) > 0:
        ctx.emit(events.Pulled(ctx.ref(actor)))
        path = trace(level.grid, level.is_open, ctx.cell, sender.cell, gap + 1)
        slide(ctx.world, actor, path[: min(gap, effect.distance)])


@area
def _swap_area(effect: effects.Swap, aim: Aim) -> Area:
    other, ground = aim.around.actor_at(aim.cell), aim.around.terrain.at(aim.cell)
    moves = other and is_movable(other) and not ground.swallows
    return Area([aim.cell], landing=aim.cell if moves else None)


@handler
def _swap(effect: effects.Swap, ctx: EffectContext) -> None:
    world, actor, sender = ctx.world, movable_actor(ctx), ctx.sender
    if actor is None or sender is None or actor is sender:
        return
    if _is_held(ctx, sender):
        return
    gulfs = any(world.level.terrain.at(each.cell).swallows for each in (actor, sender))
    if not (gulfs and world.hero in (actor, sender)):
        ctx.emit(events.Swapped(ctx.ref(sender), ctx.ref(actor)))
        terrain_effects.exchange(world, sender, actor)
        sight.update_sight(world)


@area
def _leap_area(effect: effects.Leap, aim: Aim) -> Area:
    around, leaper = aim.around, aim.source
    if leaper and not leaper.traits.holds:
        reach = around.grid.distance(leaper.cell, aim.cell)
        for cell in reversed(around.line(leaper.cell, aim.cell, reach)):
            ground = around.terrain.at(cell)
            if not (around.actor_at(cell) or (ground.swallows and ground.affects(leaper.traits))):
                return Area([aim.cell], landing=cell)
    return Area([aim.cell])


@handler
def _leap(effect: effects.Leap, ctx: EffectContext) -> None:
    sender = ctx.sender
    if sender is None or _is_held(ctx, sender):
        return
    if (landing := _leap_area(effect, ctx.aim).landing) is not None:
        _place(ctx.world, sender, landing)


@handler
def _teleport(effect: effects.Teleport, ctx: EffectContext) -> None:
    if actor := movable_actor(ctx):
        world, grid = ctx.world, ctx.world.level.grid
        most = effect.within or max(grid.shape)
        free = [cell for cell in world.level.landings() if grid.distance(cell, ctx.cell) <= most]
        least = min(TELEPORT_DISTANCE, (most + 1) // 2) if effect.within else TELEPORT_DISTANCE
        far = [cell for cell in free if grid.distance(cell, ctx.cell) >= least]
        if free:
            ctx.emit(events.Teleported(ctx.ref(actor)))
            _place(world, actor, world.rng.choice(far or free))


@handler
def _fall(effect: effects.Fall, ctx: EffectContext) -> None:
    world, level, actor = ctx.world, ctx.world.level, ctx.actor
    if (
        not actor
        or actor.traits.flies
        or actor.kind.boss
        or (actor is world.hero and world.falling)
    ):
        return
    amount = effect.damage.roll(world.rng)
    ctx.emit(events.Fell(ctx.ref(actor)))
    health.hurt(world, actor, amount, "fall", "a fall")
    terrain_effects.swallow_items(world, ctx.cell)
    if actor is world.hero and actor.alive:
        # Under a seal, or at the bottom of the dungeon, there is only a ledge and a climb back up.
        below = None if level.guarded else level.place.down
        below = level.place.up if level.place.side else below  # A fall puts the hero out.
        world.destination, world.falling = below or level.id, True
    elif actor.alive:
        level.dismiss(actor)
        world.fallen_to(level.place.down).monsters.append(actor)
