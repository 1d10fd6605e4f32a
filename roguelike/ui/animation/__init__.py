"""Showing what happened. It reads the game's events, and never changes or delays the game."""
