"""The hand-made rooms that generated levels are seeded with."""

from functools import cache

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.content.catalogue import Content
from roguelike.maps.reading import MapFile, read_map


@cache
def standard_vaults(content: Content) -> dict[str, MapFile]:
    """By id, which is the file's name."""
    vaults = {}
    for path in sorted((data_folder() / "vaults").glob("*.map")):
        vault = vaults[path.stem] = read_map(path, content)
        if vault.depths is None or not vault.glyphs.size:
            raise InputError(f"{path}:1: a vault needs a 'depths:' line and a map")
    return vaults
