"""What the hero can make out. Messages, the interface and the bot all ask here."""

from copy import copy

from roguelike.base.geometry import Cell
from roguelike.model.actor import Actor
from roguelike.model.events import ActorRef
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules.beat import pressed_cells


def is_seen(world: World, cell: Cell) -> bool:
    """Whether the hero can see the cell."""
    return bool(world.level.view.visible_at[cell])


def is_lit(world: World, cell: Cell) -> bool:
    """Whether light falls on the cell. Out of the hero's line of sight, it counts as dark."""
    view = world.level.view
    return bool(view.in_line_at[cell] and view.light.item(cell))


def can_see(world: World, actor: Actor) -> bool:
    """Whether the hero sees or senses an actor. The unseen show when they shine or are adjacent."""
    hero, level = world.hero, world.level
    if actor is hero:
        return True
    if level.view.visible_at[actor.cell]:
        hidden = actor.traits.unseen and not (actor.traits.lights or actor.flame)
        if not hidden or level.grid.distance(actor.cell, hero.cell) == 1:
            return True
    senses = hero.traits.senses
    return senses > 0 and level.grid.distance(actor.cell, hero.cell) <= senses


def ref(world: World, actor: Actor) -> ActorRef:
    """The actor as it is now, and whether the hero can see it, for an event to keep."""
    return ActorRef(actor.id, actor.kind, actor.cell, actor.side, can_see(world, actor), actor.name)


def item_ref(world: World, item: Item) -> Item:
    """A copy of the item as it now appears, for an event to keep."""
    return copy(world.apparent(item))


def seen_at(world: World, cell: Cell) -> Actor | None:
    """Whoever the hero can see on the cell."""
    actor = world.level.occupants.get(cell)
    return actor if actor and can_see(world, actor) else None


def visible_monsters(world: World) -> list[Actor]:
    """The monsters that the hero can make out, nearest first, friends included."""
    level = world.level
    visible, senses = level.view.visible_at, world.hero.traits.senses
    seen = [m for m in level.monsters if (visible[m.cell] or senses) and can_see(world, m)]
    return _nearest_first(world, seen)


def visible_foes(world: World) -> list[Actor]:
    """The enemies in sight, nearest first. One sensed beyond a wall is no threat yet."""
    in_line, opposes = world.level.view.in_line_at, world.hero.opposes
    foes = [m for m in world.level.monsters if in_line[m.cell] and opposes(m) and can_see(world, m)]
    return _nearest_first(world, foes)


def _nearest_first(world: World, monsters: list[Actor]) -> list[Actor]:
    if len(monsters) > 1:
        distance, here = world.level.grid.distance, world.hero.cell
        monsters.sort(key=lambda monster: distance(here, monster.cell))
    return monsters


def marked_cells(world: World) -> list[Cell]:
    """Where the hero can see that a wind-up will land, or that the beat will do harm."""
    return windup_cells(world) + pressed_cells(world)


def windup_cells(world: World) -> list[Cell]:
    """Where the hero can see that a wind-up will land."""
    marked = [*world.level.view.stray_marks]
    for monster in world.level.monsters:
        if monster.windup:
            marked += [cell for cell in monster.windup.cells if is_seen(world, cell)]
    return marked
