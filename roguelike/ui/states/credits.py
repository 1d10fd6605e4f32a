"""Who made what."""

from tcod.console import Console

from roguelike.engine.input import Click, Input, Key
from roguelike.engine.state import Pop, Transition
from roguelike.ui import theme, widgets
from roguelike.ui.app import App, Screen
from roguelike.ui.pictures import draw_glow, draw_picture, load_picture

PICTURE = "credits"
LINES = (
    ("TALLOWDEEP", theme.GOLD),
    ("Code, words and pictures by the Tallowdeep maintainers", theme.TEXT),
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
        picture = load_picture(PICTURE)
        height = len(picture) // 2
        top = (console.height - height - len(LINES) - 2) // 2
        draw_glow(console, console.width // 2, top + 5, 18, (120, 58, 18))
        draw_picture(console, (console.width - picture.shape[1]) // 2, top, picture)
        for y, (line, colour) in enumerate(LINES, top + height + 2):
            widgets.middle(console, y, line, colour)
