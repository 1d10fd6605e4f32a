"""A player that knows only what the hero knows, and gives the commands that a person would.

It names no monster or item. It reads their definitions, as a player reads their descriptions, so
it can play with any content. It is an ordinary player of `roguelike.api`, and imports nothing else.
Only `games.py`, which referees it, sees the true world.
"""
