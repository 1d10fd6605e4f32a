"""The hand-made rooms that generated levels are seeded with."""

from functools import cache
from typing import TypeAlias

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder, read_text
from roguelike.base.folders import visible
from roguelike.content.catalogue import Content
from roguelike.maps.reading import MapFile, parse_map

# A player's own, as names and texts. A game keeps the texts, so it never depends on the files.
OwnVaults: TypeAlias = tuple[tuple[str, str], ...]


@cache
def standard_vaults(content: Content) -> dict[str, MapFile]:
    """By id, which is the file's name."""
    paths = visible(data_folder().glob("vaults/*.map"))
    return {path.stem: parse_vault(read_text(path), str(path), content) for path in paths}


def parse_vault(text: str, source: str, content: Content) -> MapFile:
    vault = parse_map(text, source, content)
    if vault.depths is None or not vault.glyphs.size:
        raise InputError(f"{source}:1: a vault needs a 'depths:' line and a map")
    return vault
