"""From how one pad is held, moment by moment, to keys.

A wrong step can kill, so whatever is in doubt sends nothing. Nothing is queued either: a key is
made only from how the pad is held now, so a repeat cannot outlast its hold.
"""

import math
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from roguelike.base.geometry import DELTAS, DIRECTION_OF, Direction
from roguelike.engine.input import Key
from roguelike.engine.pad_layout import ARROWS, SHIFT, XBOX, ButtonNames, PadLayout

Tilt: TypeAlias = tuple[float, float]  # A stick's, from -1 to 1 rightward and downward.

PUSHED, LET_GO = 0.6, 0.4  # Tilts. Between the two, a stick stays as it was.
STICKY_ANGLE = math.radians(6)  # How far past its border a direction lasts.
# In seconds.
DIAGONAL_WAIT = 0.1  # How long one arm of the D-pad waits for a second.
STEADY = 0.04  # How long a stick must keep a direction. One that springs back passes others.
SLIP = 0.25  # A press so soon after the stick was let go was meant to go with it.
REPEAT_DELAY, REPEAT_INTERVAL = 0.35, 0.1


class PadState(NamedTuple):
    """How a pad is held at one moment."""

    buttons: frozenset[str] = frozenset()  # The D-pad's are "up", "down", "left" and "right".
    left: Tilt = (0, 0)
    right: Tilt = (0, 0)
    names: ButtonNames = XBOX


class Steering:
    """Turns a held direction into one step, and then into repeats."""

    def __init__(self, taps: bool) -> None:
        self.way: Direction | None = None
        self.stale = False  # It was held for another screen, and must be let go first.
        self._taps = taps  # Whether a direction that is let go while it waits still counts.
        self._due = math.inf
        self._stepped = False

    def step(self, way: Direction | None, wait: float, now: float) -> tuple[Direction, bool] | None:
        """Return any step that is due, and whether it is a repeat. A new way first waits."""
        old, self.way = self.way, way
        if self.stale:
            self.stale = way is not None
            return None
        if way != old:
            rolled = bool(set(way or "") & set(old or ""))  # As from "ne" to "e".
            tapped = self._taps and not (rolled or self._stepped) and self._due < math.inf
            self._stepped &= rolled
            # A thumb leaves a diagonal one arm at a time, which must not be another step.
            self._due = now + (max(wait, REPEAT_DELAY) if self._stepped else wait)
            if old and tapped:
                return old, False
        if way is None or now < self._due:
            return None
        repeat, self._stepped = self._stepped, True
        self._due = now + (REPEAT_INTERVAL if repeat else REPEAT_DELAY)
        return way, repeat


class Hold(Struct):
    """The last button to go down."""

    button: str  # With any shift, as in "lt+a".
    due: float
    pointed: bool  # Whether it acts in the left stick's direction.
    repeat: bool = False


class PadReader:
    """Reads one pad."""

    def __init__(self) -> None:
        self.buttons: frozenset[str] = frozenset()
        self.left: Direction | None = None
        self.right: Direction | None = None
        self._left_since = -math.inf
        self._dpad, self._stick = Steering(taps=True), Steering(taps=False)
        self._hold: Hold | None = None

    def ignore_held(self) -> None:
        """Have whatever is held now do nothing more until it is let go."""
        self._hold = None
        for steering in (self._dpad, self._stick):
            steering.stale = steering.way is not None

    def read(self, state: PadState, layout: PadLayout, now: float) -> Key | None:
        """Return the key that is due, if any. It is one at most, as it may change the screen."""
        eight = len(layout.steering) > len(ARROWS)
        left = _direction(state.left, self.left, eight)
        if left != self.left:
            self.left, self._left_since = left, now
        self.right = _direction(state.right, self.right, eight)
        buttons = (state.buttons | {"rs"}) if self.right else state.buttons
        pressed, self.buttons = buttons - self.buttons, buttons
        by_stick = self._stick.step(self.left or self.right, STEADY, now)
        step = self._dpad_step(eight, now) or (None if layout.pointed else by_stick)
        if key := self._button_key(pressed, layout, now):
            return key
        name = layout.steering.get(step[0]) if step else None
        return Key(name, step[1]) if step and name else None

    def _dpad_step(self, eight: bool, now: float) -> tuple[Direction, bool] | None:
        """With the shift held, it steps only diagonally."""
        arms = [DELTAS[way] for way, arm in ARROWS.items() if arm in self.buttons]
        way = DIRECTION_OF.get((sum(x for x, _ in arms), sum(y for _, y in arms)))
        wait = math.inf if SHIFT in self.buttons else DIAGONAL_WAIT
        return self._dpad.step(way, wait if eight and way in ARROWS else 0, now)

    def _button_key(self, pressed: frozenset[str], layout: PadLayout, now: float) -> Key | None:
        for button in sorted(pressed, key=lambda button: (button != SHIFT, button)):
            self._hold = self._begin_hold(button, layout, now)
        hold = self._hold
        if hold is None or not self.buttons.issuperset(hold.button.split("+")):
            self._hold = None
            return None
        if now < hold.due:
            return None
        if not hold.pointed:
            name = layout.buttons.get(hold.button)
        elif self.left and now >= self._left_since + STEADY:
            name = layout.pointed[hold.button][self.left]
        else:
            return None
        repeat, hold.repeat = hold.repeat, True
        hold.due = now + (REPEAT_INTERVAL if repeat else REPEAT_DELAY)
        if not (hold.pointed or name in layout.repeating):
            self._hold = None
        return Key(name, repeat) if name else None

    def _begin_hold(self, button: str, layout: PadLayout, now: float) -> Hold | None:
        if SHIFT in self.buttons and f"{SHIFT}+{button}" in layout.buttons:
            button = f"{SHIFT}+{button}"
        if button == "a" and not layout.pointed and (self._stick.stale or SHIFT in self.buttons):
            return None  # It is meant as a step or for the stairs, and a screen has opened unasked.
        pointing = self.left is not None or now < self._left_since + SLIP
        return Hold(button, now, pointed=pointing and button in layout.pointed)


def _direction(tilt: Tilt, old: Direction | None, eight: bool) -> Direction | None:
    """Which of eight or four ways a stick is pushed. Near a border it keeps the `old` one."""
    if math.hypot(*tilt) < (LET_GO if old else PUSHED):
        return None

    def angle_from(way: Direction) -> float:
        angle = math.atan2(tilt[1], tilt[0]) - math.atan2(*DELTAS[way][::-1])
        return abs(math.remainder(angle, math.tau)) - (2 * STICKY_ANGLE if way == old else 0)

    return min(DELTAS if eight else ARROWS, key=angle_from)
