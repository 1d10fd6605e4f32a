"""A fixed row of buttons for an agent, what each does now, and which are worth pressing."""

from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from roguelike.api import legal
from roguelike.api.actions import (
    Action,
    Buy,
    Climb,
    Close,
    Drop,
    Explore,
    Fight,
    Get,
    Invoke,
    Rest,
    Sell,
    Shove,
    TakeStairs,
    Throw,
    Use,
)
from roguelike.base.geometry import DELTAS, DIRECTIONS, Cell
from roguelike.model.commands import STEPS, WAIT
from roguelike.model.world import World
from roguelike.rules.equipment import refusal_to_part
from roguelike.rules.perception import visible_foes
from roguelike.rules.trajectory import Surroundings

SLOTS = len(ascii_lowercase)  # In the pack, and in any list of answers or wares.
ABILITIES = 12
_PLAIN: dict[str, Action] = {
    **{f"step {way}": STEPS[way] for way in DIRECTIONS},
    "wait": WAIT, "get": Get(), "close": Close(), "climb down": Climb(1), "climb up": Climb(-1),
    **{f"shove {way}": Shove(way) for way in DIRECTIONS},
    **{f"drop {letter}": Drop(letter) for letter in ascii_lowercase},
}  # fmt: skip
_ACTIVITIES: dict[str, Action] = {
    "fight": Fight(), "rest": Rest(), "explore": Explore(), "go down": TakeStairs(1),
    "go up": TakeStairs(-1),
}  # fmt: skip
BUTTONS = (
    *_PLAIN,
    *(f"{verb} {letter}" for verb in ("use", "throw", "sell") for letter in ascii_lowercase),
    *(f"invoke {number}" for number in range(ABILITIES)),
    *(f"{verb} {number}" for verb in ("answer", "buy") for number in range(SLOTS)),
    *(f"aim {way}" for way in DIRECTIONS),
    *_ACTIVITIES,
)
_FIXED = _PLAIN | _ACTIVITIES
_NUMBERS = {name: number for number, name in enumerate(BUTTONS)}
_STEP, _SHOVE, _AIM = (_NUMBERS[f"{verb} n"] for verb in ("step", "shove", "aim"))
_DROP, _USE, _THROW, _SELL = (_NUMBERS[f"{verb} a"] for verb in ("drop", "use", "throw", "sell"))
_INVOKE, _ANSWER, _BUY = (_NUMBERS[f"{verb} 0"] for verb in ("invoke", "answer", "buy"))


def usual_target(world: World) -> Cell:
    """Where the cursor starts at each prompt: on the nearest foe, or else on the hero."""
    foes = visible_foes(world)
    return foes[0].cell if foes else world.hero.cell


def aimed(world: World, cursor: Cell, button: int) -> Cell | None:
    """Where a button moves the cursor to, or None if it is another sort of button."""
    if not _AIM <= button < _AIM + len(DIRECTIONS):
        return None
    grid, (dx, dy) = world.level.grid, DELTAS[DIRECTIONS[button - _AIM]]
    x, y = grid.xy(cursor)
    return grid.cell(x + dx, y + dy) if grid.contains(x + dx, y + dy) else cursor


def action_of(world: World, cursor: Cell, button: int) -> Action:
    """What a button stands for. It must be one that the mask allows."""
    if fixed := _FIXED.get(BUTTONS[button]):
        return fixed
    verb, which = BUTTONS[button].split()
    match verb:
        case "use":
            item = world.hero.item(which)
            return Use(which, cursor if item and legal.is_aimed(world.apparent(item)) else None)
        case "throw":
            return Throw(which, cursor)
        case "invoke":
            ability = world.hero.abilities[int(which)]
            return Invoke(ability.id, None if ability.aim == "self" else cursor)
        case "answer":
            return legal.replies(world)[int(which)]
    shop = legal.shops_beside(world)[0]
    return Sell(shop, which) if verb == "sell" else Buy(shop, int(which))


def mask_of(world: World, cursor: Cell, activities: bool) -> NDArray[np.int8]:
    """1 for each button whose action is legal, in the form that `Discrete.sample` takes."""
    mask, hero = bytearray(len(BUTTONS)), world.hero
    if world.questions or world.choices:
        count = min(len(legal.replies(world)), SLOTS)
        mask[_ANSWER : _ANSWER + count] = b"\1" * count
    if world.questions:
        return np.frombuffer(mask, np.int8)
    around = Surroundings(world, known=True)
    mask[_STEP : _STEP + len(DIRECTIONS)] = [legal.can_step(world, way) for way in DIRECTIONS]
    mask[_AIM : _AIM + len(DIRECTIONS)] = b"\1" * len(DIRECTIONS)
    mask[_NUMBERS["wait"]] = True
    mask[_NUMBERS["get"]] = legal.can_get(world)
    mask[_NUMBERS["close"]] = legal.can_close(world)
    if way := world.level.memory.at(hero.cell).stairs:
        mask[_NUMBERS["climb down" if way > 0 else "climb up"]] = legal.can_climb(world, way)
    for direction in legal.shoves(around):
        mask[_SHOVE + DIRECTIONS.index(direction)] = True
    for number, ability in enumerate(hero.abilities[:ABILITIES]):
        mask[_INVOKE + number] = legal.can_invoke(around, ability, cursor)
    for item in map(world.apparent, hero.pack):
        slot = ascii_lowercase.index(item.letter)
        mask[_USE + slot] = legal.can_use(world, item, cursor)
        mask[_DROP + slot] = not refusal_to_part(item)
        mask[_THROW + slot] = cursor != hero.cell and legal.can_throw(around, item, cursor)
    for shop in legal.shops_beside(world)[:1]:
        for trade in legal.trades(world, shop):
            if isinstance(trade, Sell):
                mask[_SELL + ascii_lowercase.index(trade.letter)] = True
            elif isinstance(trade, Buy) and trade.index < SLOTS:
                mask[_BUY + trade.index] = True
    if activities:
        possible = legal.activities(world)
        mask[-len(_ACTIVITIES) :] = [each in possible for each in _ACTIVITIES.values()]
    return np.frombuffer(mask, np.int8)
