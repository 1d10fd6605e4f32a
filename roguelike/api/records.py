"""The hero, monsters and items as plain records, which can be compared and hashed."""

from typing import NamedTuple

from roguelike.model.actor import Actor
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules.abilities import turns_until_ready
from roguelike.rules.gloom import gloom

Counts = tuple[tuple[str, int], ...]  # Ids, each with a number. `dict` takes it.


class Hero(NamedTuple):
    cell: int
    x: int
    y: int
    hp: int
    max_hp: int
    gold: int
    food: int | None  # In turns, if the hero eats at all.
    fuel: int  # Of the flame that is lit.
    gloom: int  # From 0 to 100.
    has_ember: bool
    statuses: Counts  # With the turns that are left.
    abilities: Counts  # With how long each has to wait.
    build: tuple[str, ...]  # The path, talents and relics.


class Monster(NamedTuple):
    id: int
    kind: str
    name: str
    cell: int
    x: int
    y: int
    distance: int
    hp: int
    max_hp: int
    foe: bool
    stance: str
    statuses: Counts
    windup: str  # The id of the ability that it is winding up, if any,
    warning: int  # and how many actions the hero has at least, before that lands.


class Thing(NamedTuple):
    """An item. Until it is identified, its `kind` is its family's id, such as "potion"."""

    kind: str
    name: str
    cell: int  # Of its pile or its shop, or the hero's own.
    count: int  # type: ignore[assignment]
    letter: str
    worn: bool
    lit: bool
    fuel: int
    charges: int
    bonus: int
    price: int = 0  # In a shop.


def hero_record(world: World) -> Hero:
    """The hero."""
    hero = world.hero
    return Hero(
        hero.cell, *world.level.grid.xy(hero.cell), hero.hp, hero.max_hp, hero.gold, hero.food,
        flame.fuel if (flame := hero.flame) else 0, gloom(world), hero.ember is not None,
        _statuses(hero),
        tuple((each.id, turns_until_ready(world, hero, each)) for each in hero.abilities),
        tuple(each.id for each in hero.build),
    )  # fmt: skip


def monster_record(world: World, monster: Actor) -> Monster:
    """A monster that the hero can make out."""
    hero, grid, windup = world.hero, world.level.grid, monster.windup
    return Monster(
        monster.id, monster.kind.id, monster.label, monster.cell, *grid.xy(monster.cell),
        grid.distance(hero.cell, monster.cell), monster.hp, monster.max_hp, hero.opposes(monster),
        monster.stance, _statuses(monster), windup.ability.id if windup else "",
        max(windup.not_before - hero.actions, 0) if windup else 0,
    )  # fmt: skip


def thing_record(seems: Item, cell: int, price: int = 0) -> Thing:
    """An item, given as it appears."""
    return Thing(
        seems.kind.id, seems.name, cell, seems.count, seems.letter, seems.worn, seems.lit,
        seems.fuel, seems.charges, seems.bonus, price,
    )  # fmt: skip


def _statuses(actor: Actor) -> Counts:
    return tuple((status.id, turns) for status, turns in actor.statuses.items())
