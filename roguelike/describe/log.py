"""The message log: adding sentences to it, and reading them back."""

from collections.abc import Iterable

from roguelike.describe.crowds import together
from roguelike.describe.events import sentence_for
from roguelike.describe.sentences import (
    UNCOUNTED,
)
from roguelike.model import events as e
from roguelike.model.events import Event
from roguelike.model.world import Message, World

LOG_LENGTH = 500
AFFLICTION_GAP = 3  # Commands. A quick hero gives several between one turn's poison and the next.
WAX_GAP = 300  # About a level of the Waxworks.


def write_log(world: World, events: Iterable[Event]) -> None:
    """Add a message for each event that the hero perceived. A repeat is counted instead."""
    log = world.log
    news = [event for event in events if type(event) is not e.Moved]
    for event in together(news) if len(news) > 1 else news:
        if not (told := sentence_for(event)):
            continue
        more = type(event) not in UNCOUNTED
        if log and log[-1].text == told.text:
            log[-1] = Message(told.text, log[-1].tone, world.commands, log[-1].repeats + more)
        elif earlier := _same_affliction(world, event, told.text):
            message = log.pop(earlier)
            log.append(Message(told.text, told.tone, world.commands, message.repeats + more))
        else:
            log.append(Message(told.text, told.tone, world.commands))
            del log[:-LOG_LENGTH]


def _same_affliction(world: World, event: Event, text: str) -> int | None:
    """How far back this harm was last told, if it comes every turn. It keeps to one message."""
    if isinstance(event, e.GroundWarmed | e.WallWarmed):
        gap = WAX_GAP
    elif isinstance(event, e.Damaged) and event.injury in ("status", "drowning"):
        gap = AFFLICTION_GAP
    else:
        return None
    for back, message in enumerate(reversed(world.log), start=1):
        if message.command < world.commands - gap:
            break
        if message.text == text:
            return -back
    return None


def messages_about(world: World, query: str) -> list[Message]:
    """The messages that hold every word of `query`, in either case, the oldest first."""
    words = query.casefold().split()
    return [each for each in world.log if all(word in each.text.casefold() for word in words)]


def message_text(message: Message) -> str:
    """The text with its count, which goes inside so as not to seem the start of the next."""
    if message.repeats == 1:
        return message.text
    words = message.text.rstrip(".!?")
    return f"{words} (×{message.repeats}){message.text[len(words) :]}"
