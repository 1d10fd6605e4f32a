"""Effects on the terrain at the target."""

from itertools import islice

from roguelike.content import effects
from roguelike.content.terrain import GAS, LIQUID
from roguelike.rules import fire
from roguelike.rules.awareness import in_earshot, make_noise
from roguelike.rules.effects.dispatch import Hit, handler
from roguelike.rules.reactions import release_gas


@handler
def _ignite(effect: effects.Ignite, hit: Hit) -> None:
    world, terrain = hit.world, hit.world.level.terrain
    ground = terrain.at(hit.cell)
    if after := ground.burns_to or ground.melts_to:
        terrain.set(hit.cell, after)
    elif ground.boils_to and ground.wet:
        release_gas(terrain, [hit.cell], "boils_to")
    if any(gas.explodes for gas in terrain.gases_at(hit.cell)):
        world.sparks.append(hit.cell)
    if actor := hit.actor:
        fire.set_alight(world, actor)


@handler
def _freeze(effect: effects.Freeze, hit: Hit) -> None:
    terrain = hit.world.level.terrain
    ground = terrain.at(hit.cell)
    if ground.freezes_to:
        # Ice lies on the water that it came from, so that there is something to melt back into.
        terrain.transform([hit.cell], "freezes_to", replacing=not ground.wet)
    if actor := hit.actor:
        fire.put_out(hit.world, actor)


@handler
def _break(effect: effects.Break, hit: Hit) -> None:
    level = hit.world.level
    if pieces := level.terrain.at(hit.cell).breaks_to:
        level.terrain.set(hit.cell, pieces)


@handler
def _dig(effect: effects.Dig, hit: Hit) -> None:
    level, terrain = hit.world.level, hit.world.level.terrain
    for cell in islice(level.grid.ray(hit.by.cell, hit.cell), effect.range) if hit.by else ():
        ground = terrain.at(cell)
        if ground.breaks_to and not ground.walkable:
            terrain.set(cell, ground.breaks_to)
        elif ground is terrain.wall:
            terrain.set(cell, terrain.floor)
        if not level.is_open(cell):
            return


@handler
def _spill(effect: effects.Spill, hit: Hit) -> None:
    terrain, content = hit.world.level.terrain, hit.world.content
    kind = content.terrain[effect.terrain.id]
    ground, pooled = terrain.at(hit.cell), terrain.layers[LIQUID].item(hit.cell)
    if not ground.bare or kind.height == GAS or not kind.walkable:
        return
    if pooled and kind.aflame and (after := ground.burns_to or ground.melts_to):
        terrain.set(hit.cell, after)
    elif not pooled or ground.height == LIQUID:  # Nothing takes the place of a bridge or of ice.
        terrain.change([hit.cell], content.terrain_index[kind], replacing=False)


@handler
def _release(effect: effects.Release, hit: Hit) -> None:
    gas = hit.world.content.terrain[effect.gas.id]
    hit.world.level.terrain.add_gas([hit.cell], gas, effect.amount)


@handler
def _signal(effect: effects.Signal, hit: Hit) -> None:
    world, level = hit.world, hit.world.level
    box = level.grid.around(hit.cell, effect.radius)
    for cell in level.grid.cells_where(level.terrain.where("channel", box), box):
        before = level.terrain.at(cell)
        after = before.signals_to
        if (
            after
            and before.channel == effect.channel
            and (after.walkable or cell not in level.occupants)
        ):
            level.terrain.set(cell, after)
            world.say(before.signal_sound or "Something moves in the walls.", "notice", "door")


@handler
def _noise(effect: effects.Noise, hit: Hit) -> None:
    world = hit.world
    make_noise(world, hit.cell, effect.loudness)
    if effect.sound and in_earshot(world, hit.cell, effect.loudness, [world.hero]):
        world.say(effect.sound, "notice", "noise")
