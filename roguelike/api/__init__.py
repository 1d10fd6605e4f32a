"""Playing Tallowdeep from Python. docs/api.md describes it, and says which names are promised."""

from roguelike.api.actions import (
    Action,
    Buy,
    Choose,
    Climb,
    Close,
    Drop,
    Explore,
    Fight,
    Get,
    Hire,
    Invoke,
    Reforge,
    Respond,
    Rest,
    Restart,
    RunAhead,
    Sell,
    Shove,
    Skip,
    Step,
    TakeStairs,
    Throw,
    Travel,
    Try,
    Use,
    Wait,
)  # fmt: skip
from roguelike.api.errors import IllegalActionError, PlayerError, PlayError
from roguelike.api.game import Game
from roguelike.api.layers import LAYERS, Legend
from roguelike.api.observation import Observation
from roguelike.api.playing import Player, play
from roguelike.api.records import Hero, Monster, Thing
from roguelike.api.tasks import Task
from roguelike.base.errors import InputError
from roguelike.model import events

__all__ = [
    "LAYERS", "Action", "Buy", "Choose", "Climb", "Close", "Drop", "Explore", "Fight", "Game",
    "Get", "Hero", "Hire", "IllegalActionError", "InputError", "Invoke", "Legend", "Monster",
    "Observation", "PlayError", "Player", "PlayerError", "Reforge", "Respond", "Rest", "Restart",
    "RunAhead", "Sell", "Shove", "Skip", "Step", "TakeStairs", "Task", "Thing", "Throw", "Travel",
    "Try", "Use", "Wait", "events", "play",
]  # fmt: skip
