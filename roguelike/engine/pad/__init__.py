"""Gamepads, as one more source of the keys that states already take."""
