"""The keys, and the few things that a newcomer must know."""

from typing import ClassVar

from tcod.console import Console

from roguelike.engine.input import Click, Input, Key
from roguelike.engine.state import Pop, Transition
from roguelike.ui import theme, widgets
from roguelike.ui.app import App, Screen
from roguelike.ui.keys import ACTIONS

MOVING = """\
y k u   7 8 9   Move with these, or the arrows (diagonals are
h @ l   4 @ 6   Home, End, PgUp and PgDn), or click the map.
b j n   1 2 3   Walk into things to fight, open or trade."""

ADVICE = """\
Find the First Ember at the bottom of the dungeon. Death is final.
Point at a monster to see the odds: speed matters as much as strength.
The sidebar shows who acts before your next turn. A red × marks where
a blow is about to land: step off it. ♥ is an ally, and § a captive.
Light lets you see, and be seen. A flame wakes sleepers nearby;
in the dark you can creep up, and strike them three times as hard."""


class Help(Screen):
    overlay: ClassVar[bool] = True

    def input(self, app: App, event: Input) -> Transition | None:
        return Pop() if isinstance(event, Key | Click) else None

    def draw(self, app: App, console: Console) -> None:
        listed = [action for action in ACTIONS.values() if action.group != "Move"]
        rows = (len(listed) + 1) // 2
        frame = widgets.centred(app.size, 76, rows + 16)
        x, y = frame.x + 3, frame.y + 2
        widgets.panel(console, frame, "Help")
        for row, line in enumerate(MOVING.splitlines()):
            console.print(x, y + row, line[:13], fg=theme.GOLD)
            console.print(x + 13, y + row, line[13:], fg=theme.TEXT)
        for index, action in enumerate(listed):
            column, row = divmod(index, rows)
            console.print(
                x + 35 * column - 1, y + 4 + row, f"{app.keys.shown(action.name):>4}", fg=theme.GOLD
            )
            console.print(x + 35 * column + 5, y + 4 + row, action.label, fg=theme.TEXT)
        console.print(x, y + rows + 5, ADVICE, fg=theme.DIM)
        widgets.hints(console, x, frame.y + frame.height - 2, 30, [("Esc", "back")])
