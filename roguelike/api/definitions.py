"""What monsters, items, terrain and effects are, as their descriptions tell a player.

This is of the API's advanced layer, whose names may change between releases. See docs/api.md.
"""

from roguelike.base.rng import Dice, Stream
from roguelike.content import effects
from roguelike.content.abilities import Ability
from roguelike.content.effects import Effects, Inflict, Reverse, When, unfolded
from roguelike.content.kinds import ActorKind, Family, ItemKind
from roguelike.content.regions import LevelId, Region, Route
from roguelike.content.side_levels import SideLevel
from roguelike.content.synergy import all_effects, gives, links, needs
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import Path, Perk, StatusKind, Talent, Traits, summed

__all__ = [
    "Ability",
    "ActorKind",
    "Dice",
    "Effects",
    "Family",
    "Inflict",
    "ItemKind",
    "LevelId",
    "Path",
    "Perk",
    "Region",
    "Reverse",
    "Route",
    "SideLevel",
    "StatusKind",
    "Stream",
    "Talent",
    "TerrainKind",
    "Traits",
    "When",
    "all_effects",
    "effects",
    "gives",
    "links",
    "needs",
    "summed",
    "unfolded",
]  # fmt: skip
