"""The brushes that the sidebar offers, by kind."""

from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import Drawn, ItemKind
from roguelike.content.terrain import TerrainKind
from roguelike.maps.legend import placeable_kinds
from roguelike_editor.mods import loaded_content

SHELVES = ("ground", "fittings", "folk", "items")


def brushes_on(shelf: int) -> list[str]:
    """The ids on one of the `SHELVES`."""
    return _shelved(loaded_content())[SHELVES[shelf]]


@content_cache()
def _shelved(content: Content) -> dict[str, list[str]]:
    kinds = placeable_kinds(content)
    return {shelf: [name for name in kinds if _shelf_of(kinds[name]) == shelf] for shelf in SHELVES}


def _shelf_of(kind: Drawn) -> str:
    if not isinstance(kind, TerrainKind):
        return "items" if isinstance(kind, ItemKind) else "folk"
    works = kind.opens_to or kind.closes_to or kind.pushes_to or kind.signals or kind.signals_to
    is_used = kind.stairs or kind.sells or kind.readable or kind.under
    return "fittings" if kind.layer == "ground" and (works or is_used) else "ground"
