"""What a map's people say: which of several wordings, and the names that go in it."""

import re

from roguelike.base.rng import Stream
from roguelike.model.past import Forebear
from roguelike.model.wiring import Clause, Wiring
from roguelike.model.world import World

BLANK = re.compile(r"\{(\w+)\}")


def next_wording(world: World, wiring: Wiring, action: Clause) -> str:
    """One of an action's texts. The seed says which comes first, and the rest follow in turn."""
    if not action.others:
        return filled(world, action.text)
    texts, said = (action.text, *action.others), wiring.said.get(action.text, 0)
    wiring.said[action.text] = said + 1
    first = Stream(world.seed, f"wording {action.text}").below(len(texts))
    return filled(world, texts[(first + said) % len(texts)])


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
