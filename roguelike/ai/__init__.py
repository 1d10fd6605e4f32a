"""Minds. They read the world and return commands, which the rules then carry out."""
