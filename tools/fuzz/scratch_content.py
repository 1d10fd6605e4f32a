"""Trying one file of a mod without loading all the tables again, which takes far longer."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from unittest.mock import patch

from roguelike.base.files import data_folder
from roguelike.content.catalogue import Content
from roguelike.content.loading import load_content
from roguelike.mapgen.quests import deal_quests
from roguelike.maps.adventures import level_map
from roguelike.maps.people import person, quest_map
from roguelike.maps.side_levels import side_map
from roguelike.ui.map.art import art_of

CACHES = (person, quest_map, deal_quests, side_map, level_map, art_of)


@cache
def scratch_content() -> Content:
    """The game's own, but a copy that nothing else holds."""
    return load_content(data_folder())


@contextmanager
def content_having(**fields: Any) -> Iterator[Content]:
    """The scratch content, with these fields as loading a mod would have set them."""
    content = scratch_content()
    fresh: dict[str, Any] = {"mods": ("mod",), "ignored": [], "places": dict(content.places)}
    fresh |= {"people_files": {}, "quest_files": {}}  # Or each would be read again each time.
    for cached in CACHES:
        content.caches.pop(cached, None)
    with patch.multiple(content, **fresh | fields):
        yield content
