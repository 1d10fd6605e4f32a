"""The screens, most in a file of their own. `actions` is the table of what can be done in play."""
