"""What a script can do. A new step is one function marked `@step`."""

# Importing a module registers its steps.
from roguelike.scenario.steps import items, keys, playing
from roguelike.scenario.steps.parsing import STEPS, StepAction

__all__ = ["STEPS", "StepAction", "items", "keys", "playing"]
