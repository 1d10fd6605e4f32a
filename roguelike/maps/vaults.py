"""The vaults of the game and of its mods, each read when it is first wanted."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TypeAlias

from roguelike.base.errors import InputError
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.maps.document import (
    parse_document,
    parse_range,
)
from roguelike.maps.reading import MapFile, parse_map

# A player's own, as names and texts. A game keeps the texts, so it never depends on the files.
OwnVaults: TypeAlias = tuple[tuple[str, str], ...]


@content_cache()
def standard_vaults(content: Content) -> dict[str, MapFile]:
    """The vaults of the game and of its mods, by id, which is the file's name."""
    return {name: vault_map(content, name) for name in content.vault_files}


@content_cache()
def vault_headers(content: Content) -> dict[str, dict[str, str]]:
    """The header of each, as written. It takes far less time to read than the whole vault."""
    return {
        name: {key: line.text for key, line in parse_document(text, path).header.items()}
        for name, (path, text) in content.vault_files.items()
    }


def vaults_at(content: Content, depth: int) -> Iterator[str]:
    """The ids of the vaults for a depth, and of any whose `depths` is a fault for `vault_map`."""
    for name, header in vault_headers(content).items():
        with suppress(ValueError):
            if depth not in parse_range(header.get("depths", ""), "depths"):
                continue
        yield name


@content_cache()
def vault_map(content: Content, name: str) -> MapFile:
    """A vault of the game or of its mods. Raises InputError."""
    path, text = content.vault_files[name]
    return parse_vault(text, path, content)


def parse_vault(text: str, source: str, content: Content) -> MapFile:
    """Parse a map, and require it to be a vault. Raises InputError."""
    vault = parse_map(text, source, content)
    if vault.depths is None or not vault.glyphs.size:
        raise InputError(f"{source}:1: a vault needs a 'depths:' line and a map")
    return vault
