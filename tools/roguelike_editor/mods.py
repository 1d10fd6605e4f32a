"""The content that maps are edited with, which follows the open file and its mods' files."""

from contextlib import suppress
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.content.catalogue import Content
from roguelike.storage.home import Home
from roguelike.storage.mod_folders import with_mod_around
from roguelike.storage.mods import (
    BrokenMapsError,
    available_mods,
    mods_off,
    players_content,
    tool_content,
)
from roguelike.ui.mod_media import with_sound_sprites

WATCH_EVERY = 1.0  # Seconds.
_in_use: list[Content] = []


def loaded_content() -> Content:
    """The content that the editor is using."""
    return _in_use[0] if _in_use else players_content()


def use_content(content: Content | None) -> None:
    """Edit with this content from now on, or with the player's usual."""
    _in_use[:] = [content] if content else []


def content_around(home: Home, file: Path | None) -> tuple[Content, str]:
    """The content for a file, and the faults of its mod's maps. Raises InputError for any other.

    A broken map must not shut out the tool that mends it.
    """
    try:
        content, faults = tool_content(with_mod_around(home, file)), ""
    except BrokenMapsError as error:
        content, faults = error.content, str(error)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from error
    return with_sound_sprites(content), faults


class ModWatcher:
    """Loads the mods again when their files change. While they are broken, the last good stay."""

    def __init__(self) -> None:
        self.fault = ""
        self._seen: object = None

    def refresh(self, home: Home, file: Path | None) -> bool:
        """Look at the files, and return whether there is new content."""
        seen: object = file
        with suppress(InputError, OSError):  # Loading reports it.
            mods = available_mods(with_mod_around(home, file))
            seen = file, mods, mods_off(home)  # A mod is the same object until its files change.
        if seen == self._seen and seen is not file:
            return False
        before = loaded_content() if self._seen else None
        self._seen = seen
        try:
            content, self.fault = content_around(home, file)
        except InputError as error:
            self.fault = str(error)
            return False
        use_content(content)
        return before not in (None, content)
