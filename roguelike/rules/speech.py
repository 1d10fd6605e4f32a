"""What a map's people say: which of several wordings, and the names that go in it."""

import re
from collections.abc import Sequence

from roguelike.base.rng import Stream
from roguelike.model.past import Forebear
from roguelike.model.world import World

BLANK = re.compile(r"\{(\w+)\}")


def next_wording(world: World, texts: Sequence[str]) -> str:
    """One of some texts. The seed says which comes first, and the rest follow in turn.

    The turns are counted for the whole run, so that a keeper does not start again at each camp.
    """
    if len(texts) > 1:
        world.said[texts[0]] = world.said.get(texts[0], 0) + 1
    return last_wording(world, texts)


def last_wording(world: World, texts: Sequence[str]) -> str:
    """The one of some texts that was said last."""
    if len(texts) == 1:
        return filled(world, texts[0])
    first = Stream(world.seed, f"wording {texts[0]}").below(len(texts))
    return filled(world, texts[(first + world.said.get(texts[0], 1) - 1) % len(texts)])


def fallen_here(world: World) -> Forebear | None:
    """The last earlier hero whose run ended in the region that the hero is in."""
    region = world.level.place.region.id
    return next((f for f in world.past.forebears if f.region == region and not f.won), None)


def forebear(world: World) -> Forebear | None:
    """The earlier hero who is talked of here: one who fell nearby, or else the last to go down."""
    return fallen_here(world) or next(iter(world.past.forebears), None)


def filled(world: World, text: str) -> str:
    """The text with its blanks filled in. It takes one pass, so a name is never read as a blank."""
    if "{" not in text:
        return text
    last = forebear(world) or Forebear("somebody", "delver", 1, "", "something")
    words = {
        "hero": world.hero_name,
        "forebear": last.name,
        "forebear_class": last.hero_class.lower(),
        "forebear_depth": str(last.depth),
        "forebear_cause": last.cause,
    }
    return BLANK.sub(lambda blank: words.get(blank[1], blank[0]), text)
