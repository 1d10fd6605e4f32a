"""Things in words, made from their definitions and from what the hero knows. Nothing here draws."""

from roguelike.ui.descriptions.hero import hero_title, place

__all__ = ["hero_title", "place"]
