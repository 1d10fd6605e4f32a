"""The one interpreter of `content/effects/`. A new effect is one function marked `@handler`."""

from roguelike.rules.effects import (
    conditional,
    machinery,
    on_actors,
    on_draughts,
    on_monsters,
    on_packs,
    on_places,
    on_terrain,
    pushing,
    travelling,
)
from roguelike.rules.effects.dispatch import apply, sweep

__all__ = [
    "apply",
    "conditional",
    "machinery",
    "on_actors",
    "on_draughts",
    "on_monsters",
    "on_packs",
    "on_places",
    "on_terrain",
    "pushing",
    "sweep",
    "travelling",
]  # fmt: skip
