"""Teaching the game: the tutorial's lessons, and tips in real runs. Both are data."""
