"""Making levels. A seed and a depth fix a level, whatever the player did on the way."""
