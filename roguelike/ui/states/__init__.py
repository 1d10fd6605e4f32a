"""The screens. `actions` is the table of what can be done in play."""
