"""The types that `Observation.world` is made of.

This is of the API's advanced layer, whose names may change between releases. See docs/api.md.
"""

from roguelike.base.geometry import DIRECTION_OF, DIRECTIONS, Cell, Direction, Mask, grown, sign
from roguelike.model.actor import FULL_GLOOM, HERO_ID, HUNTING, PACK_LETTERS, Actor, AiState
from roguelike.model.commands import WAIT, Command, step_between
from roguelike.model.enchantment import added_armour, perks_of, ring_percent
from roguelike.model.events import Event, Hit, Refused
from roguelike.model.item import Item
from roguelike.model.world import TICKS_PER_TURN, World

__all__ = [
    "DIRECTIONS", "DIRECTION_OF", "FULL_GLOOM", "HERO_ID", "HUNTING", "PACK_LETTERS",
    "TICKS_PER_TURN", "WAIT", "Actor", "AiState", "Cell", "Command", "Direction", "Event", "Hit",
    "Item", "Mask", "Refused", "World", "added_armour", "grown", "perks_of", "ring_percent", "sign",
    "step_between",
]  # fmt: skip
