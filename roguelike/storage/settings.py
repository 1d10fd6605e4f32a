"""The player's options."""

import unicodedata
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from roguelike.base.files import decode_text, read_bytes, write_atomically
from roguelike.base.json_files import parse_json

Animation = Literal["off", "fast", "normal", "slow"]
Colours = Literal["standard", "red-green", "blue-yellow", "high contrast"]
Percent = Annotated[int, msgspec.Meta(ge=0, le=100)]
Zoom = Annotated[int, msgspec.Meta(ge=0, le=8)]
Names = tuple[str, ...]
Keys = dict[str, Names]


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1] = 1
    text_size: Annotated[int, msgspec.Meta(ge=0)] = 0  # 0 fits the text to the window.
    fullscreen: bool = False
    tiles: bool = False
    glyph_zoom: Zoom = 0  # How many times its art's size the map is. 0 fits the hero's light.
    tile_zoom: Zoom = 0
    colours: Colours = "standard"
    marks: bool = False
    animation: Animation = "normal"
    motion: bool = True
    flashes: bool = True
    flicker: bool = True
    music_volume: Percent = 60
    effects_volume: Percent = 80
    pickup: bool = True
    tips: bool = True
    tips_seen: Names = ()
    challenge: Annotated[int, msgspec.Meta(ge=-1)] = 0  # The last that was chosen. -1 is gentle.
    keys: Keys = {}  # By action, for those that the player has changed.


def read_settings(path: Path) -> Settings:
    """The file's settings, or the defaults if there is none. Raises InputError if it is broken."""
    return _parsed(read_bytes(path), path) if path.exists() else Settings()


def write_settings(path: Path, settings: Settings, before: Settings | None = None) -> None:
    """Make in the file only the changes from `before`, by default the defaults, to `settings`.

    So what was changed by hand or in another window stays. A broken file raises InputError.
    """
    before, held = before or Settings(), read_bytes(path) if path.exists() else None
    found = Settings() if held is None else _parsed(held, path)
    changes = {n: v for n, v in msgspec.structs.asdict(settings).items() if v != getattr(before, n)}
    merged = msgspec.structs.replace(found, **changes)
    merged.keys = _merged_keys(before.keys, settings.keys, found.keys)
    merged.tips_seen = _merged_tips(before.tips_seen, settings.tips_seen, found.tips_seen)
    write_atomically(path, msgspec.json.format(msgspec.json.encode(merged)) + b"\n", replacing=held)


def _merged_keys(before: Keys, ours: Keys, found: Keys) -> Keys:
    """A key that we have given to an action is taken from any other, or the file would break."""
    changed = {action: keys for action, keys in ours.items() if keys != before.get(action)}
    taken = {key for keys in changed.values() for key in keys}
    kept = {
        action: tuple(key for key in keys if key not in taken)
        for action, keys in found.items()
        if action in ours or action not in before
    }
    return kept | changed


def _merged_tips(before: Names, ours: Names, found: Names) -> Names:
    kept = (tip for tip in found if tip in ours or tip not in before)
    return (*kept, *(tip for tip in ours if tip not in before and tip not in found))


def _parsed(data: bytes, path: Path) -> Settings:
    text = unicodedata.normalize("NFC", decode_text(data, path))  # As keys are typed.
    return parse_json(text, path, Settings)
