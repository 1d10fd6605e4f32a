"""What the hero knows, as a world of its own that the rules' queries can be put to.

It is built up from nothing, so a new field is unknown until it is named here. `known_world.py`
guesses at the rest, so that a turn can be played. This only answers questions, and is cheap enough
to make at every prompt.
"""

from copy import copy
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from msgspec import structs

from roguelike.base.geometry import Cell, Mask
from roguelike.base.rng import Stream
from roguelike.content.kinds import ItemKind, ItemLook
from roguelike.content.regions import LevelId
from roguelike.model.actor import Actor
from roguelike.model.beams import Beams
from roguelike.model.item import Item
from roguelike.model.level import IDS_PER_LEVEL, Level
from roguelike.model.terrain import Kinds, Terrain, paint
from roguelike.model.view import View
from roguelike.model.world import World
from roguelike.rules.beams import seen_rays
from roguelike.rules.perception import can_see


class Knowledge:
    """Makes such worlds for one game. They share what seldom changes, so treat them as frozen."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._made_for: object = None
        self._left: dict[LevelId, Level] = {}
        self._unknown: dict[ItemKind, ItemLook] = {}

    def of(self, world: World) -> World:
        """What the hero knows now. Nothing that can change is shared with the true world."""
        level = world.level
        if self._made_for != (now := (level.id, level.left_at, len(world.unknown))):
            self._made_for = now
            self._left = {name: _level(world, left) for name, left in world.left_levels.items()}
            looks = sorted(world.unknown.items(), key=lambda entry: entry[1].name)
            self._unknown = {world.apparent_kind(kind): look for kind, look in looks}
        return World(
            self._seed,
            Stream(0, "unknown"),
            _actor(world, world.hero),
            world.hero_name,
            world.hero_class,
            _level(world, level),
            left_levels=self._left,
            tick=world.tick,
            commands=world.commands,
            in_adventure=world.in_adventure,
            deepest=world.deepest,
            slain=world.slain.copy(),
            met=world.met.copy(),
            unknown=self._unknown,
            discovered=world.discovered.copy(),
            choices=world.choices.copy(),
            ending=world.ending,
            gloom_acts=world.gloom_acts,
            ran_dry=world.ran_dry,
            route=world.route.copy(),
            challenge=world.challenge,
        )


class KnownLevel(Level):
    """`_level` fills in what a level would work out for itself."""

    def __post_init__(self) -> None:
        pass


class KnownTerrain(Terrain):
    """The ground as it is remembered, and the gas that is in view."""

    def __init__(self, level: Level) -> None:
        real = level.terrain
        self.content, self.grid, self._kinds = real.content, real.grid, real._kinds
        self.wall, self.floor = real.wall, real.floor
        self.indexes = level.memory.indexes.copy()
        self._flat = self.indexes.reshape(-1).data
        self.gases = {}
        for gas, density in real.gases.items():
            if np.count_nonzero(seen := density * level.view.visible):
                self.gases[gas] = seen
        self.has_machinery = real.has_machinery and self.has("is_machine")
        self.draughty = real.draughty and self.has("blows")
        self.warmable = real.warmable and self.has("minds_heat")
        self.has_beams = real.has_beams and bool(self.has("casts") or seen_rays(level))

    @property
    def inner(self) -> Mask:  # type: ignore[override]
        return _inner(self.grid.shape)

    @cached_property
    def transparent(self) -> Mask:  # type: ignore[override]
        return self.where("transparent")

    @cached_property
    def routes(self) -> Mask:  # type: ignore[override]
        return self.where("passable")

    @cached_property
    def layers(self) -> Kinds:  # type: ignore[override]
        """Each kind lies on what is usual for it. The truth would tell a secret from its guise."""
        layers = np.zeros((3, *self.grid.shape), np.uint8)
        for index in np.unique(self.indexes).tolist():
            paint(self.content, layers, self.indexes == index, self._kinds[index], self.floor)
        return layers

    @cached_property
    def clear(self) -> Mask:  # type: ignore[override]
        self.clear = self.transparent.copy()
        self.update_clear()
        return self.clear


class KnownView(View):
    """Light and sight where the hero can see, and on those that the hero senses."""

    def __init__(self, level: Level, monsters: list[Actor]) -> None:
        real = level.view
        self.box, self.origin, self.eyes = real.box, real.origin, real.eyes
        self.hero_is_lit = real.hero_is_lit
        self.visible = real.visible.copy()
        self.in_line = self.visible.copy()
        self.visible_at = self.visible.reshape(-1).data
        self.in_line_at = self.in_line.reshape(-1).data
        for monster in monsters:
            self.in_line_at[monster.cell] = real.in_line_at[monster.cell]
        # Few turns ask for more than a cell or two of light, so it is laid out only if asked for.
        self._cells = cells = self.in_line.reshape(-1).nonzero()[0]
        self._lights = real.light.take(cells), real.lamp_light.take(cells), real.glow.take(cells)
        self.sources, self.pools, self.beams = [], {}, Beams()
        if real.beams.rays:
            self.beams.rays = seen_rays(level)
            self.beams.cells = {c: s for c, s in real.beams.cells.items() if self.visible_at[c]}

    def _laid_out(self, which: int) -> Any:
        light = np.zeros(self.visible.shape, "<u8")
        light.put(self._cells, self._lights[which])
        return light

    light = cached_property(lambda self: self._laid_out(0))
    lamp_light = cached_property(lambda self: self._laid_out(1))
    glow = cached_property(lambda self: self._laid_out(2))


@lru_cache(maxsize=16)
def _inner(shape: tuple[int, int]) -> Mask:
    inner = np.pad(np.ones((shape[0] - 2, shape[1] - 2), np.bool_), 1)
    inner.flags.writeable = False
    return inner


def _level(world: World, real: Level) -> Level:
    visible, is_known = real.view.visible_at, real.known.item
    monsters, marks = _monsters_and_marks(world) if real is world.level else ([], ())
    terrain, seeming = KnownTerrain(real), world.apparent_kind
    level = KnownLevel(
        real.id,
        real.depth,
        real.title,
        terrain,
        terrain,
        real.known.copy(),
        real.examined.copy(),
        real.fumes.copy(),
        real.ambient,
        0,
        monsters=monsters,
        items={cell: _items(world, pile) for cell, pile in real.items.items() if visible[cell]},
        remembered_items={cell: seeming(kind) for cell, kind in real.remembered_items.items()},
        inspected=real.inspected.copy(),
        spawned=IDS_PER_LEVEL // 2,  # Clear of all ids, for what a forecast may summon.
        trail=real.trail,
        left_at=real.left_at,
        mapped=None if real.mapped is None else real.mapped.copy(),
        hint=real.hint,
        lamps_lit=real.lamps_lit.copy(),
        lamps_granted=real.lamps_granted,
        region=real.region,
        omen=real.omen,
        challenges=real.challenges,
    )
    if real.exits or real.forks or real.lamps_waiting:
        level.exits = {cell: to for cell, to in real.exits.items() if is_known(cell)}
        level.forks = {cell: to for cell, to in real.forks.items() if is_known(cell)}
        level.lamps_waiting = [cell for cell in real.lamps_waiting if is_known(cell)]
    if real.conjured:
        level.conjured = {cell: each for cell, each in real.conjured.items() if visible[cell]}
    if real.door is None or is_known(real.door):
        level.door, level.shuts_at = real.door, real.shuts_at
    if real.shops and real is world.level:
        near = (cell for cell in real.shops if real.grid.distance(world.hero.cell, cell) == 1)
        level.shops = {cell: [_ware(item) for item in real.shops[cell]] for cell in near}
    level.grid, level.view, level.shared = real.grid, KnownView(real, monsters), False
    level.revision, level.occupants = 0, {monster.cell: monster for monster in monsters}
    level.view.stray_marks = marks
    return level


def _monsters_and_marks(world: World) -> tuple[list[Actor], tuple[Cell, ...]]:
    """Those whom the hero can make out, and the marks in view that the rest have made."""
    visible, senses = world.level.view.visible_at, world.hero.traits.senses
    seen: list[Actor] = []
    marks: list[Cell] = []
    for monster in world.level.monsters:
        if (visible[monster.cell] or senses) and can_see(world, monster):
            seen.append(_actor(world, monster))
        elif monster.windup:
            marks += [cell for cell in monster.windup.cells if visible[cell]]
    return seen, tuple(marks)


def _actor(world: World, actor: Actor) -> Actor:
    """Someone in view is known as well as the forecast knows them."""
    twin = copy(actor)
    twin.traits, twin.pack = actor.traits, _items(world, actor.pack)
    twin.statuses, twin.ready_at = actor.statuses.copy(), actor.ready_at.copy()
    twin.talents, twin.relics = actor.talents.copy(), actor.relics.copy()
    return twin


def _items(world: World, items: list[Item]) -> list[Item]:
    unknown = world.unknown
    return [world.apparent(i) if i.veiled or i.kind in unknown else i.__copy__() for i in items]  # type: ignore[attr-defined]


def _ware(item: Item) -> Item:
    """A shop labels its goods, but does not read their runes."""
    return structs.replace(item, rune=None if item.veiled else item.rune)
