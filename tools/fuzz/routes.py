"""Set ways through the menus, to screens that random input would seldom find."""

from collections.abc import Iterable

from roguelike.engine.input import Key, is_key
from roguelike.engine.lists import ListMenu
from roguelike.ui.app import App


def follow(app: App, steps: Iterable[str]) -> None:
    """Press each key, or choose the entry that starts with those words. Stop if there is none."""
    for step in steps:
        app.stack.settle()
        if not app.stack.states:
            return
        top = app.stack.states[-1]
        if not is_key(step):
            entries = top.entries(app) if isinstance(top, ListMenu) else []
            rows = [row for row, entry in enumerate(entries) if entry.label.startswith(step)]
            if not (rows and isinstance(top, ListMenu)):
                return
            top.cursor, step = rows[0], "enter"
        app.stack.input(Key(step))
    app.stack.settle()
