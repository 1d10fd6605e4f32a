"""Things in words, made from their definitions and from what the hero knows. Nothing here draws."""
