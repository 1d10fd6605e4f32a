"""Effects on the terrain at the target."""

from roguelike.content import effects
from roguelike.content.terrain import GAS, LIQUID, TerrainKind
from roguelike.model import events
from roguelike.model.level import ConjuredTerrain
from roguelike.model.world import TICKS_PER_TURN, Signal
from roguelike.rules import fire, terrain_effects
from roguelike.rules.beams import cast_beams
from roguelike.rules.effects.dispatch import EffectContext, handler
from roguelike.rules.noise import in_earshot, make_noise
from roguelike.rules.reactions import release_gas


@handler
def _ignite(effect: effects.Ignite, ctx: EffectContext) -> None:
    world, terrain = ctx.world, ctx.world.level.terrain
    ground = terrain.at(ctx.cell)
    if after := ground.burns_to or ground.melts_to:
        terrain.set(ctx.cell, after)
    elif ground.boils_to and ground.wet:
        release_gas(terrain, [ctx.cell], "boils_to")
    if any(gas.explodes for gas in terrain.gases_at(ctx.cell)):
        world.sparks.append(ctx.cell)
    if actor := ctx.actor:
        fire.set_alight(world, actor)


@handler
def _freeze(effect: effects.Freeze, ctx: EffectContext) -> None:
    terrain = ctx.world.level.terrain
    ground = terrain.at(ctx.cell)
    if ground.freezes_to:
        # Ice lies on the water that it came from, so that there is something to melt back into.
        terrain.transform([ctx.cell], "freezes_to", replacing=not ground.wet)
    if actor := ctx.actor:
        fire.put_out(ctx.world, actor)


@handler
def _break(effect: effects.Break, ctx: EffectContext) -> None:
    level = ctx.world.level
    if pieces := level.terrain.at(ctx.cell).breaks_to:
        level.terrain.set(ctx.cell, pieces)


@handler
def _swivel(effect: effects.Swivel, ctx: EffectContext) -> None:
    level = ctx.world.level
    box = level.grid.around(ctx.cell, effect.radius)
    mirrors = level.grid.cells_where(level.terrain.where("is_mirror", box), box)
    level.terrain.transform(mirrors, "pushes_to")
    if level.terrain.has_beams:  # What follows may go by where they now fall.
        cast_beams(ctx.world)


@handler
def _spill(effect: effects.Spill, ctx: EffectContext) -> None:
    terrain, content = ctx.world.level.terrain, ctx.world.content
    kind = content.terrain[effect.terrain.id]
    ground, pooled = terrain.at(ctx.cell), terrain.layers[LIQUID].item(ctx.cell)
    if not ground.bare or kind.height == GAS or not kind.walkable:
        return
    if pooled and kind.aflame and (after := ground.burns_to or ground.melts_to):
        terrain.set(ctx.cell, after)
    elif not pooled or ground.height == LIQUID:  # Nothing takes the place of a bridge or of ice.
        terrain.change([ctx.cell], kind, replacing=False)
        if effect.lasts:
            until = ctx.world.tick + effect.lasts * TICKS_PER_TURN
            ctx.world.level.conjured[ctx.cell] = ConjuredTerrain(kind, ground, until)


@handler
def _release(effect: effects.Release, ctx: EffectContext) -> None:
    gas = ctx.world.content.terrain[effect.gas.id]
    ctx.world.level.terrain.add_gas([ctx.cell], gas, effect.amount)


@handler
def _signal(effect: effects.Signal, ctx: EffectContext) -> None:
    world, level = ctx.world, ctx.world.level
    if isinstance(ctx.source, TerrainKind) and (wiring := level.wiring_at(ctx.cell)):
        terrain_effects.work_channel(world, wiring, wiring.channels[ctx.cell])
        world.cues.append(Signal(level, wiring, wiring.channels[ctx.cell]))
        return
    box = level.grid.around(ctx.cell, effect.radius)
    for cell in level.grid.cells_where(level.terrain.where("channel", box), box):
        if level.terrain.at(cell).channel == effect.channel and not level.wiring_at(cell):
            terrain_effects.answer_signal(world, cell)


@handler
def _noise(effect: effects.Noise, ctx: EffectContext) -> None:
    world = ctx.world
    make_noise(world, ctx.cell, effect.loudness)
    heard = bool(effect.sound and in_earshot(world, ctx.cell, effect.loudness, [world.hero]))
    world.emit(events.NoiseMade(ctx.cell, heard, effect.sound))
