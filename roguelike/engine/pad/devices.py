"""SDL's gamepads: which are plugged in, how each is held, and what is printed on it.

They are polled, with their events off. Left to itself SDL would wake a thousand times a second
while a pad is open, and tcod raises on the events of buttons that it has no name for.
"""

from typing import Any

import tcod.sdl.sys
from tcod.cffi import ffi, lib

from roguelike.engine.pad.reader import PadState
from roguelike.engine.pad_layout import XBOX, ButtonNames

FULL_TILT = 32767
PULLED, RELEASED = 0.3, 0.15  # Of a trigger's travel. Between the two, it stays as it was.
TRIGGERS = {"lt": lib.SDL_GAMEPAD_AXIS_LEFT_TRIGGER, "rt": lib.SDL_GAMEPAD_AXIS_RIGHT_TRIGGER}
BUTTONS = {
    lib.SDL_GAMEPAD_BUTTON_SOUTH: "a", lib.SDL_GAMEPAD_BUTTON_EAST: "b",
    lib.SDL_GAMEPAD_BUTTON_WEST: "x", lib.SDL_GAMEPAD_BUTTON_NORTH: "y",
    lib.SDL_GAMEPAD_BUTTON_LEFT_SHOULDER: "lb", lib.SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER: "rb",
    lib.SDL_GAMEPAD_BUTTON_BACK: "back", lib.SDL_GAMEPAD_BUTTON_START: "start",
    lib.SDL_GAMEPAD_BUTTON_LEFT_STICK: "l3", lib.SDL_GAMEPAD_BUTTON_RIGHT_STICK: "r3",
    lib.SDL_GAMEPAD_BUTTON_DPAD_UP: "up", lib.SDL_GAMEPAD_BUTTON_DPAD_DOWN: "down",
    lib.SDL_GAMEPAD_BUTTON_DPAD_LEFT: "left", lib.SDL_GAMEPAD_BUTTON_DPAD_RIGHT: "right",
}  # fmt: skip
# A lettered button goes by its letter and not its place, so that A chooses on Nintendo's pads too.
LETTERED = {
    lib.SDL_GAMEPAD_BUTTON_LABEL_A: "a", lib.SDL_GAMEPAD_BUTTON_LABEL_B: "b",
    lib.SDL_GAMEPAD_BUTTON_LABEL_X: "x", lib.SDL_GAMEPAD_BUTTON_LABEL_Y: "y",
}  # fmt: skip
NUMBERED = {**XBOX, "lb": "L1", "rb": "R1", "lt": "L2", "rt": "R2"}
PLAYSTATION = {**NUMBERED, "a": "X", "b": "O", "x": "Square", "y": "∆", "start": "Options"}
SWITCH = {**XBOX, "lb": "L", "rb": "R", "lt": "ZL", "rt": "ZR", "back": "Minus", "start": "Plus"}
NAMES: dict[bytes, ButtonNames] = {  # By SDL's name for the type of pad.
    b"xbox360": {**XBOX, "back": "Back", "start": "Start"},
    b"ps3": {**PLAYSTATION, "back": "Select", "start": "Start"},
    b"ps4": {**PLAYSTATION, "back": "Share"},
    b"ps5": {**PLAYSTATION, "back": "Create"},
    b"switchpro": SWITCH,
    b"joyconpair": SWITCH,
    b"steam": NUMBERED,
}


class Device:
    """One open gamepad."""

    def __init__(self, pad: Any) -> None:
        self.pad = pad
        kind = lib.SDL_GetGamepadStringForType(lib.SDL_GetGamepadType(pad))
        self._state = PadState(names=NAMES.get(ffi.string(kind), XBOX) if kind else XBOX)
        self._buttons = {
            button: LETTERED.get(lib.SDL_GetGamepadButtonLabel(pad, button), name)
            for button, name in BUTTONS.items()
        }

    def state(self) -> PadState:
        """Return how it is held."""
        pad, before = self.pad, self._state
        down = [name for each, name in self._buttons.items() if lib.SDL_GetGamepadButton(pad, each)]
        for name, axis in TRIGGERS.items():
            if self._tilt(axis) > (RELEASED if name in before.buttons else PULLED):
                down.append(name)
        left = self._tilt(lib.SDL_GAMEPAD_AXIS_LEFTX), self._tilt(lib.SDL_GAMEPAD_AXIS_LEFTY)
        right = self._tilt(lib.SDL_GAMEPAD_AXIS_RIGHTX), self._tilt(lib.SDL_GAMEPAD_AXIS_RIGHTY)
        self._state = PadState(frozenset(down), left, right, before.names)
        return self._state

    def _tilt(self, axis: int) -> float:
        return float(lib.SDL_GetGamepadAxis(self.pad, axis) / FULL_TILT)


class Devices:
    """Every gamepad that is plugged in. Making this starts SDL's subsystem for them."""

    def __init__(self) -> None:
        lib.SDL_SetHint(b"SDL_AUTO_UPDATE_JOYSTICKS", b"0")
        lib.SDL_InitSubSystem(tcod.sdl.sys.Subsystem.GAMECONTROLLER)  # If it fails, there are none.
        lib.SDL_SetJoystickEventsEnabled(False)
        lib.SDL_SetGamepadEventsEnabled(False)
        self.open: dict[int, Device] = {}
        self._count = ffi.new("int*")

    def poll(self) -> dict[int, PadState]:
        """Open and close the pads that have come and gone, and return how each is held, by id."""
        lib.SDL_UpdateGamepads()
        listed = lib.SDL_GetGamepads(self._count)
        present = list(listed[0 : self._count[0]]) if listed else []
        lib.SDL_free(listed)
        for gone in self.open.keys() - present:
            lib.SDL_CloseGamepad(self.open.pop(gone).pad)
        for new in present:
            if new not in self.open and (pad := lib.SDL_OpenGamepad(new)):
                self.open[new] = Device(pad)
        return {number: device.state() for number, device in self.open.items()}
