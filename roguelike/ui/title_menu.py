"""What the title looks like. It needs none of the rules, so it is shown before they are loaded."""

from typing import ClassVar

from tcod.console import Console

from roguelike.engine import widgets
from roguelike.engine.lists import HostT, ListMenu, MenuEntry
from roguelike.engine.widgets import Rect
from roguelike.ui.pictures import below_horizon, draw_backdrop

PICTURE = "title"
MENU_WIDTH = 18


def title_entries(saves: int, tiles: bool) -> list[MenuEntry]:
    """Return the rows for a player with so many saves. `Title` gives them something to do."""
    about = {
        "Tutorial": "Learn to play in five minutes.",
        "Record": "Feats, monsters, the story and past runs.",
        "Mods": "Turn mods on and off, or install one.",
    }
    labels = ["Continue", "Saved runs"][:saves]
    labels += ["New game", "Tutorial", "Adventures", "Scores", "Record", "Mods", "Options"]
    labels += ["View", "Credits", "Quit"]
    notes = {"View": view_note(tiles)}
    return [
        MenuEntry(label, lambda: None, note=notes.get(label, ""), about=about.get(label, ""))
        for label in labels
    ]


def view_note(tiles: bool) -> str:
    """Return what stands beside a menu's row that switches between glyphs and tiles."""
    return f"◄ {'Tiles' if tiles else 'Glyphs'} ►"


class TitleMenu(ListMenu[HostT]):
    """A menu in the foreground of the title's picture."""

    overlay: ClassVar[bool] = False

    def rows(self, app: HostT, entries: list[MenuEntry]) -> tuple[Rect, int]:
        left, top = (app.size[0] - MENU_WIDTH) // 2, below_horizon(app.size) + 2
        return Rect(left, min(top, app.size[1] - 2 - len(entries)), MENU_WIDTH, len(entries)), 0

    def draw_menu(self, app: HostT, console: Console, entries: list[MenuEntry]) -> Rect:
        """Draw the picture, the menu and the words about its chosen row. Return where it is."""
        draw_backdrop(console, PICTURE)
        menu = self.draw_entries(app, console, entries)
        widgets.middle(console, menu.y - 2, "The hearth has gone out.", widgets.DIM)
        below = min(menu.y + menu.height + 1, console.height - 2)
        widgets.middle(console, below, entries[self.selected(entries)].about, widgets.DIM)
        return menu
