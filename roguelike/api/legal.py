"""The actions that are open to the hero, as far as the hero knows. It asks the rules' own tests."""

from collections.abc import Iterator
from typing import get_args

from roguelike.api.actions import Action, Fight
from roguelike.base.geometry import DIRECTIONS, Cell, Direction
from roguelike.content.abilities import Ability
from roguelike.control.activities import next_step
from roguelike.control.fighting import fight_step
from roguelike.control.intents import Activity, Explore, Rest, Stop, TakeStairs, Travel
from roguelike.control.travel import take_stairs
from roguelike.model import commands
from roguelike.model.actor import BYSTANDERS, CAPTIVE, PEACEFUL
from roguelike.model.commands import STEPS, WAIT, Command
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules import trade
from roguelike.rules.abilities import why_unusable
from roguelike.rules.choices import options, pending
from roguelike.rules.effects.footprint import throw_path
from roguelike.rules.equipment import refusal_to_part
from roguelike.rules.inventory import why_not_use, wins_at_once
from roguelike.rules.lamps import why_unlightable
from roguelike.rules.map_events import has_something_to_say
from roguelike.rules.patience import on_heels
from roguelike.rules.perception import seen_at, visible_monsters
from roguelike.rules.shoving import why_not_shove
from roguelike.rules.stairs import can_skip
from roguelike.rules.talking import answers
from roguelike.rules.trajectory import Surroundings


def legal_actions(world: World, may_skip: bool = True) -> list[Action]:
    """Answers, then activities, then commands: so the first is usually a way of getting on."""
    if world.ending:
        return []
    if world.questions:
        return [*replies(world)]
    return [*replies(world), *activities(world), *legal_commands(world, may_skip)]


def replies(world: World) -> list[Command]:
    """The answers to a question, which must come first, or else to a choice, which can wait."""
    if world.questions:
        return [commands.Respond(n) for n in range(1, len(answers(world)) + 1)]
    choice = pending(world) if world.choices else None
    return [commands.Choose(option) for option in options(world, choice)] if choice else []


def activities(world: World) -> list[Action]:
    """Those that would do something, and not stop at once."""
    found: list[Action] = [] if isinstance(fight_step(world), Stop) else [Fight()]
    found += [kind() for kind in (Rest, Explore) if _begins(world, kind())]
    for way in (1, -1):
        plan = take_stairs(world, way)
        if _begins(world, plan) if isinstance(plan, Travel) else can_climb(world, way):
            found.append(TakeStairs(way))
    return found


def _begins(world: World, activity: Activity) -> bool:
    return not isinstance(next_step(world, activity), Stop)


def legal_commands(world: World, may_skip: bool = True) -> Iterator[Command]:
    """What is aimed is listed once for each fighter in view, though any cell may be given."""
    hero, around = world.hero, Surroundings(world, known=True)
    yield from [STEPS[way] for way in DIRECTIONS if can_step(world, way)]
    yield WAIT
    yield from [commands.Get()] if can_get(world) else ()
    yield from [commands.Climb(way) for way in (1, -1) if can_climb(world, way)]
    yield from [commands.Close()] if can_close(world) else ()
    yield from [commands.Shove(way) for way in shoves(around)]
    seen = [each.cell for each in visible_monsters(world) if each.mind not in BYSTANDERS]
    targets = seen or [cell for cell in around.grid.neighbours(hero.cell) if around.is_open(cell)]
    for ability in hero.abilities:
        for target in [None] if ability.aim == "self" else targets:
            if can_invoke(around, ability, target):
                yield commands.Invoke(ability.id, target)
    pack = [world.apparent(item) for item in hero.pack]
    for item in pack:
        for target in targets if is_aimed(item) else [None]:
            if can_use(world, item, target):
                yield commands.Use(item.letter, target)
    yield from [commands.Throw(i.letter, c) for i in pack for c in seen if can_throw(around, i, c)]
    yield from [commands.Drop(item.letter) for item in pack if not refusal_to_part(item)]
    for shop in shops_beside(world):
        yield from trades(world, shop)
    yield from [commands.Restart()] if world.attempt else ()
    yield from [commands.Skip()] if may_skip and can_skip(world) else ()


def can_step(world: World, way: Direction) -> bool:
    """Whether there is room that way, or something to strike, open, push, light or visit."""
    hero, level = world.hero, world.level
    cell = hero.cell + level.grid.offsets[way]
    if hero.traits.staggers:
        return True
    if cell in level.occupants and (other := seen_at(world, cell)):
        if hero.opposes(other):
            return not hero.traits.afraid
        if other.mind is PEACEFUL:
            return has_something_to_say(world, other)
        return other.mind is CAPTIVE or not (hero.traits.holds or other.traits.holds)
    ground = level.memory.at(cell)
    if ground.walkable or ground.pushes_to:
        return True
    if ground.opens_to:
        return not ground.key or any(item.kind is ground.key for item in hero.pack)
    if ground.hearth:
        return hero.ember is not None
    if ground.is_cold_lamp:
        return not why_unlightable(hero, ground)
    return bool(ground.readable or cell in level.signs or cell in level.shops)


def can_get(world: World) -> bool:
    """Whether anything underfoot would fit in the pack."""
    if not (pile := world.level.items.get(world.hero.cell)):
        return False
    return any(wins_at_once(world, item) or world.hero.has_room_for(item) for item in pile)


def can_climb(world: World, way: int) -> bool:
    """Whether the stairs underfoot lead that way. A boss that is yet to be met may seal them."""
    here, level = world.hero.cell, world.level
    if level.memory.at(here).stairs != way or level.exit_at(here) is None:
        return False
    sealed = any(each.kind.boss and each.kind.base in world.met for each in level.monsters)
    if way > 0 and (sealed or world.hero.ember):
        return False
    return bool(world.hero.traits.holds) or not on_heels(world)


def can_close(world: World) -> bool:
    """Whether an open door alongside has nothing in it."""
    level = world.level
    for cell in level.grid.neighbours(world.hero.cell):
        if level.memory.at(cell).closes_to and not (cell in level.items or seen_at(world, cell)):
            return True
    return False


def shoves(around: Surroundings) -> list[Direction]:
    """The ways in which there is something to shove."""
    hero, level = around.world.hero, around.world.level
    here, occupants, ground = hero.cell, level.occupants, level.memory.at
    return [
        way
        for way, offset in level.grid.offsets.items()
        if here + offset in occupants or ground(here + offset).rolls
        if not why_not_shove(around, hero, way)
    ]


def can_invoke(around: Surroundings, ability: Ability, target: Cell | None) -> bool:
    """Whether it is ready, and can be aimed there."""
    world, hero = around.world, around.world.hero
    if why_unusable(world, hero, ability):
        return False
    if ability.aim == "self":
        return True
    return target is not None and bool(around.line_to(hero.cell, target, ability.range))


def is_aimed(item: Item) -> bool:
    """Whether using it takes a target."""
    return item.kind.aimed and not (item.kind.slot or item.kind.fuel or item.kind.relic)


def can_use(world: World, seems: Item, target: Cell | None) -> bool:
    """Whether an item can be used, going by how it appears."""
    if why_not_use(world, world.hero, seems):
        return False
    return target not in (None, world.hero.cell) or not is_aimed(seems)


def can_throw(around: Surroundings, seems: Item, target: Cell) -> bool:
    """Whether an item can be let go of, and has room to fly."""
    return not refusal_to_part(seems) and bool(throw_path(around, around.world.hero, seems, target))


def shops_beside(world: World) -> list[Cell]:
    """The shops that the hero can trade with."""
    level, here = world.level, world.hero.cell
    return [cell for cell in level.shops if level.grid.distance(here, cell) == 1]


def trades(world: World, shop: Cell) -> Iterator[Command]:
    """All that the hero could afford to buy or have done at a shop, or could sell to it."""
    hero = world.hero
    for index, ware in enumerate(world.level.shops[shop]):
        fits = hero.has_room_for(ware.copy(1)) and ware.kind not in hero.relics
        if fits and trade.asking_price(ware) <= hero.gold:
            yield commands.Buy(shop, index)
    for item in hero.pack:
        if trade.offer(world, item) and not (item.worn or item is hero.ember):
            yield commands.Sell(shop, item.letter)
        for service in get_args(commands.Service):
            if (fee := trade.fee(world, service, item)) is not None and fee <= hero.gold:
                yield commands.Hire(shop, service, item.letter)
    pack = [world.apparent(item) for item in hero.pack] if trade.is_smithy(world, shop) else []
    for source, target in ((source, target) for source in pack for target in pack):
        if 0 < trade.reforge_fee(source, target) <= hero.gold:
            yield commands.Reforge(shop, source.letter, target.letter)
