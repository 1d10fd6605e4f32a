"""A keyboard on the screen, for the mouse and for a gamepad."""

from tcod.console import Console

from roguelike.engine import widgets
from roguelike.engine.host import Host
from roguelike.engine.input import Click, Input, Key
from roguelike.engine.pad_layout import ARROWS, PadLayout
from roguelike.engine.state import Pop, SavedState, Transition
from roguelike.engine.widgets import Rect

LETTERS = ("ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "abcdefghijklm", "nopqrstuvwxyz")
DIGITS = ("1234567890",)
LABELS = {" ": "Space", "backspace": "Erase", "enter": "Done"}
WIDTH = 56
PRESS = "press"  # A key that no keyboard has. It presses the one under the cursor.
PAD = PadLayout(
    {"a": PRESS, "x": "backspace", "b": "enter", "start": "enter"},
    repeating=("backspace",),
)


class Keypad(SavedState[Host]):
    """Each key is passed on to the screen beneath."""

    overlay = True
    lines: tuple[str, ...] = LETTERS
    top: int | None = None  # Rows below the middle of the screen. By default it is at the foot.
    cursor: str = ""  # The key that a gamepad is on. At first it is the first.

    def wants_text(self) -> bool:
        return True

    def pad_layout(self, app: Host) -> PadLayout:
        return PAD.with_buttons(y=" ") if self.lines == LETTERS else PAD

    def input(self, app: Host, event: Input) -> Transition | None:
        match event:
            case Key("enter" | "escape") | Click(right=True):
                return Pop()
            case Key(name) if name == PRESS:
                return self.input(app, Key(self._chosen(app)))
            case Key(name) if name in ARROWS.values():
                self._move(app, *app.delta(name))
            case Key(name) if len(name) == 1 or name == "backspace" or name.startswith("kp"):
                app.stack.states[-2].input(app, event)
            case Click(x, y):
                for key, area in self._keys(app).items():
                    if area.contains(x, y):
                        return self.input(app, Key(key))
                return None if self._frame(app).contains(x, y) else Pop()
        return None

    def _chosen(self, app: Host) -> str:
        keys = self._keys(app)
        return self.cursor if self.cursor in keys else next(iter(keys))

    def _move(self, app: Host, dx: int, dy: int) -> None:
        """Round the ends, and to the nearest key of another row."""
        keys, rows, chosen = self._keys(app), self._rows(), self._chosen(app)
        index = next(index for index, row in enumerate(rows) if chosen in row)
        row = rows[(index + dy) % len(rows)]
        if dx:
            self.cursor = row[(row.index(chosen) + dx) % len(row)]
        else:
            middles = {key: area.x + area.width / 2 for key, area in keys.items()}
            self.cursor = min(row, key=lambda key: abs(middles[key] - middles[chosen]))

    def _rows(self) -> list[list[str]]:
        last = [key for key in LABELS if key != " " or self.lines == LETTERS]
        return [*map(list, self.lines), last]

    def _frame(self, app: Host) -> Rect:
        frame = widgets.centred(app.size, WIDTH, len(self.lines) + 4)
        foot = app.size[1] - frame.height
        return frame._replace(
            y=foot if self.top is None else min(app.size[1] // 2 + self.top, foot)
        )

    def _keys(self, app: Host) -> dict[str, Rect]:
        frame, areas = self._frame(app), {}
        *lines, last = self._rows()
        for y, keys in enumerate([*lines, [], last], frame.y + 1):
            widths = [len(LABELS.get(key, key)) + 2 for key in keys]
            x = frame.x + (frame.width - sum(widths) - len(widths) + 1) // 2
            for key, width in zip(keys, widths, strict=True):
                areas[key] = Rect(x, y, width, 1)
                x += width + 1
        return areas

    def draw(self, app: Host, console: Console) -> None:
        frame, keys, names = self._frame(app), self._keys(app), app.stack.pad_names
        console.draw_frame(*frame, fg=widgets.BORDER, bg=widgets.PANEL)
        cursor = self._chosen(app) if names else ""
        for key, area in keys.items():
            widgets.fill(console, area, widgets.GOLD if key == cursor else widgets.SELECTED)
            colour = widgets.PANEL if key == cursor else widgets.TEXT
            console.print(area.x + 1, area.y, LABELS.get(key, key), fg=colour)
        if names:
            space = [(names["y"], "space")] if " " in keys else []
            hints = [(names["a"], "type"), (names["x"], "erase"), *space, (names["b"], "done")]
            foot = Rect(frame.x + 2, frame.y + frame.height - 1, widgets.hints_width(hints) + 2, 1)
            widgets.fill(console, foot, widgets.PANEL)
            widgets.hints(console, foot.x + 1, foot.y, foot.width, hints)
