"""Opening the window, and showing the title in it while the rest of the game is imported.

Nothing here may import the content, the rules or a screen. import-linter holds it to that.
"""

from contextlib import suppress

from tcod.console import Console

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder, read_text
from roguelike.engine.host import Host
from roguelike.engine.recolouring import recolour
from roguelike.engine.tiles.palette import RGBA, Rgba
from roguelike.engine.tiles.sprite_files import read_sprites
from roguelike.engine.window import Window
from roguelike.storage.home import Home, save_paths
from roguelike.storage.settings import Settings, read_settings
from roguelike.ui.title_menu import TitleMenu, title_entries

ICON_SCALE = 8  # Desktops blur an icon that they must enlarge.


def open_window(icon: str = "game") -> Window:
    """Open a window with the icon of the game or of the editor. Raises `InputError`."""
    pixels = load_icon(icon)
    window = Window("Tallowdeep")
    window.set_icon(pixels)
    return window


def load_icon(name: str) -> Rgba:
    """Return an icon from `data/icons`, enlarged."""
    path = data_folder() / "icons" / "marks.txt"
    sprite = read_sprites([(str(path), read_text(path))])["marks", name]
    pixels: Rgba = RGBA[sprite.frames[0]]
    return pixels.repeat(ICON_SCALE, axis=0).repeat(ICON_SCALE, axis=1)


class FirstFrame(Host):
    """Draws the title as it starts. Keys pressed meanwhile wait in SDL's queue for the real one."""

    def __init__(self, home: Home) -> None:
        super().__init__()
        self.settings = Settings()
        with suppress(InputError):  # The title says what is wrong with them.
            self.settings = read_settings(home.settings)
        self.entries = title_entries(len(save_paths(home)), self.settings.tiles)

    @property
    def text_size(self) -> int:
        return self.settings.text_size

    @property
    def fullscreen(self) -> bool:
        return self.settings.fullscreen

    def draw_frame(self, console: Console) -> None:
        TitleMenu[Host]().draw_menu(self, console, self.entries)
        recolour(console, self.settings.colours)
