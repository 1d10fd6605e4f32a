"""What surrounds the map in play. `play_screen` puts it all together."""
