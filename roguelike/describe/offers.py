"""What a talent, a path or a relic that is on offer would do."""

from typing import NamedTuple

from roguelike.content.kinds import ItemKind
from roguelike.content.traits import Talent
from roguelike.describe.items import item_about
from roguelike.describe.traits import talent_about
from roguelike.model.item import Item
from roguelike.model.world import Choice, World
from roguelike.rules.choices import DECLINE, on_offer, options


class Offer(NamedTuple):
    option: str  # What chooses it.
    name: str
    about: str


def offers(world: World, choice: Choice) -> list[Offer]:
    """The answers to a choice, unless they are items in the pack."""
    found = [
        Offer(name, kind.name, gain_about(kind)) for name, kind in on_offer(world, choice).items()
    ]
    if DECLINE in options(world, choice):
        found.append(Offer(DECLINE, "none of them", "They will not be offered again."))
    return found


def gain_about(gain: Talent | ItemKind) -> str:
    """The rules and flavour of a talent, a path or a relic."""
    return talent_about(gain) if isinstance(gain, Talent) else item_about(Item.new(gain))
