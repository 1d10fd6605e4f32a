"""Scripted tests of the game. docs/scenarios.md describes the language and this API."""
