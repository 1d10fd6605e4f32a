"""The game in sentences: typed lines become commands, and what happens is narrated."""
