"""Who made what."""

from tcod.console import Console

from roguelike.engine.input import Click, Input, Key
from roguelike.engine.state import Pop, Transition
from roguelike.ui import theme, widgets
from roguelike.ui.app import App, Screen
from roguelike.ui.pictures import below_horizon, draw_backdrop

PICTURE = "credits"
LINES = (
    ("TALLOWDEEP", theme.GOLD),
    ("Code, words, pictures and music by the Tallowdeep maintainers", theme.TEXT),
    ("", theme.TEXT),
    ("Terminus Font © Dimitar Toshkov Zhekov", theme.TEXT),
    ("under the SIL Open Font License 1.1", theme.DIM),
    ("", theme.TEXT),
    ("Built on python-tcod, libtcod, SDL, NumPy and msgspec", theme.TEXT),
    ("", theme.TEXT),
    ("Press any key", theme.DIM),
)


class Credits(Screen):
    def input(self, app: App, event: Input) -> Transition | None:
        return Pop() if isinstance(event, Key | Click) else None

    def draw(self, app: App, console: Console) -> None:
        draw_backdrop(console, PICTURE)
        for y, (line, colour) in enumerate(LINES, below_horizon(app.size) + 1):
            widgets.middle(console, y, line, colour)
