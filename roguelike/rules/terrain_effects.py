"""What terrain does to whoever is on it: the hero, a monster, or a thrown thing."""

from roguelike.base.geometry import Cell
from roguelike.content.terrain import GROUND, TerrainKind
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.item import Item
from roguelike.model.wiring import Wiring
from roguelike.model.world import Trigger, World
from roguelike.rules import fire
from roguelike.rules.health import hurt
from roguelike.rules.perception import is_seen, item_ref, ref
from roguelike.rules.statuses import interrupt

BREATH_TURNS = 6
DROWNING_DAMAGE = 3


def enter(world: World, actor: Actor) -> None:
    """Apply the ground to an actor that has just arrived on it."""
    ground = world.level.terrain.at(actor.cell)
    if ground.affects(actor.traits):
        _soak_or_scorch(world, actor, ground)
        if ground.on_enter and ground.hazard and not ground.swallows:
            world.emit(events.TrapSprung(ref(world, actor), ground))
        _tread(world, actor.cell, ground)


def exchange(world: World, first: Actor, second: Actor) -> None:
    """Swap two actors, each of whom then enters the other's ground."""
    first.cell, second.cell = second.cell, first.cell
    for actor, start in ((first, second.cell), (second, first.cell)):
        world.level.occupants[actor.cell] = actor
        world.emit(events.Moved(ref(world, actor), start))
    for actor in (first, second):
        interrupt(world, actor)
        enter(world, actor)


def stand(world: World, actor: Actor, ground: TerrainKind) -> None:
    """Apply a turn of the ground to an actor that is on it."""
    if not ground.affects(actor.traits):
        return
    _soak_or_scorch(world, actor, ground)
    if ground.on_stand:
        world.triggers.append(Trigger(ground.on_stand, ground, actor.cell))
    if ground.deep:
        actor.submerged += 1
        if actor.submerged > BREATH_TURNS:
            hurt(world, actor, DROWNING_DAMAGE, "drowning", "drowning")
        elif actor.submerged == BREATH_TURNS - 2 and actor is world.hero:
            world.emit(events.OutOfBreath())


def breathe(world: World, actor: Actor) -> None:
    """Apply a turn of any gas to an actor that is in it."""
    for gas in world.level.terrain.gases_at(actor.cell):
        if gas.on_stand and gas.affects(actor.traits):
            world.triggers.append(Trigger(gas.on_stand, gas, actor.cell))


def settle(world: World, scorch: bool) -> None:
    """Let ground that has just changed, or been dropped on, act on whatever is there.

    Nothing waits for the end of the turn, in which a quick monster could walk off thin air. New
    flames, though, burn only if they are to `scorch`.
    """
    level, terrain = world.level, world.level.terrain
    cells, terrain.unsettled = terrain.unsettled, []
    for cell in dict.fromkeys(cells):
        actor, ground = level.occupants.get(cell), terrain.at(cell)
        if actor and actor.alive and ground.affects(actor.traits):
            if scorch or not ground.aflame:
                _soak_or_scorch(world, actor, ground)
            if ground.swallows:
                world.triggers.append(Trigger(ground.on_enter, ground, cell))
        if level.has_lit_item(cell):
            fire.kindle(world, cell)
        if cell in level.items:
            swallow_items(world, cell)


def work_channel(world: World, wiring: Wiring, channel: str) -> None:
    """Work all of a map's gates and cages that are on a channel."""
    for cell in wiring.cells_on.get(channel, ()):
        answer_signal(world, cell)


def answer_signal(world: World, cell: Cell) -> None:
    """Work a gate or a cage. One that would shut on somebody waits until they have gone."""
    level = world.level
    before = level.terrain.at(cell)
    if not (after := before.signals_to):
        return
    if not after.walkable and cell in level.occupants:
        if cell not in level.signalled:
            level.signalled.append(cell)
        elif after.signals_to is before:  # Shut and opened again, so it is as it was.
            level.signalled.remove(cell)
        return
    level.terrain.set(cell, after)
    world.emit(events.SignalAnswered(cell, True, before))
    for item in list(level.items.get(cell, ())):
        if item.kind.wins or not (after.walkable or before.on_take):  # Only a gift is shut in.
            level.remove(item, cell)
            level.drop(item, level.shelf_near(cell))


def answer_blocked_signals(world: World) -> None:
    """Shut the gates and cages that were kept open by somebody who has now gone."""
    level = world.level
    for cell in [cell for cell in level.signalled if cell not in level.occupants]:
        level.signalled.remove(cell)
        answer_signal(world, cell)


def lay_down(world: World, item: Item, cell: Cell) -> Cell:
    """Put an item on the ground, where it may spring a trap, start a fire, or be lost."""
    spring(world, cell)
    return world.level.drop(item, cell)


def spring(world: World, cell: Cell) -> None:
    """Set off any trap or plate on a cell that something has landed on."""
    ground = world.level.terrain.at(cell)
    if ground.on_enter and ground.height == GROUND:
        _tread(world, cell, ground)


def swallow_items(world: World, cell: Cell) -> None:
    """Put out the items that lie in water, and lose those over lava or a chasm.

    The prize is left on the nearest firm ground, or the game could no longer be won.
    """
    level = world.level
    ground = level.terrain.at(cell)
    for item in level.items.get(cell, ()) if ground.wet else ():
        if item.lit:
            item.lit = False
            world.emit(events.FloorFlameQuenched(cell, is_seen(world, cell), item_ref(world, item)))
    for item in list(level.items.get(cell, ())) if ground.swallows else ():
        level.remove(item, cell)
        if item.kind.wins:
            level.put(item, level.shelf_near(cell))
            continue
        if ground.swallows == "down":
            world.fallen_to(level.place.down).items.append(item)
        world.emit(events.ItemLost(cell, is_seen(world, cell), item_ref(world, item), ground))


def _soak_or_scorch(world: World, actor: Actor, ground: TerrainKind) -> None:
    if ground.aflame:
        fire.set_alight(world, actor)
    elif ground.wet:
        fire.put_out(world, actor)
        if ground.deep:
            fire.snuff(world, actor)


def _tread(world: World, cell: Cell, ground: TerrainKind) -> None:
    if ground.on_enter:
        world.triggers.append(Trigger(ground.on_enter, ground, cell))
    if ground.tramples_to:
        world.level.terrain.set(cell, ground.tramples_to)
