"""Counting deeds towards feats. No other rule reads the counts, so feats never change a game."""

from collections.abc import Sequence

from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.feats import Feat, Verb
from roguelike.model.events import Event, FeatEarned
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.deeds import Deed, deeds_in
from roguelike.rules.gloom import gloom


def count_feats(world: World, earlier: Sequence[Event], ended: bool) -> None:
    """Count the events that wait, and raise one for each feat that is new to the player."""
    deeds = list(deeds_in(world, world.events, earlier))
    if ended and world.ending and world.ending.won:
        deeds.append(Deed("win"))
    for deed in deeds:
        level = deed.level or world.level
        if deed.verb in forbidden_verbs(world.content):
            world.tallies[f"{deed.verb}:"] = world.tallies[f"{deed.verb}:{level.id}"] = 1
        for feat in _waiting_for(world.content, deed.verb):
            if _fits(feat, deed) and _holds(world, feat, level) and _count(world, feat, level):
                world.feats.append(feat.id)
                if feat.id not in world.past.feats:
                    world.emit(FeatEarned(feat))


@content_cache()
def _waiting_for(content: Content, verb: Verb) -> list[Feat]:
    return [feat for feat in content.feats.values() if feat.on == verb]


@content_cache()
def forbidden_verbs(content: Content) -> frozenset[Verb]:
    """The deeds that rule out some feat."""
    return frozenset(verb for feat in content.feats.values() for verb in feat.never)


def _fits(feat: Feat, deed: Deed) -> bool:
    return (not feat.of or any(word in feat.of for word in deed.of)) and (
        not feat.by or any(word in feat.by for word in deed.by)
    )


def _holds(world: World, feat: Feat, level: Level) -> bool:
    hero, place = world.hero, level.place
    span = level.id if feat.within == "level" else ""
    return (
        feat.path in (None, hero.path)
        and feat.omen in (None, level.omen)
        and feat.side_level in (None, place.side)
        and (feat.region is None or (feat.region is place.region and not place.side))
        and feat.id not in world.feats
        and level.depth >= feat.depth
        and not (feat.on == "leave" and place.side and not feat.side_level)
        and not any(f"{verb}:{span}" in world.tallies for verb in feat.never)
        and all(region in world.regions_seen for region in feat.route)
        and len(hero.relics) >= feat.relics
        and len(world.pieces) >= feat.pieces
        and world.challenge >= feat.challenge
        and gloom(world) >= feat.gloom
        and hero.is_down_to(feat.health)
        and not (feat.turns and hero.actions > feat.turns)
        and not (feat.unlit and hero.has_flame)
        and not (feat.allies and _allies(world) < feat.allies)
        and (not feat.flag or feat.flag.lower() in world.flags)
        and (not feat.ending or (world.ending is not None and world.ending.id == feat.ending.id))
    )


def _allies(world: World) -> int:
    return sum(monster.ally for monster in world.level.monsters)


def _count(world: World, feat: Feat, level: Level) -> bool:
    """Count one more, and say whether that is enough."""
    if feat.times == 1:
        return True
    tallies, key = world.tallies, f"{feat.id} {level.id if feat.within == 'level' else ''}"
    if feat.within == "turn" and tallies.get(f"{key}since") != world.commands:
        tallies[key], tallies[f"{key}since"] = 0, world.commands
    tallies[key] = tallies.get(key, 0) + 1
    return tallies[key] >= feat.times
