"""What a throw, a wand, an ability or a wind-up would reach, as far as the hero knows."""

from itertools import islice
from typing import NamedTuple, TypeAlias

from roguelike.base.distance import steps_from
from roguelike.base.geometry import Cell
from roguelike.content import effects as e
from roguelike.content.abilities import Ability
from roguelike.content.effects import Effects, unfolded
from roguelike.content.kinds import Family
from roguelike.model.actor import Actor
from roguelike.model.commands import Invoke, Throw, Use
from roguelike.model.item import Item
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.areas import area_of
from roguelike.rules.effects.travelling import CHAIN_JUMP
from roguelike.rules.perception import seen_at, visible_monsters
from roguelike.rules.trajectory import blast_rings, bolt_reach, trace

Aimed: TypeAlias = Throw | Use | Invoke

HARMLESS = e.Heal | e.Toughen | e.Feed | e.Cure | e.Quicken | e.Leap | e.Swap | e.Summon | e.Inward


class Preview(NamedTuple):
    """The real path would give away what the dark hides."""

    path: list[Cell]
    area: list[Cell]
    endangered: list[Actor]  # The hero, allies and captives.


def preview_of(world: World, command: Aimed) -> Preview:
    target = world.hero.cell if command.target is None else command.target
    if isinstance(command, Invoke):
        return _preview_ability(world, world.content.abilities[command.ability], target)
    item = world.hero.item(command.letter)
    assert item
    preview = _preview_throw if isinstance(command, Throw) else _preview_zap
    return preview(world, world.apparent(item), target)


def _preview_throw(world: World, seems: Item, target: Cell) -> Preview:
    gap = world.level.grid.distance(world.hero.cell, target)
    path = _flight(world, target, min(gap, odds.missile_range(world.hero, seems)))
    return _preview(world, path, path[-1:], seems.kind.shatters)


def _preview_zap(world: World, seems: Item, target: Cell) -> Preview:
    if isinstance(seems.kind, Family):
        path = _flight(world, target, odds.THROW_RANGE)
        return _preview(world, path, path[-1:], ())
    return _sent(world, seems.kind.effects, target) or Preview([], [], [])


def _preview_ability(world: World, ability: Ability, target: Cell) -> Preview:
    level, here, path = world.level, world.hero.cell, []
    if ability.aim != "self":
        reach = min(level.grid.distance(here, target), ability.range)
        path = trace(level.grid, level.seems_open, here, target, reach)
        if not path:
            return Preview([], [], [])
    target = path[-1] if path else here
    if ability.shape == "cell":
        effects = ability.effects + ability.after
        preview = _sent(world, effects, target) or _preview(world, path, [target], effects)
        if ability.aim == "self":  # Its price is one that the hero has chosen to pay.
            return preview._replace(endangered=[a for a in preview.endangered if a.cell != here])
        return preview
    cells = list(area_of(ability, level.memory, here, target))
    return Preview(path, cells, _friends_hurt(world, cells, ability.effects))


def _sent(world: World, effects: Effects, target: Cell) -> Preview | None:
    """Of the bolt or the digging among the effects, if there is one."""
    level, here = world.level, world.hero.cell
    for effect in effects:
        if isinstance(effect, e.Dig):
            return Preview(list(islice(level.grid.ray(here, target), effect.range)), [], [])
        if isinstance(effect, e.Bolt):
            reach = bolt_reach(effect, level.grid, here, target)
            path = _flight(world, target, reach, effect.pierces)
            struck = [cell for cell in path[:-1] if seen_at(world, cell)] + path[-1:]
            mirror = seen_at(world, path[-1]) if path and not effect.pierces else None
            if mirror and mirror.traits.reflects:
                struck = [here]
            return _preview(world, path, struck, effect.effects)
    return None


def _flight(world: World, target: Cell, reach: int, pierces: bool = False) -> list[Cell]:
    level = world.level
    path = trace(level.grid, level.seems_open, world.hero.cell, target, reach)
    for index, cell in enumerate(() if pierces else path):
        if seen_at(world, cell):
            return path[: index + 1]
    return path


def _preview(world: World, path: list[Cell], struck: list[Cell], effects: Effects) -> Preview:
    area = [cell for centre in struck for cell in _spread(world, centre, effects)]
    area += [cell for cell in struck if seen_at(world, cell)]
    area = list(dict.fromkeys(area))
    return Preview(path, area, _friends_hurt(world, area, effects))


def _spread(world: World, centre: Cell, effects: Effects) -> list[Cell]:
    """The cells of a burst, the water that lightning would run through, or where it may jump."""
    level, grid = world.level, world.level.grid
    for effect in unfolded(effects):
        if isinstance(effect, e.Blast):
            clear = ~level.known | level.memory.where("passes_blasts")
            return [c for ring in blast_rings(grid, clear, centre, effect.radius) for c in ring]
        if isinstance(effect, e.Shock) and level.memory.at(centre).conducts:
            return _joined_water(level, centre, effect.radius)
        if isinstance(effect, e.Chain) and seen_at(world, centre):
            cells, others = [centre], [m.cell for m in visible_monsters(world)]
            for _ in range(effect.jumps):
                gaps = [(grid.distance(cells[-1], c), c) for c in others if c not in cells]
                cells += [cell for gap, cell in sorted(gaps)[:1] if gap <= CHAIN_JUMP]
            return cells
    return []


def _joined_water(level: Level, centre: Cell, radius: int) -> list[Cell]:
    grid, box = level.grid, level.grid.around(centre, radius)
    steps = steps_from(grid.mask_of([centre])[box], level.memory.where("conducts", box))
    return grid.cells_where(steps <= radius, box)


def _friends_hurt(world: World, cells: list[Cell], effects: Effects) -> list[Actor]:
    """With no `effects`, it is a plain missile or something unknown, and may well hurt."""
    if effects and not _hurts_friends(world, effects):
        return []
    actors = (seen_at(world, cell) for cell in cells)
    return [actor for actor in actors if actor and not world.hero.opposes(actor)]


def _hurts_friends(world: World, effects: Effects) -> bool:
    def hurts(effect: e.Effect) -> bool:
        if isinstance(effect, e.Inflict):
            return world.content.statuses[effect.status.id].harmful
        if isinstance(effect, e.When) and effect.target == "foe":
            return False
        if isinstance(effect, e.Blast | e.Chain | e.Chance | e.When):
            return _hurts_friends(world, effect.effects)
        return not isinstance(effect, HARMLESS)

    return any(map(hurts, effects))
