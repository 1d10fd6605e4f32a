"""Effects that add monsters, remake them, or win them over."""

from roguelike.base.geometry import Cell
from roguelike.content import effects
from roguelike.content.kinds import ActorKind
from roguelike.model import events
from roguelike.model.actor import Actor, Side
from roguelike.model.world import World
from roguelike.rules import awareness, terrain_effects
from roguelike.rules.actions import DONE, Events
from roguelike.rules.awareness import alert, provoke
from roguelike.rules.effects.dispatch import EffectContext, handler
from roguelike.rules.effects.footprint import Aim, Area, area
from roguelike.rules.energy import energy_to_follow

LEAST_TO_SPLIT = 4


def _spawn_beside(world: World, kind: ActorKind, centre: Cell, side: Side) -> Actor | None:
    level, hero = world.level, world.hero
    near, safe = level.grid.neighbours(centre), level.terrain.routes_for(kind).passable
    free = [cell for cell in near if level.is_free(cell) and safe.item(cell)]
    if not level.is_open(centre):  # A lever in a wall has a far side, which may be a sealed room.
        joined = level.free_cells_near(hero.cell)
        free = [cell for cell in free if cell in joined]
    if not free:
        return None
    unpaid = DONE.time if hero.energy >= 0 else 0  # If the hero set this off.
    newcomer = level.spawn(kind, world.rng.take(free))
    newcomer.summoned = True
    newcomer.pack.clear()  # Or whatever calls it up would be a mine of loot.
    newcomer.refresh()
    newcomer.energy = energy_to_follow(hero, newcomer, unpaid)
    if side == "hero":
        awareness.enlist(world, newcomer)
    else:
        newcomer.side = side
        alert(world, newcomer)
    return newcomer


@area
def _summon_area(effect: effects.Summon, aim: Aim) -> Area:
    return Area()  # Its children land only on the newcomers.


@handler
def _summon(effect: effects.Summon, ctx: EffectContext) -> Events:
    world, kind = ctx.world, ctx.world.content.monsters[effect.monster.id]
    side: Side = ctx.by.side if ctx.by else "dungeon"
    present = sum(each.kind.base is kind and each.side == side for each in world.level.monsters)
    for _ in range(min(effect.count, effect.most - present)):
        if minion := _spawn_beside(world, kind, ctx.by.cell if ctx.by else ctx.cell, side):
            ctx.emit(events.Summoned(ctx.ref(minion)))
            yield from ctx.pass_on(effect.effects, minion.cell)


@handler
def _split(effect: effects.Split, ctx: EffectContext) -> None:
    world, actor = ctx.world, ctx.actor
    if actor is None or actor is world.hero or actor.kind.boss or actor.hp < LEAST_TO_SPLIT:
        return
    if not actor.kind.named and (twin := _spawn_beside(world, actor.kind, actor.cell, actor.side)):
        ctx.emit(events.Split(ctx.ref(actor)))
        twin.hp = twin.max_hp = actor.hp // 2
        actor.hp = actor.max_hp = actor.hp - twin.hp


@handler
def _transform(effect: effects.Transform, ctx: EffectContext) -> None:
    world, actor, kind = (ctx.world, ctx.actor, ctx.world.content.monsters[effect.monster.id])
    if actor is None or actor is world.hero or actor.kind.boss or actor.kind is kind:
        return
    ctx.emit(events.Transformed(ctx.ref(actor), kind))
    actor.become(kind)
    world.level.note_sides()
    provoke(world, actor, ctx.by)
    terrain_effects.enter(world, actor)


@handler
def _befriend(effect: effects.Befriend, ctx: EffectContext) -> None:
    actor = ctx.actor
    if actor and ctx.by and ctx.by.ally and not actor.ally and not actor.kind.boss:
        awareness.recruit(ctx.world, actor)
