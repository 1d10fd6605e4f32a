"""The one interpreter of `content/effects.py`. A new effect is one function marked `@handler`."""

from roguelike.rules.effects import on_actors, on_terrain, travelling
from roguelike.rules.effects.dispatch import apply, sweep

__all__ = ["apply", "on_actors", "on_terrain", "sweep", "travelling"]
