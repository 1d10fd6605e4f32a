"""The state of a game, as data. Behaviour lives in `rules`."""
