"""Checking a world that was read from a file. Its types are right, but it may be impossible."""

from collections.abc import Container, Iterable

from msgspec import structs

from roguelike.base.geometry import Cell
from roguelike.content.regions import MAX_DEPTH
from roguelike.content.terrain import GAS
from roguelike.model.actor import FULL_GLOOM, HERO_ID, PACK_LETTERS, Actor
from roguelike.model.codec import decode
from roguelike.model.item import Item
from roguelike.model.level import Level
from roguelike.model.wiring import Wiring
from roguelike.model.world import World

LARGEST = 10**15  # No game gets near it, and play cannot carry it past what a save can hold.
MOST_ENERGY = 10**7  # In either direction. More would take minutes to work off.


def check_world(world: World, checked: Container[Level] = ()) -> None:
    """Raise `ValueError` for whatever the rules would trip over, but for levels already checked."""
    hero, level = world.hero, world.level
    for name, each in (*world.left_levels.items(), (level.id, level)):
        _require(each.id == name, "a level is in the wrong place")
        if each not in checked:
            check_level(each)
    _require(level.id not in world.left_levels, "a level is there twice")
    _require(world.destination in (None, *world.content.places), "the hero is bound for no level")
    _require(hero.id == HERO_ID and hero.ally, "the hero is missing")
    _require(hero.alive or world.ending, "the hero is dead, and yet plays on")
    _require(all(other.cell != hero.cell for other in level.monsters), "two share a cell")
    _check_actor(hero, level)
    _check_numbers(world.tick, world.commands, world.deepest, world.rng.drawn, world.ran_dry)
    _check_numbers(*world.slain.values(), *world.met.values(), *(m.repeats for m in world.log))
    for question in world.questions:
        home = world.levels.get(question.level)
        wirings = home.wirings[question.wiring :] if home else []
        _require(wirings and question.line < len(wirings[0].lines), "a question has no asker")
    _require(world.adventure or not world.in_adventure, "its mod is no longer an adventure")
    if world.attempt:
        arrival = decode(world.attempt.arrival, World, world.content)
        _require(not (arrival.attempt or arrival.halted), "a level has no beginning")
        _require(arrival.level.id == level.id, "a level begins on another")
        check_world(structs.replace(arrival, left_levels=world.left_levels), checked)
    for pursuer in world.pursuers:
        _check_actor(pursuer.monster, None)
        origin = world.levels.get(pursuer.origin)
        _require(origin and pursuer.path and pursuer.since < pursuer.due, "a pursuer is lost")
        _require(pursuer.since <= world.tick, "a pursuer has yet to set out")
        _check_inner(origin or level, pursuer.path)
    for fallen in world.fallen.values():
        _check_items(fallen.items)
        for monster in fallen.monsters:
            _check_actor(monster, None)


def check_level(level: Level) -> None:
    """The same, for one level."""
    terrain, shape = level.terrain, level.grid.shape
    maps = (level.memory.indexes, level.known, level.examined, level.fumes)
    _require(min(shape) >= 3 and all(m.shape == shape for m in maps), "a map has the wrong shape")
    _require(level.mapped is None or level.mapped.shape == shape, "a map has the wrong shape")
    places = terrain.content.places
    _require(level.id in places, f"there is no level {level.id[:60]!r}")
    if level.is_numbered or not level.depth:
        _require(level.place.depth == level.depth, "a level is at no depth")
    _require(0 <= level.depth <= MAX_DEPTH, "a level is at no depth")  # An adventure's may move.
    _require(all(name in places for name in level.exits.values()), "stairs lead to no level")
    _require(level.door is None or level.door in level.exits, "a side door leads to no level")
    _check_inner(level, [level.entrance, *level.unheralded, *level.exits])
    _check_numbers(level.shuts_at or 0)
    _require(not terrain.where("walkable")[~terrain.inner].any(), "a level has a broken border")
    heights = terrain.content.terrain_numbers("height")
    _require(heights.take(terrain.layers).max() < GAS, "a gas is used as ground")
    _require(all(gas.height == GAS for gas in terrain.gases), "ground is used as a gas")
    _check_inner(level, [level.entrance, *level.shops, *level.conjured, *level.signalled])
    _check_cells(
        level,
        [*level.items, *level.remembered_items, *level.secrets, *level.inspected, level.trail or 0],
    )
    _check_inner(level, [level.entrance, *level.lamps_lit, *level.lamps_waiting])
    _check_numbers(level.spawned, level.left_at, level.lamps_granted, level.charted or 0)
    _require(len({m.cell for m in level.monsters}) == len(level.monsters), "two share a cell")
    _require(all(level.items.values()), "a pile is empty")
    for pile in (*level.items.values(), *level.shops.values()):
        _check_items(pile)
    for monster in level.monsters:
        _require(monster.alive, "a monster is dead, and yet walks")
        _check_actor(monster, level)
    for wiring in level.wirings:
        _check_wiring(wiring, level)


def _check_wiring(wiring: Wiring, level: Level) -> None:
    frame, content = wiring.frame, level.terrain.content
    _require(
        {abs(frame.across), abs(frame.down)} == {1, level.grid.width}
        and 0 < frame.width * frame.height <= level.known.size
        and frame.width > 0,
        "a map has the wrong shape",
    )
    corners = [frame.cell((x, y)) for x in (0, frame.width - 1) for y in (0, frame.height - 1)]
    _check_inner(level, [*corners, *wiring.channels])
    _check_numbers(wiring.turns)
    for clause in (*wiring.deferred, *wiring.clauses):
        _check_numbers(clause.number)
        for x, y in filter(None, (clause.point, clause.corner)):
            _require(0 <= x < frame.width and 0 <= y < frame.height, "something is off the map")
            _check_inner(level, [frame.cell((x, y))])
        _require(clause.verb != "pay" or clause.name in content.items, f"no item {clause.name!r}")
        _check_items(filter(None, [clause.item]))
        if clause.actor:
            _require(clause.actor.alive, "a monster is dead, and yet walks")
            _check_actor(clause.actor, None)


def _check_actor(actor: Actor, level: Level | None) -> None:
    _check_numbers(actor.hp, actor.max_hp, actor.gold, actor.actions, actor.covered)
    _require(0 <= actor.gloom <= FULL_GLOOM, "a number is out of range")
    _check_numbers(actor.phase, actor.submerged, abs(actor.food or 0), *actor.statuses.values())
    _require(abs(actor.energy) <= MOST_ENERGY, "a number is out of range")
    _check_items(actor.pack)
    letters = {item.letter for item in actor.pack}.intersection(PACK_LETTERS)
    _require(len(letters) == len(actor.pack), "a pack has the wrong letters")
    if level:
        _check_inner(level, [actor.cell])
        marked = (actor.windup.target, *actor.windup.cells) if actor.windup else ()
        goal = None if actor.ally else actor.goal  # An ally's may be left from another level.
        _check_cells(level, [goal or 0, *marked])


def _check_items(items: Iterable[Item]) -> None:
    for item in items:
        _check_numbers(item.count, item.fuel, item.charges, item.bonus)
        if (item.old_bonus or 0) > item.bonus:
            raise ValueError("an item has more old enchantment than it has in all")


def _check_cells(level: Level, cells: list[Cell]) -> None:
    _require(min(cells) >= 0 and max(cells) < level.known.size, "something is off the map")


def _check_inner(level: Level, cells: list[Cell]) -> None:
    _check_cells(level, cells)
    _require(all(map(level.terrain.inner.item, cells)), "something is off the map")


def _check_numbers(*numbers: int) -> None:
    _require(all(0 <= number <= LARGEST for number in numbers), "a number is out of range")


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)
