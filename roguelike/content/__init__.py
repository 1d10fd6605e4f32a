"""What exists in the game: frozen definitions, loaded from the TOML files in `data/`."""
