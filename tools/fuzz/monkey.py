"""Feeding random input to a real stack of states, as the window would."""

from pathlib import Path

from fuzz.gestures import gesture, pad_gesture
from fuzz.harness import Case, patience
from fuzz.invariants import check_invariants
from roguelike.engine.display import MIN_COLUMNS, MIN_ROWS
from roguelike.engine.input import Input, Key
from roguelike.engine.screenshots import frame_pixels
from roguelike.engine.tiles.scene import SceneConsole
from roguelike.storage.saves import from_bytes, run_from_save, to_bytes
from roguelike.ui.app import App
from roguelike.ui.states.saves import restore_screens
from roguelike_editor.screens.browser import Browser

# Where Esc must lead. A conversation is one, as its question cannot be put off.
RESTING_PLACES = ("title", "play", "conversation", "tutorial", "editor")
DRAW_CHANCE, PAINT_CHANCE, PAD_CHANCE = 0.12, 0.05, 0.08
LONGEST_GESTURE = 2  # Seconds of processor time.


class Monkey:
    def __init__(self, case: Case, app: App, strict: bool = True) -> None:
        """A damaged game need not be `strict` about invariants, so long as it does not crash."""
        self.strict = strict
        self.case, self.rng, self.app, self.stack = case, case.rng, app, app.stack
        self.console = SceneConsole(*app.size)

    def play(self, gestures: int) -> None:
        for _ in range(gestures):
            if not self.stack.states:
                return
            with patience(LONGEST_GESTURE):
                self._take_turn()

    def _take_turn(self) -> None:
        luck = self.rng.random()
        if luck < 0.01:
            self._resize()
        elif luck < 0.012:
            self._save_and_load()
        elif luck < 0.02:
            self._escape()
        elif luck < 0.021 and not self.stack.may_close():
            self.draw()
        elif luck < 0.021 + PAD_CHANCE:
            for chord in pad_gesture(self.rng):
                self._give(chord)
        else:
            for event in gesture(self.rng, self.app):
                self._give(event)

    def _give(self, event: Input | str) -> None:
        """A string is a chord on a gamepad."""
        if not self.stack.states:
            return
        before = self.stack.states[-1]
        self.case.tally[before.name] += 1
        if isinstance(event, str):
            self.app.pads.tap(self.stack, event)
        else:
            self.app.pads.put_down(self.stack)
            self.stack.input(event)
        self._confine()
        self._pass_frames(self.rng.choice((0, 1, 1, 2, 4, 12)))
        if self.stack.states:
            changed = self.stack.states[-1] is not before
            if self.rng.random() < DRAW_CHANCE * (3 if changed else 1):
                self.draw()

    def _pass_frames(self, count: int) -> None:
        for _ in range(count):
            if (due := self.stack.due_in()) is None:
                return
            self.app.clock += due
            self.stack.update(max(due, 0.01))

    def draw(self) -> None:
        self.stack.draw(self.console)
        if self.rng.random() < PAINT_CHANCE:
            frame_pixels(self.console, 16)
        self.app.clock += 0.04
        self.stack.music()
        self.app.after_frame()
        assert not self.app.warning, self.app.warning
        if self.strict and self.app.current and not self.app.game.busy:
            check_invariants(self.app.world)

    def _resize(self) -> None:
        self.case.tally[self.stack.states[-1].name] += 1
        wider, taller = (self.rng.choice((0, self.rng.randrange(most))) for most in (160, 50))
        self.app.size = (MIN_COLUMNS + wider, MIN_ROWS + taller)
        self.console = SceneConsole(*self.app.size)
        self.draw()

    def _escape(self) -> None:
        back = self.rng.choice((Key("escape"), "b"))
        for _ in range(3 * len(self.stack.states) + 3):
            if not self.stack.states or self.stack.states[-1].name in RESTING_PLACES:
                return
            self._give(back)
            self._pass_frames(3)
        raise AssertionError(f"{back} is stuck in {[state.name for state in self.stack.states]}")

    def _save_and_load(self) -> None:
        app, names = self.app, [state.name for state in self.stack.states]
        if not (app.current and app.run.kept and names[0] == "title") or app.world.ending:
            return
        run, data = app.run, to_bytes(app.control.to_save())
        app.begin(run_from_save(from_bytes(data), run.name, app.content, [])[0])
        restore = restore_screens(app, bytes(app.run.screens))
        app.run.lock = run.lock
        self.stack.apply(restore)
        assert [state.name for state in self.stack.states] == names
        self.draw()

    def _confine(self) -> None:
        """Put the editor's file browser back before it can list or write anything outside."""
        for state in self.stack.states:
            if isinstance(state, Browser):
                typed = state.typed.strip()
                if not self._is_inside(Path(state.folder)):
                    state.folder = str(self.case.home.data)
                if typed.startswith("~") or not self._is_inside(Path(state.folder, typed)):
                    state.typed = ""

    def _is_inside(self, path: Path) -> bool:
        return self.case.folder in path.resolve().parents
