"""What commands do. Rules change the world and yield events; they never call the interface."""
