"""The screens that open over the editor."""
