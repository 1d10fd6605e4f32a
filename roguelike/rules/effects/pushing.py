"""The `push` effect: actors slide and slam into things, and barrels roll and burst."""

from roguelike.base.geometry import Cell, sign
from roguelike.content import effects
from roguelike.content.terrain import TerrainKind
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.world import World
from roguelike.rules import health, statuses
from roguelike.rules.actions import Events
from roguelike.rules.effects.dispatch import EffectContext, handler
from roguelike.rules.effects.on_places import movable_actor, slide
from roguelike.rules.perception import is_seen
from roguelike.rules.trajectory import Surroundings

BRACED_TURNS = 4
LEAST_SLAM = 2
SLAMS_TO_KILL = 7  # A slam costs a monster this fraction of its health, so that it counts at depth.
FLOUNDER = (effects.Delay(),)
ROLL_RANGE = 6
ROLL_FORCE = 2  # A barrel hits as hard as a push that is cut short by so many cells.


def slam_damage(world: World, victim: Actor, force: int = 1) -> int:
    """What it costs to hit something, with `force` cells of a push still to go."""
    share = 0 if victim is world.hero or victim.kind.boss else victim.max_hp // SLAMS_TO_KILL
    return force * max(share, LEAST_SLAM)


def roll_path(around: Surroundings, start: Cell, step: int) -> tuple[list[Cell], Cell | None]:
    """The cells that a barrel would cross from `start` on, and any cell that would stop it."""
    path = [start]
    while len(path) <= ROLL_RANGE:
        ahead = path[-1] + step
        ground = around.terrain.at(ahead)
        unknown = around.known and not around.world.level.known.item(ahead)
        if unknown or around.actor_at(ahead) or not ground.bare or ground.under:
            return path, ahead
        path.append(ahead)
    return path, None


@handler
def _push(effect: effects.Push, ctx: EffectContext) -> Events:
    world, by, grid = ctx.world, ctx.by, ctx.world.level.grid
    if by is None or by.cell == ctx.cell:
        return
    if world.level.terrain.at(ctx.cell).rolls:
        dx, dy = grid.delta(by.cell, ctx.cell)
        yield from _roll(world, by, ctx.cell, sign(dy) * grid.width + sign(dx))
    elif actor := movable_actor(ctx):
        path = grid.beyond(by.cell, ctx.cell, effect.distance)
        ctx.emit(events.Pushed(ctx.ref(actor)))
        if short := slide(world, actor, path):
            _slam(world, by, actor, short)
            _knock(world, by, path[-short], 1)
        ground = world.level.terrain.at(actor.cell)
        unfooted = ground.deep or (ground.moves_actors and actor.cell != ctx.cell)
        if unfooted and ground.affects(actor.traits) and actor is not world.hero:
            yield from ctx.pass_on(FLOUNDER, actor.cell)
        if effect.braces:
            brace(world, actor)


def _roll(world: World, by: Actor, start: Cell, step: int) -> Events:
    """Roll a barrel. It always ends burst or lost, so that none can stop up a corridor."""
    terrain = world.level.terrain
    barrel = terrain.at(start)
    path, obstacle = roll_path(Surroundings(world), start, step)
    world.emit(events.Rolled(start, is_seen(world, start), barrel))
    terrain.set(start, terrain.floor)
    if is_seen(world, start):  # Or it would be shown there too, for as long as it rolls.
        world.level.remember(start)
    for end in range(1, len(path)):
        yield events.Flew(
            tuple(path[1 : end + 1]), barrel.glyph, barrel.colour, False, thing=barrel
        )
    beyond = terrain.at(obstacle) if obstacle is not None else terrain.floor
    if beyond.swallows and obstacle not in world.level.occupants:
        return
    _burst(world, path[-1], barrel)
    if obstacle is not None:
        _knock(world, by, obstacle, ROLL_FORCE)


def _knock(world: World, by: Actor, cell: Cell, force: int) -> None:
    """Something has run into whatever is on this cell."""
    ground = world.level.terrain.at(cell)
    if other := world.level.occupants.get(cell):
        _slam(world, by, other, force)
    elif ground.rolls:
        _burst(world, cell, ground)


def _burst(world: World, cell: Cell, barrel: TerrainKind) -> None:
    assert barrel.breaks_to
    world.level.terrain.set(cell, barrel.breaks_to)


def _slam(world: World, by: Actor, victim: Actor, force: int) -> None:
    if not victim.kind.boss:
        statuses.interrupt(world, victim)
    health.hurt(world, victim, slam_damage(world, victim, force), "impact", by=by)
    if victim is not world.hero and not victim.kind.boss:
        brace(world, victim)


def brace(world: World, actor: Actor) -> None:
    """Make an actor immovable for a while, or it could be knocked about for ever."""
    if world.level.has_actor(actor) and actor.alive:
        ground, braced = world.level.terrain.at(actor.cell), world.content.statuses["braced"]
        is_lost = ground.swallows and ground.affects(actor.traits)  # As the next event will tell.
        statuses.inflict(world, actor, braced, BRACED_TURNS, told=not is_lost)
