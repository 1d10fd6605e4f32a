"""The stack of states. Only the top one gets input and time."""

from functools import partial
from typing import Generic

from tcod.cffi import lib
from tcod.console import Console

from roguelike.engine.input import Click, Hover, Input, Key
from roguelike.engine.pad_layout import ButtonNames, hint_label
from roguelike.engine.state import AppT, Pop, Push, Replace, Restore, State, Transition
from roguelike.engine.tiles.scene import SceneConsole
from roguelike.engine.widgets import Button, ButtonConsole


class Stack(Generic[AppT]):
    def __init__(self, app: AppT) -> None:
        self.app = app
        self.states: list[State[AppT]] = []
        self.buttons: list[Button] = []  # Those that the top state offered in the last frame.
        self.changes = 0  # Counts the inputs and updates, after which a frame may be different.
        self.pad_names: ButtonNames | None = None  # While a gamepad is the last thing used.
        self._drawn: State[AppT] | None = None
        self._pointer = (-1, -1)

    def input(self, event: Input) -> None:
        """Give an event to the top state. A click on a button becomes that button's key."""
        if not self.states:
            return None
        if isinstance(event, Hover | Click):
            self._pointer = (event.x, event.y)
        if isinstance(event, Click) and not event.right and (button := self._button()):
            return self.input(Key(button.key))
        return self.apply(self.states[-1].input(self.app, event))

    def _button(self) -> Button | None:
        """The one under the pointer."""
        offered = self.buttons if self.states and self.states[-1] is self._drawn else []
        return next((b for b in reversed(offered) if b.contains(*self._pointer)), None)

    def update(self, seconds: float) -> None:
        """Give the top state the time that has passed."""
        if self.states:
            self.apply(self.states[-1].update(self.app, seconds))

    def may_close(self) -> bool:
        """Return whether the window may close. If a state objects, its transition is applied."""
        for state in reversed(self.states):
            if objection := state.closing(self.app):
                self.apply(objection)
                return False
        return True

    def due_in(self) -> float | None:
        """Return the seconds until the top state needs time, or None if it only waits for input."""
        return self.states[-1].due_in(self.app) if self.states else None

    def music(self) -> str:
        """Return the tune of the highest state that chooses one."""
        choices = (state.music(self.app) for state in reversed(self.states))
        return next((name for name in choices if name is not None), "")

    def settle(self) -> None:
        """Let time pass until the top state only waits for input."""
        while (seconds := self.due_in()) is not None:
            self.update(seconds)

    def draw(self, console: Console) -> None:
        """Draw the top state over those that it overlays, and note its buttons."""
        lib.TCOD_console_clear(console.console_c)  # A seventh of the time of `console.clear`.
        if isinstance(console, SceneConsole):
            console.scenes.clear()
        lowest = max((i for i, state in enumerate(self.states) if not state.overlay), default=0)
        for state in self.states[lowest:]:
            layer = ButtonConsole(console)
            if self.pad_names:
                label = partial(hint_label, self.pad_names, state.pad_layout(self.app))
                # Each screen gives the same few buttons its own meanings, so only the top hints.
                layer.pad_label = label if state is self.states[-1] else lambda key: ""
            state.draw(self.app, layer)
            self._drawn, self.buttons = state, layer.buttons
        if (button := self._button()) and button.lights:
            button.light_up(console)

    def apply(self, transition: Transition | None) -> None:
        """Carry out a transition, calling the hooks of the states that it affects."""
        self.changes += 1
        match transition:
            case Push(state):
                if self.states:
                    self.states[-1].cover(self.app)
                self._add(state)
            case Replace(state):
                self._remove(1)
                self._add(state)
            case Pop(count):
                self._remove(count)
                self._uncover()
            case Restore(states):
                self._remove(len(self.states))
                self.states += states  # They entered before they were saved.
                self._uncover()

    def _add(self, state: State[AppT]) -> None:
        self.states.append(state)
        state.enter(self.app)

    def _remove(self, count: int) -> None:
        for _ in range(min(count, len(self.states))):
            self.states.pop().leave(self.app)

    def _uncover(self) -> None:
        if self.states:
            self.states[-1].uncover(self.app)
