"""The game in sentences: typed lines become commands, and changes in the world become news."""
