"""Music and effects: reading scores, synthesising them, and choosing what to play."""
