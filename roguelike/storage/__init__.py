"""What the game keeps on disk for its player."""
