"""Scripted tests of the game. docs/scenarios.md describes the language and this API."""

from roguelike.scenario.api import Playtest, check_scenario
from roguelike.scenario.runner import ScenarioFailure

__all__ = ["Playtest", "ScenarioFailure", "check_scenario"]
