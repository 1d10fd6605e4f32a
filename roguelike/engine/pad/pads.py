"""Feeding a stack from however many pads there are."""

import math
from collections.abc import Mapping
from typing import Any

from roguelike.base.errors import unknown
from roguelike.base.geometry import DELTAS, Direction
from roguelike.engine.input import Input, Point
from roguelike.engine.pad.reader import DIAGONAL_WAIT, PadReader, PadState
from roguelike.engine.pad_layout import ARROWS, DEAF, SHIFT, XBOX, ButtonNames
from roguelike.engine.stack import Stack

# In seconds.
HANDOVER = 0.5  # How long one pad must be quiet before another is heard.
POLL, QUIET_POLL = 1 / 60, 1 / 25  # Even the longer is shorter than a tap.
QUIET = 2
STICK_WAYS = {f"stick-{way}": delta for way, delta in DELTAS.items()}
CONTROLS = (*XBOX, *ARROWS.values(), *STICK_WAYS)


class Pads:
    """One pad is heard at a time, since a driver may show the same one twice."""

    def __init__(self) -> None:
        self.pointing: Direction | None = None  # By the left stick, on a screen where it points.
        self.shifted = False
        self._readers: dict[int, PadReader] = {}
        self._active: int | None = None
        self._heard_at = -math.inf
        self._screen: object = None  # The state that the pads were last read for.
        self._now = 0.0

    def read(
        self, stack: Stack[Any], states: Mapping[int, PadState], now: float, focused: bool = True
    ) -> list[Input]:
        """Return the input that is due to the top state, from how each pad is held."""
        top, known, self._now = stack.states[-1], self._readers, now
        self._readers = {pad: known.get(pad) or PadReader() for pad in states}
        layout = top.pad_layout(stack.app) if focused else DEAF
        keys: list[Input] = []
        for pad, reader in self._readers.items():
            if top is not self._screen:
                reader.ignore_held()
            buttons, left = reader.buttons, reader.left
            key = reader.read(states[pad], layout, now)
            if not (key or reader.buttons - buttons or reader.left not in (left, None)):
                continue
            has_turn = pad == self._active or now > self._heard_at + HANDOVER
            if has_turn and focused and pad in known:
                self._active, self._heard_at, keys = pad, now, [key] if key else []
            else:
                reader.ignore_held()
        self._screen = top if focused else None
        if self._active is None or self._active not in states:
            self._active = None
            return self._show(stack, None, None, False)
        reader, names = self._readers[self._active], states[self._active].names
        pointing = reader.left if layout.pointed else None
        return [*self._show(stack, names, pointing, SHIFT in reader.buttons), *keys]

    def poll_interval(self, now: float) -> float:
        """Return the seconds between readings. They are fewer while the player thinks."""
        return POLL if now < self._heard_at + QUIET else QUIET_POLL

    def put_down(self, stack: Stack[Any]) -> None:
        """Go back to naming keys, as the keyboard or the mouse has been used."""
        self._active = self._screen = None
        self._show(stack, None, None, False)

    def tap(self, stack: Stack[Any], chord: str) -> None:
        """Press and let go of controls, such as "lt+a" or "stick-ne+a", on an imaginary pad."""
        down, up = pad_state(chord), PadState()
        for state, seconds in ((up, 0), (down, 1), (down, 2 * DIAGONAL_WAIT), (up, 0)):
            for event in self.read(stack, {0: state}, self._now + seconds) if stack.states else ():
                stack.input(event)

    def _show(
        self, stack: Stack[Any], names: ButtonNames | None, way: Direction | None, shifted: bool
    ) -> list[Input]:
        """Any change comes as a `Point`, so that it is drawn."""
        before = stack.pad_names, self.pointing, self.shifted
        stack.pad_names, self.pointing, self.shifted = after = names, way, shifted
        return [] if after == before else [Point(way)]


def pad_state(chord: str) -> PadState:
    """Return a pad on which the controls named, as in "lt+a", are held. Raises `ValueError`."""
    controls = set(chord.split("+"))
    for control in sorted(controls.difference(CONTROLS)):
        raise ValueError(unknown("pad control", control, CONTROLS))
    left = next((tilt for name, tilt in STICK_WAYS.items() if name in controls), (0, 0))
    right = (1, 0) if "rs" in controls else (0, 0)
    return PadState(frozenset(controls - {"rs", *STICK_WAYS}), left, right)
