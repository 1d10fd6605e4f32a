"""What monsters and allies decide to do. It reads the world, and returns commands."""
