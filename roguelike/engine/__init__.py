"""A window, and a stack of states to show in it. It knows nothing of the game."""
