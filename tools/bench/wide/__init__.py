"""Every command, screen and editor tool, on a usual input and on one ten times the size."""
