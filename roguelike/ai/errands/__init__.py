"""Chores that the hero does unasked, one ordinary command at a time, from what the hero knows.

Make an errand, and play what `next_step` returns until that is a `Stop`, which says why.
"""

from roguelike.ai.errands.fighting import fight_step
from roguelike.ai.errands.gathering import pick_up
from roguelike.ai.errands.kinds import Errand, Explore, Rest, Run, Stop, Travel
from roguelike.ai.errands.qualms import Qualms
from roguelike.ai.errands.stepping import next_step

__all__ = [
    "Errand", "Explore", "Qualms", "Rest", "Run", "Stop", "Travel", "fight_step", "next_step",
    "pick_up",
]  # fmt: skip
