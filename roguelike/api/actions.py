"""What a player can do, and whether something that a player gives is any of that."""

from typing import Any, TypeAlias, get_args

import numpy as np
from msgspec import MsgspecError, Struct, msgpack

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


def intent_of(world: World, action: object) -> Intent:
    """The controller's intent, which shares nothing with the action. Raises `ValueError`."""
    kind = type(action)
    if kind is Explore or kind is Rest:
        return Explore() if kind is Explore else Rest()
    if kind not in _DECODERS:
        raise ValueError("this is no action; see game.actions()")
    try:
        intent = _DECODERS[kind].decode(_encode(action))
    except (MsgspecError, TypeError, OverflowError) as error:
        raise ValueError(str(error)) from None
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
            raise ValueError("down is 1, and up is -1")
    checked: Intent = intent
    return checked


def _check_cell(world: World, cell: int, level_id: str | None = None) -> None:
    level = world.level if level_id in (None, world.level.id) else world.left_levels.get(level_id)
    if level is None:
        raise ValueError("the hero has not been to that level")
    if not 0 <= cell < level.known.size:
        raise ValueError(f"cell {cell} is off the map")
