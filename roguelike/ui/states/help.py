"""The keys as they are now bound, and the few things that a newcomer must know."""

from itertools import groupby

from tcod.console import Console

from roguelike.base.geometry import DELTAS
from roguelike.base.grammar import capitalised
from roguelike.describe.hints import worded_for
from roguelike.engine import widgets
from roguelike.engine.input import Click, Input, Key, Scroll, key_label
from roguelike.engine.pad_layout import ButtonNames
from roguelike.engine.state import Pop, Transition
from roguelike.engine.widgets import Rect
from roguelike.ui import theme
from roguelike.ui.app import App, Screen
from roguelike.ui.keys import ACTIONS, STEERING, listed_actions

WIDTH, COLUMN, KEY_WIDTH = 80, 38, 7
PAD_COLUMN, PAD_KEY_WIDTH = 39, 10
ADVICE = """\
Fetch the First Ember from the bottom of the dungeon, and carry it home to the hearth. \
<Point|Look> at a monster to see \
the odds: speed matters as much as strength. The sidebar shows what each foe will do next.
Light lets you see, and be seen. A flame wakes sleepers nearby; in the dark you can creep up, and \
strike them three times as hard.
The Gloom rises in the dark, and lets things out when it is full. Light holds it. Walk into a \
cold lamp to clear it, at a price in fuel: every lamp that you light will be burning on your way \
home, to feed the Ember. Wounds that mend by resting cost food.
{marks}<
Mouse: click to walk, fight or aim, and right-click to ask about anything. Every hint like those \
below is a button.|>"""
PAD_MOVING = """\
Point with the left stick, then press {a} to step there or {rb} to run. The D-pad steps at once: \
two arms together go diagonally, and with {lt} held it goes no other way. Walk into things to \
fight, open or trade. Every other action is under {back}."""
GLYPH_MARKS = """\
A red × marks where a blow is about to land: step off it. Beside a monster, ° is asleep, ♥ an \
ally, and § a captive."""
TILE_MARKS = """\
Red hatching marks where a blow is about to land: step off it. A badge at a monster's shoulder \
shows that it is asleep, an ally or a captive."""

HelpLine = list[
    tuple[int, str, tuple[int, int, int]]
]  # Pieces of text: where, what, in which colour.


class Help(Screen):
    overlay = True
    first: int = 0

    def input(self, app: App, event: Input) -> Transition | None:
        _, rows, room = _layout(app)
        match event:
            case Key(name) if lines := app.lines_scrolled(name, room):
                self.first += lines
            case Scroll(down):
                self.first += 3 * down
            case Key(repeat=False) | Click():
                return Pop()
        self.first = max(min(self.first, len(rows) - room), 0)
        return None

    def draw(self, app: App, console: Console) -> None:
        frame, rows, room = _layout(app)
        first = max(min(self.first, len(rows) - room), 0)
        widgets.panel(console, frame, "Help")
        for y, row in enumerate(rows[first : first + room], frame.y + 2):
            for x, text, colour in row:
                console.print(frame.x + 2 + x, y, text, fg=colour)
        widgets.pager(console, frame.x + frame.width - 3, frame.y + 1, first, room, len(rows))
        hints = [("Esc", "back"), ("PgUp/Dn", "more")] if len(rows) > room else [("Esc", "back")]
        widgets.hints(console, frame.x + 3, frame.y + frame.height - 2, frame.width - 6, hints)


def _layout(app: App) -> tuple[Rect, list[HelpLine], int]:
    """The panel, every row, and how many of them fit."""
    text = ADVICE.format(marks=TILE_MARKS if app.settings.tiles else GLYPH_MARKS)
    text = worded_for(text, pad=bool(app.keys.pad))
    advice: list[HelpLine] = [[(1, line, theme.TEXT)] for line in widgets.wrapped(text, WIDTH - 6)]
    moving = _pad_moving(app.keys.pad) if app.keys.pad else _moving(app)
    rows = [*moving, [], *_actions(app), [], *advice]
    frame = widgets.centred(app.size, WIDTH, len(rows) + 5)
    return frame, rows, frame.height - 5


def _pad_moving(pad: ButtonNames) -> list[HelpLine]:
    return [
        [(1, line, theme.TEXT)] for line in widgets.wrapped(PAD_MOVING.format(**pad), WIDTH - 6)
    ]


def _moving(app: App) -> list[HelpLine]:
    """A compass rose for each set of keys, and the way to run."""
    steps = {a.direction: app.keys.of(a.name) for a in ACTIONS.values() if a.direction}
    rows: list[HelpLine] = [[], [], []]
    left = 1
    for index in range(min(max(map(len, steps.values())), 3)):
        labels = {w: key_label(keys[index]) for w, keys in steps.items() if keys[index:]}
        width = min(max(map(len, labels.values())), KEY_WIDTH) + 1
        rows[1].append((left + width, "@".center(width - 1), theme.TEXT))
        for way, label in labels.items():
            dx, dy = DELTAS[way]
            text = widgets.clipped(label, width - 1).center(width - 1)
            rows[1 + dy].append((left + width * (1 + dx), text, theme.GOLD))
        left += 3 * width + 2
    runs = [a for a in ACTIONS.values() if a.group == "Run"]
    keys = ", ".join(key_label(key) for run in runs[:1] for key in app.keys.of(run.name))
    running = f"\n{capitalised(runs[0].label)}: {keys}." if keys else ""
    text = f"Walk into things to fight, open or trade.{running}"
    return [*rows, *([(1, line, theme.DIM)] for line in widgets.wrapped(text, WIDTH - 6))]


def _actions(app: App) -> list[HelpLine]:
    """In two columns, under the names of their groups."""
    listed: list[HelpLine] = []
    starts = []
    shown = [action for action in listed_actions() if action.pad or not app.keys.pad]
    column, key_width = (PAD_COLUMN, PAD_KEY_WIDTH) if app.keys.pad else (COLUMN, KEY_WIDTH)
    for group, actions in groupby(shown, lambda action: action.group):
        if group not in STEERING:
            starts.append(len(listed))
            listed.append([(key_width + 1, group.upper(), theme.DIM)])
            for action in actions:
                key = widgets.clipped(app.keys.own_label(action.name), key_width).rjust(key_width)
                label = widgets.clipped(action.label, column - key_width - 1)
                listed.append([(0, key, theme.GOLD), (key_width + 1, label, theme.TEXT)])
    split = min(starts, key=lambda start: abs(2 * start - len(listed)))
    rows = listed[:split] + [[] for _ in range(len(listed) - 2 * split)]
    for row, beside in zip(rows, listed[split:], strict=False):
        row += [(x + column, text, colour) for x, text, colour in beside]
    return rows
