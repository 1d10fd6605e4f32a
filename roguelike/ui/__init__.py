"""Showing the game, and turning input into commands. Drawing never changes the world."""
