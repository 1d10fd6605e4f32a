"""The kinds of item that the hero has learned, and those that are left to learn."""

from functools import partial

from roguelike.base.grammar import capitalised, counted, paragraphs
from roguelike.content.kinds import Family, ItemKind
from roguelike.describe.items import item_about
from roguelike.describe.topics import Topic
from roguelike.model.item import Item
from roguelike.model.world import World


def discoveries(world: World) -> list[Topic]:
    """By family, the known first. Nothing here depends on the look of a kind that is unknown."""
    topics = []
    for family in world.content.families.values():
        kinds = [kind for kind in world.content.items.values() if kind.family is family]
        known = sum(kind not in world.unknown for kind in kinds)
        group = f"{capitalised(family.name)}s: {known} of {len(kinds)} known"
        for kind in sorted(kinds, key=lambda kind: (kind in world.unknown, kind.name)):
            unknown, explain = kind in world.unknown, partial(_about, world, kind)
            note = "?" if unknown else _short_look(world, kind, family)
            topics.append(
                Topic(group, kind.name, note, explain, family if unknown else kind, unknown)
            )
    return topics


def _short_look(world: World, kind: ItemKind, family: Family) -> str:
    look = world.discovered.get(kind)
    return look.name.replace(family.name, "").strip(' "') if look else ""


def _about(world: World, kind: ItemKind) -> str:
    if kind in world.unknown:
        standing = "You do not yet know what it looks like."
    elif look := world.discovered.get(kind):
        standing = f"In this game it looks like {counted(1, look.name)}."
    else:
        standing = "You have always known it by sight."
    return paragraphs(standing, item_about(Item.new(kind)))
