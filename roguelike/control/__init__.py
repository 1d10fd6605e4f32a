"""What a player's intent does, whichever front end it comes from. Start at `controller`."""
