"""Tallowdeep. docs/architecture.md says how the packages fit together."""
