"""Drawing a level: for play, for the overview, for pictures and for the editor."""
