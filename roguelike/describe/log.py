"""Past messages."""

from roguelike.model.world import Message, World


def messages_about(world: World, query: str) -> list[Message]:
    """Those that hold every word of `query`, in either case, the oldest first."""
    words = query.casefold().split()
    return [each for each in world.log if all(word in each.text.casefold() for word in words)]


def message_text(message: Message) -> str:
    """A count goes inside the sentence, where it cannot be read as the start of the next."""
    if message.repeats == 1:
        return message.text
    words = message.text.rstrip(".!?")
    return f"{words} (×{message.repeats}){message.text[len(words) :]}"
