"""Pixel art: reading it from text, and composing it into a scene."""
