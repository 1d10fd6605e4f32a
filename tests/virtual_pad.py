"""SDL's virtual joystick, and a player who has nothing else."""

import math

from tcod.cffi import ffi, lib
from ui.screen_text import screen_of

from roguelike.engine.pad.devices import BUTTONS, FULL_TILT, TRIGGERS, Devices
from roguelike.engine.pad.pads import POLL, pad_state
from roguelike.engine.pad.reader import PadState

# USB vendor and product, from which SDL tells the kind.
XBOX_ONE, PS5, SWITCH_PRO = (0x045E, 0x02EA), (0x054C, 0x0CE6), (0x057E, 0x2009)


class VirtualPad:
    def __init__(self, kind=XBOX_ONE):
        description = {
            "version": ffi.sizeof("SDL_VirtualJoystickDesc"), "type": lib.SDL_JOYSTICK_TYPE_GAMEPAD,
            "vendor_id": kind[0], "product_id": kind[1],
            "naxes": lib.SDL_GAMEPAD_AXIS_COUNT, "nbuttons": lib.SDL_GAMEPAD_BUTTON_COUNT,
        }  # fmt: skip
        self.id = lib.SDL_AttachVirtualJoystick(ffi.new("SDL_VirtualJoystickDesc*", description))
        assert self.id, ffi.string(lib.SDL_GetError())
        self.joystick = lib.SDL_OpenJoystick(self.id)
        self.hold("")

    def hold(self, chord):
        """Hold just these controls. A face button goes by its place on an Xbox pad."""
        state = pad_state(chord) if chord else PadState()
        for button, name in BUTTONS.items():
            lib.SDL_SetJoystickVirtualButton(self.joystick, button, name in state.buttons)
        for name in TRIGGERS:
            self.pull(name, name in state.buttons)
        for axis, tilt in enumerate((*state.left, *state.right)):
            lib.SDL_SetJoystickVirtualAxis(self.joystick, axis, int(tilt * FULL_TILT))

    def pull(self, trigger, share):
        position = int((2 * share - 1) * FULL_TILT)
        lib.SDL_SetJoystickVirtualAxis(self.joystick, TRIGGERS[trigger], position)

    def tilt(self, degrees, share=1):
        """The left stick, clockwise from north."""
        angle = math.radians(degrees)
        for axis, tilt in enumerate((math.sin(angle), -math.cos(angle))):
            lib.SDL_SetJoystickVirtualAxis(self.joystick, axis, int(tilt * share * FULL_TILT))

    def unplug(self):
        lib.SDL_CloseJoystick(self.joystick)
        assert lib.SDL_DetachVirtualJoystick(self.id)


class PadPlayer:
    """Polls as the window does, but by a clock of its own."""

    def __init__(self, app, kind=XBOX_ONE):
        self.app, self.devices, self.now = app, Devices(), 0
        self.pad = VirtualPad(kind)
        self.wait(POLL)

    def wait(self, seconds):
        app = self.app
        for _ in range(round(seconds / POLL)):
            self.now += POLL
            for event in app.pads.read(app.stack, self.devices.poll(), self.now, app.focused):
                app.stack.input(event)
                app.stack.settle()
                if not app.stack.states:
                    return self
        return self

    def hold(self, chord, seconds):
        self.pad.hold(chord)
        return self.wait(seconds)

    def press(self, chords):
        for chord in chords.split():
            self.hold(chord, 0.07).hold("", 0.3 if "stick" in chord else POLL)
        return self

    def choose(self, *labels):
        """Go down a list to the entry that starts so, and take it."""
        for label in labels:
            for _ in self.top.entries(self.app):
                if self.selected.startswith(label):
                    break
                self.press("down")
            assert self.selected.startswith(label), self.screen
            self.press("a")
        return self

    @property
    def selected(self):
        entries = self.top.entries(self.app)
        return entries[self.top.selected(entries)].label

    @property
    def top(self):
        return self.app.stack.states[-1]

    @property
    def screen(self):
        return screen_of(self.app)
