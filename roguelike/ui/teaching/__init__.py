"""Tips in real runs, and maps' hints. Both are data."""
