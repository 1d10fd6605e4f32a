"""Past messages."""

from roguelike.model.log import Message
from roguelike.model.world import World


def messages_about(world: World, query: str) -> list[Message]:
    """Those that hold every word of `query`, in either case, the oldest first."""
    words = query.casefold().split()
    return [each for each in world.log if all(word in each.text.casefold() for word in words)]
