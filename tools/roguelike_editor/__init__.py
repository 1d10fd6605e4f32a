"""The map editor: the game's engine, loader and map view, with another set of states."""
