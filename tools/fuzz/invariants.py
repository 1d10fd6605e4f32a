"""What holds at every prompt."""

from copy import copy

import numpy as np

from roguelike.maps.side_levels import DOOR
from roguelike.model.actor import Actor
from roguelike.model.level import Level
from roguelike.model.terrain import Terrain
from roguelike.model.world import World
from roguelike.rules.side_doors import turns_left
from roguelike.rules.talking import answers
from roguelike.storage.validation import check_world


def check_invariants(world: World, every_level: bool = True) -> None:
    """The levels that the hero has left seldom change, and take the longest to check."""
    check_world(world, () if every_level else world.left_levels.values())  # As its save will be.
    assert world.ending or not world.triggers
    _check_actors(world)
    _check_items(world)
    _check_build(world)
    _check_side_levels(world)
    _check_stories(world)
    _check_terrain(world.level)
    _check_ember(world)


def check_dungeon(world: World) -> None:
    """Those of the hero's level, and that nobody is in a wall, where only a drawn map puts them."""
    check_invariants(world, every_level=False)
    level = world.level
    for cell, actor in level.occupants.items():
        assert level.is_open(cell), f"{actor.kind} is inside {level.terrain.at(cell)}"


def _check_actors(world: World) -> None:
    level = world.level
    actors = [*level.monsters, world.hero]
    assert level.occupants == {actor.cell: actor for actor in actors}
    assert len({actor.id for actor in actors}) == len(actors)
    assert level.omen is world.omens.get(level.id, level.omen)
    for actor in actors:
        assert actor.hp <= actor.max_hp
        assert world.ending or actor.alive
        assert actor.omen is level.omen
        assert _has_its_traits(actor), f"the traits of {actor.kind} are out of date"


def _has_its_traits(actor: Actor) -> bool:
    """Those of its path, relics, omen, challenges, statuses and gear, as a load would sum them."""
    fresh = copy(actor)
    fresh.refresh()
    return fresh.traits is actor.traits or vars(fresh.traits) == vars(actor.traits)


def _check_items(world: World) -> None:
    hero = world.hero
    assert len({item.letter for item in hero.pack}) == len(hero.pack)
    for pile in (hero.pack, *world.level.items.values()):
        assert all(item.count > 0 and min(item.fuel, item.charges) >= 0 for item in pile)
    assert hero.gold >= 0


def _check_build(world: World) -> None:
    hero = world.hero
    assert len(set(hero.talents)) == len(hero.talents), "a talent has been learned twice"
    assert all(kind.relic for kind in hero.relics)
    assert len(set(world.relics_offered)) == len(world.relics_offered)
    assert not hero.path or not world.hero_class or hero.path in world.hero_class.paths
    for choice in world.choices:
        assert choice.what != "path" or (choice.paths and not hero.path)
        assert choice.what != "relic" or choice.relics
    assert len(set(world.feats)) == len(world.feats)


def _check_side_levels(world: World) -> None:
    level, left = world.level, turns_left(world)
    assert left is None or level.door or level.place.side, "a count is running for nothing"
    assert left is None or left > 0 or world.ending, "a count has run out, and nothing came of it"
    assert level.door is None or DOOR in [kind.id for kind in level.terrain.stack_at(level.door)]
    assert not level.place.side or level.place.up in world.left_levels


def _check_stories(world: World) -> None:
    assert world.ending or not world.questions or answers(world), "a question has no answer"
    assert len(set(world.pieces)) == len(world.pieces)
    for quest in world.quests.values():
        assert quest.notes and len(set(quest.notes)) == len(quest.notes)


def _check_terrain(level: Level) -> None:
    """Wax, machinery and the rest change terrain in place. It must be as a load would make it."""
    kept = level.terrain
    fresh = Terrain(kept.content, kept.layers, kept.wall, kept.floor)
    for name in ("indexes", "transparent", "routes", "digest"):
        assert np.array_equal(getattr(kept, name), getattr(fresh, name)), f"{name} is out of date"
    for name in ("has_machinery", "warmable", "draughty", "has_beams"):
        assert getattr(kept, name) or not getattr(fresh, name), f"{name} is out of date"


def _check_ember(world: World) -> None:
    hero, level = world.hero, world.level
    assert hero.ember or not level.place.climb
    assert level.place.climb or not level.lamps_waiting
    if hero.ember:
        assert [item for item in hero.pack if item.lit] == [hero.ember]
        assert 1 <= hero.ember.fuel <= hero.ember.kind.fuel
