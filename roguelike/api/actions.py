"""What a player can do, and whether something that a player gives is any of that."""

from typing import Any, TypeAlias, get_args

import numpy as np
from msgspec import MsgspecError, Struct, msgpack, structs

from roguelike.base.errors import in_plain_words
from roguelike.base.geometry import DIRECTIONS
from roguelike.control import intents
from roguelike.control.intents import Explore, Intent, Rest, RunAhead, TakeStairs, Travel
from roguelike.model.commands import (
    Buy,
    Choose,
    Climb,
    Close,
    Command,
    Drop,
    Get,
    Give,
    Hire,
    Invoke,
    Reforge,
    Respond,
    Restart,
    Reveal,
    Sell,
    Service,
    Shove,
    Skip,
    Step,
    Strike,
    Throw,
    Unleash,
    Use,
    Wait,
)
from roguelike.model.world import World
from roguelike.rules.perception import visible_monsters

__all__ = [
    "Action", "Buy", "Choose", "Climb", "Close", "Drop", "Explore", "Fight", "Get", "Hire",
    "Invoke", "Reforge", "Respond", "Rest", "Restart", "RunAhead", "Sell", "Shove", "Skip", "Step",
    "TakeStairs", "Throw", "Travel", "Try", "Use", "Wait",
]  # fmt: skip


class Fight(Struct, frozen=True):
    """Strike the most pressing foe, or the one with this id, or step towards it."""

    monster: int | None = None


class Try(Struct, frozen=True):
    """Attempt an action that may be illegal. A refusal is then an event, and not an error."""

    action: "Action"


Action: TypeAlias = Command | Explore | Rest | RunAhead | Travel | TakeStairs | Fight | Try | str

# These set up scenarios, or are for monsters, and would tell or give what a player cannot have.
_COMMANDS = frozenset(get_args(Command)) - {Give, Reveal, Strike, Unleash}


def _plain(value: object) -> object:
    """Cells often come out of arrays."""
    if isinstance(value, np.integer | np.str_):
        return value.item()
    raise TypeError(f"it holds a {type(value).__name__}")


_encode = msgpack.Encoder(enc_hook=_plain).encode
_DECODERS: dict[type, msgpack.Decoder[Any]] = {
    kind: msgpack.Decoder(kind) for kind in (*_COMMANDS, RunAhead, Travel, TakeStairs, Fight)
}
_MISFITS = (MsgspecError, TypeError, OverflowError)
_CELL = "is a cell, which is one int: see seen.cell(x, y)"
_LETTER = "is an item's letter, such as seen.pack[0].letter"
_FORMS = {
    "direction": f"is one of {', '.join(map(repr, DIRECTIONS))}",
    "service": f"is one of {', '.join(map(repr, get_args(Service)))}",
    "monster": "is a monster's id, such as seen.monsters[0].id",
    "way": "is a number: down is 1, and up is -1",
    "target": _CELL, "goal": _CELL, "shop": _CELL, "letter": _LETTER, "source": _LETTER,
}  # fmt: skip


def intent_of(world: World, action: object) -> Intent:
    """The controller's intent, which shares nothing with the action. Raises `ValueError`."""
    kind = type(action)
    if kind is Explore or kind is Rest:
        return Explore() if kind is Explore else Rest()
    if kind not in _DECODERS:
        if isinstance(action, type) and action in (*_DECODERS, Explore, Rest):
            raise ValueError(f"this is no action until it is called, as {action.__name__}(...)")
        raise ValueError("this is no action; see game.actions()")
    try:
        intent = _DECODERS[kind].decode(_encode(action))
    except _MISFITS as error:
        raise ValueError(_misfit(action) or in_plain_words(str(error))) from None
    match intent:
        case Step():
            pass
        case Fight(monster):
            named = [each for each in visible_monsters(world) if each.id == monster]
            if monster is not None and not named:
                raise ValueError("no monster in view has that id")
            return intents.Fight(*named)
        case Use(target=cell) | Throw(target=cell) | Invoke(target=cell) if cell is not None:
            _check_cell(world, cell)
        case Buy(shop=cell) | Sell(shop=cell) | Hire(shop=cell) | Reforge(shop=cell):
            _check_cell(world, cell)
        case Travel(goal=cell, enter=enter, level=level):
            _check_cell(world, cell, level)
            return Travel(cell, enter, level=level)
        case RunAhead(direction):
            return RunAhead(direction)
        case Climb(way) | TakeStairs(way) if way not in (1, -1):
            raise ValueError(f"way {_FORMS['way']}")
    checked: Intent = intent
    return checked


def _misfit(action: Any) -> str:
    """Which argument is of the wrong form, and what the right one is."""
    for field in structs.fields(action):
        try:
            msgpack.decode(_encode(getattr(action, field.name)), type=field.type)
        except _MISFITS as error:
            is_letter = isinstance(action, Reforge) and field.name == "target"
            form = _LETTER if is_letter else _FORMS.get(field.name)
            return f"{field.name} {form}" if form else f"{field.name}: {in_plain_words(str(error))}"
    return ""


def _check_cell(world: World, cell: int, level_id: str | None = None) -> None:
    level = world.level if level_id in (None, world.level.id) else world.left_levels.get(level_id)
    if level is None:
        raise ValueError("the hero has not been to that level")
    if not 0 <= cell < level.known.size:
        raise ValueError(f"cell {cell} is off the map")
