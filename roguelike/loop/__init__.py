"""The scheduler, and the running game around it."""
