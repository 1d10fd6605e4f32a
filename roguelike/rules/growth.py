"""How a hero grows: health and talents from new depths, and a path and relics from bosses."""

from typing import TypeVar

from roguelike.base.rng import Stream
from roguelike.content.kinds import ItemKind
from roguelike.content.shrines import shrine_relics
from roguelike.content.traits import Path, Talent
from roguelike.model import events
from roguelike.model.events import Event
from roguelike.model.world import Choice, Trigger, World

DEPTHS_PER_TALENT = 3
OFFERED = 3

T = TypeVar("T")


def gives_talent(depth: int) -> bool:
    """Whether a talent is offered at this depth: the first, and every third."""
    return depth == 1 or not depth % DEPTHS_PER_TALENT


def reach_depth(world: World) -> None:
    """Grow the hero if this is a new deepest level, and offer any talent that is due."""
    hero, hero_class, depth = world.hero, world.hero_class, world.level.depth
    if depth <= world.deepest:
        return
    world.deepest = depth
    if hero.traits.on_arrive:
        world.triggers.append(Trigger(hero.traits.on_arrive, hero, hero.cell))
    if hero_class is None:
        return
    hero.max_hp += hero_class.growth
    hero.hp += hero_class.growth
    if hero_class.growth:
        world.emit(events.Grew(hero.max_hp))
    if gives_talent(depth):
        _offer_talents(world, Stream(world.seed, f"talents {depth}"))


def open_talents(world: World) -> list[Talent]:
    """The talents of the hero's class and path that could be offered next."""
    hero, hero_class = world.hero, world.hero_class
    taught = (
        *(hero_class.talents if hero_class else ()),
        *(hero.path.talents if hero.path else ()),
    )
    return [
        talent
        for talent in sorted(dict.fromkeys(taught), key=lambda talent: talent.id)
        if talent not in hero.talents and talent.needs in (None, *hero.talents)
    ]


def _offer_talents(world: World, rng: Stream) -> None:
    """One of the three is the path's own, for as long as it has any left."""
    path, open_to = world.hero.path, open_talents(world)
    own = [talent for talent in open_to if path and talent in path.talents]
    offered = _draw(rng, own, 1)
    offered += _draw(rng, [each for each in open_to if each not in offered], OFFERED - len(offered))
    if offered:
        world.choices.append(Choice("talent", offered))
        world.emit(events.TalentOffered())


def reward_boss(world: World) -> None:
    """Offer a relic for a boss, and a path to a hero who has none. Not so in an adventure."""
    hero, hero_class = world.hero, world.hero_class
    if hero_class is None or world.adventure:
        return
    rng = Stream(world.seed, f"relics {world.level.id}")
    if relics := _draw(rng, unmet_relics(world), OFFERED):
        world.choices.append(Choice("relic", relics=relics))
        world.relics_offered += relics
        world.emit(events.RelicOffered())
    if hero_class.paths and not hero.path and all(c.what != "path" for c in world.choices):
        world.choices.append(Choice("path", paths=hero_class.paths))  # The newest is asked first.
        world.emit(events.PathOffered())


def unmet_relics(world: World) -> list[ItemKind]:
    """The relics that the hero does not have, has not been offered, and will not find."""
    hero = world.hero
    met = [*hero.relics, *(item.kind for item in hero.pack)]
    met += [*world.relics_offered, *shrine_relics(world.content, world.seed).values()]
    return [relic for relic in world.content.relics.values() if relic not in met]


def _draw(rng: Stream, pool: list[T], count: int) -> tuple[T, ...]:
    return tuple(rng.take(pool) for _ in range(min(count, len(pool))))


def learn(world: World, talent: Talent) -> None:
    """Give the hero a talent."""
    world.hero.talents.append(talent)
    _gain(world, talent, events.TalentLearned(talent))


def take_path(world: World, path: Path) -> None:
    """Commit the hero to a path."""
    world.hero.path = path
    _gain(world, path, events.PathChosen(path))


def take_relic(world: World, relic: ItemKind) -> None:
    """Give the hero a relic, which takes no room in the pack and cannot be put down."""
    world.hero.relics.append(relic)
    _gain(world, relic, events.RelicTaken(relic))


def _gain(world: World, gain: Talent | ItemKind, event: Event) -> None:
    hero = world.hero
    hero.refresh()
    world.level.note_sides()
    world.emit(event)
    world.triggers.append(Trigger(gain.effects, hero, hero.cell))
