"""What can follow `if` in a map's events."""

from collections.abc import Iterable
from typing import NamedTuple

from roguelike.base.geometry import Cell
from roguelike.base.rng import Stream
from roguelike.model.actor import Actor
from roguelike.model.events import ActorRef
from roguelike.model.level import Level
from roguelike.model.wiring import Clause, Wiring
from roguelike.model.world import World
from roguelike.rules.lamps import lit_in
from roguelike.rules.perception import marked_cells, visible_monsters
from roguelike.rules.speech import fallen_here, forebear


class Scene(NamedTuple):
    """The map that a line belongs to. Its level need not be the one that the hero is on."""

    world: World
    level: Level
    wiring: Wiring
    speaker: str = ""  # Whom the hero is talking to.

    def cell(self, clause: Clause) -> Cell:
        """The cell at a clause's X,Y."""
        return self.wiring.frame.cell(clause.point or (0, 0))

    def actors(self, who: str) -> list[Actor]:
        """Those that a glyph, a label or an id names, on the map's level or with the hero."""
        levels = dict.fromkeys((self.level, self.world.level))
        return [
            monster
            for level in levels
            for monster in level.monsters
            if is_called(self.wiring, monster, who)
            and (level is self.level or monster.id in self.wiring.roles)
        ]


def is_called(wiring: Wiring, actor: Actor | ActorRef, who: str) -> bool:
    """Whether a map means this actor by `who`. A vault means only its own."""
    if role := wiring.roles.get(actor.id):
        return who in role
    return not wiring.is_vault and actor.kind.id == who


def all_hold(scene: Scene, conditions: Iterable[Clause]) -> bool:
    """Whether every condition is true."""
    return all(_is_true(scene, condition) != condition.negated for condition in conditions)


def amount_held(hero: Actor, item_id: str) -> int:
    """How many of an item the hero has, or how much gold."""
    if item_id == "gold":
        return hero.gold
    return sum(item.count for item in hero.pack if item.kind.id == item_id)


def _is_true(scene: Scene, condition: Clause) -> bool:
    world, level, wiring, _ = scene
    who, name = condition.who, condition.name
    match condition.verb:
        case "flag":
            return name in world.flags
        case "has":
            return amount_held(world.hero, name) >= max(condition.number, 1)
        case "alive":
            return any(who in role for role in wiring.roles.values()) or bool(scene.actors(who))
        case "sees" if condition.terrain:
            here, box = world.level, world.level.view.box
            found = here.memory.indexes[box] == world.content.terrain_index[condition.terrain]
            return bool((found & here.view.visible[box]).any())
        case "sees":
            return any(is_called(wiring, monster, who) for monster in visible_monsters(world))
        case "near":
            seen = (each for each in visible_monsters(world) if is_called(wiring, each, who))
            steps = max(condition.number, 1)
            return any(world.level.grid.distance(world.hero.cell, m.cell) <= steps for m in seen)
        case "wounded":
            percent = condition.number or 50
            return any(each.is_down_to(percent) for each in scene.actors(who))
        case "at":
            point = wiring.frame.point(level.grid, world.hero.cell)
            return level is world.level and condition.covers(point)
        case "terrain":
            return level.terrain.at(scene.cell(condition)) is condition.terrain
        case "upon":
            return world.level.terrain.at(world.hero.cell) is condition.terrain
        case "hero":
            return _hero_is(world, name)
    return _is_true_of_run(world, condition)


def _is_true_of_run(world: World, condition: Clause) -> bool:
    name, number = condition.name, condition.number
    match condition.verb:
        case "slain":
            wanted = world.content.monsters[name]
            return any(wanted in (kind, kind.instead_of) for kind in world.slain)
        case "lamps":
            return lit_in(world) >= number
        case "fuel":
            return world.hero.flame is not None and world.hero.flame.fuel >= number
        case "reached":
            return world.deepest >= number
        case "region":
            return world.level.place.region.id == name
        case "route":
            return any(region.id == name for region in world.regions_seen)
        case "chance":
            return Stream(world.seed, f"chance {name}").chance(number)
        case "forebear" if name == "here":
            return fallen_here(world) is not None
    last = forebear(world)
    return last is not None and last.won == (name == "won")


def _hero_is(world: World, state: str) -> bool:
    hero = world.hero
    match state:
        case "lit":
            return hero.flame is not None
        case "hurt":
            return hero.hp < hero.max_hp
        case "wounded":
            return hero.is_down_to(50)
        case "marked":
            return hero.cell in marked_cells(world)
    kinds = (world.hero_class, hero.path, *hero.relics, *hero.statuses)
    return any(kind and kind.id == state for kind in kinds)
