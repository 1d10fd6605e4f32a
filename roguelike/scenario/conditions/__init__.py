"""What can follow `expect` or `until`. A new condition is one function marked `@condition`."""

# Importing a module registers its conditions.
from roguelike.scenario.conditions import actors, output, places, progress
from roguelike.scenario.conditions.parsing import CONDITIONS, Condition, Verdict, parse_condition

__all__ = [
    "CONDITIONS", "Condition", "Verdict", "actors", "output", "parse_condition", "places",
    "progress",
]  # fmt: skip
