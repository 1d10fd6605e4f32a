"""The bad habits that the bot can play with, to show what each part of good play is worth."""

from typing import Literal, TypeAlias, get_args

Habit: TypeAlias = Literal["charge", "sidestep", "no-flame", "no-lamps", "careless"]
HABITS: tuple[Habit, ...] = get_args(Habit)
