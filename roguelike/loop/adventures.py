"""Playing an adventure: its levels, its hero, and beginning a level again."""

from dataclasses import replace

from msgspec import Struct, structs

from roguelike.base.errors import InputError, unknown
from roguelike.base.rng import Stream
from roguelike.content.adventures import Adventure
from roguelike.content.catalogue import Content
from roguelike.content.kinds import HeroClass
from roguelike.content.regions import LevelId
from roguelike.mapgen.generate import generate
from roguelike.maps.adventures import level_map
from roguelike.maps.building import build_level
from roguelike.maps.legend import ActorSpec
from roguelike.model import events
from roguelike.model.actor import HERO_ID, Actor
from roguelike.model.codec import decode, encode
from roguelike.model.heroes import deal_looks, give_kit, outfit
from roguelike.model.level import Level
from roguelike.model.world import Attempt, World

# What a restart leaves as it is. The hero and the levels left behind are dealt with apart.
LASTING = ("hero", "left_levels", "log", "commands", "attempt")


def adventure_world(
    content: Content,
    seed: int,
    name: str,
    hero_class: HeroClass | None = None,
    start: LevelId | None = None,
) -> World:
    """The start of the content's adventure, or of one of its levels. Raises InputError.

    `hero_class` is the player's choice, which counts only where the adventure makes none.
    """
    adventure = content.adventure
    assert adventure
    start = _start_of(adventure, start)
    level = adventure_level(content, seed, start)
    hero, hero_class = _new_hero(content, adventure, level, hero_class)
    world = World(seed, Stream(seed, "play"), hero, name, hero_class, level, in_adventure=True)
    world.deepest, world.gloom_acts = level.depth, adventure.rules.gloom
    if adventure.rules.items == "unknown":
        world.unknown = deal_looks(content, seed, hero_class)
    if adventure.rules.opening and start == adventure.rules.start:
        world.emit(events.AdventureBegan(adventure.rules.opening))
    note_arrival(world)
    return world


def adventure_level(content: Content, seed: int, name: LevelId) -> Level:
    """One of the adventure's levels, as it is before the hero comes."""
    assert content.adventure
    place = content.places[name]
    if name in content.adventure.maps:
        level = build_level(level_map(content, name), seed, place=place).level
    else:
        level = generate(content, seed, place).level
    level.title = content.adventure.levels[name].title or level.title
    return level


def level_title(content: Content, name: LevelId) -> str:
    """What one of the adventure's levels is called, without making it."""
    assert content.adventure
    is_drawn = name in content.adventure.maps
    usual = level_map(content, name).title if is_drawn else content.places[name].region.name
    return content.adventure.levels[name].title or usual


def levels_in_order(content: Content) -> list[LevelId]:
    """The adventure's levels: its start, and then the rest by depth, or as they are listed."""
    assert content.adventure
    start, places = content.adventure.rules.start, content.places
    return sorted(content.adventure.levels, key=lambda n: (n != start, places[n].depth))


def numbered_title(world: World) -> str:
    """The level's title, and its place among the rest if the player may start at any of them."""
    level, adventure = world.level, world.adventure
    if not (adventure and adventure.rules.choose_level):
        return level.title
    order = levels_in_order(world.content)
    return f"{order.index(level.id) + 1} of {len(order)}: {level.title}"


def fixed_class(content: Content, level: LevelId | None = None) -> str:
    """The class that an adventure gives a hero who starts there, or "" if the player chooses."""
    if not content.adventure:
        return ""
    level = _start_of(content.adventure, level)
    spec = _hero_spec(content, level)
    return spec.hero_class.id if spec and spec.hero_class else content.adventure.class_at(level)


def check_class_is_open(content: Content, level: LevelId | None, wanted: str | None) -> None:
    """Raise InputError if the player asks for a class where the adventure has chosen another."""
    if wanted and content.adventure and fixed_class(content, level) not in ("", wanted.lower()):
        raise InputError(f"--class: {content.adventure.name} has a hero of its own")


def _start_of(adventure: Adventure, level: LevelId | None) -> LevelId:
    start = level.lower() if level else adventure.rules.start
    if start not in adventure.levels:
        raise InputError(unknown("level", start, adventure.levels))
    return start


def _hero_spec(content: Content, level: LevelId) -> ActorSpec | None:
    """What the legend says of the level's `@`, if it has one."""
    if not content.adventure or level not in content.adventure.maps:
        return None
    return next((c.actor for c in level_map(content, level).possible_contents if c.has_hero), None)


def _new_hero(
    content: Content, adventure: Adventure, level: Level, chosen: HeroClass | None
) -> tuple[Actor, HeroClass | None]:
    hero = Actor.new(HERO_ID, content.monsters["hero"], level.entrance)
    fixed, kit = fixed_class(content, level.id), adventure.kit_at(level.id)
    usual = chosen or next(iter(content.classes.values()))
    if hero_class := content.classes.get(fixed) if fixed else usual:
        outfit(hero, hero_class, kit)
    else:
        give_kit(hero, kit or ())
    if spec := _hero_spec(content, level.id):
        replace(spec, hero_class=None).apply_to(hero)
    return hero, hero_class


def renew_hero(world: World) -> None:
    """Make the hero as one who starts on this level would be, and put them at its entrance."""
    assert world.adventure
    fresh, world.hero_class = _new_hero(
        world.content, world.adventure, world.level, world.hero_class
    )
    _become(world.hero, fresh)
    world.choices.clear()


def _become(hero: Actor, other: Actor) -> None:
    """Overwrite the hero, whom others refer to. Recordings go by `actions`, so that is kept."""
    _copy_fields(other, hero, but=("actions",))
    hero.refresh()


def _copy_fields(source: Struct, target: Struct, but: tuple[str, ...]) -> None:
    for key, value in structs.asdict(source).items():
        if key not in but:
            setattr(target, key, value)


def note_arrival(world: World) -> None:
    """Keep the world as it is now, if the adventure lets a level be begun again."""
    adventure = world.adventure
    if adventure and (adventure.rules.restart or adventure.rules.death == "restarts"):
        snapshot = encode(structs.replace(world, left_levels={}, log=[], attempt=None))
        world.attempt = Attempt(snapshot, world.commands)


def death_restarts(world: World) -> bool:
    """Whether the hero has died, and is to try again. Not if that could go on for ever."""
    adventure, attempt = world.adventure, world.attempt
    if not (adventure and attempt and world.ending) or world.ending.won or world.one_life:
        return False
    return adventure.rules.death == "restarts" and world.commands > attempt.began_at


def restart_level(world: World) -> None:
    """Put everything back as it was when the hero arrived, the dice included."""
    assert world.attempt
    then = decode(world.attempt.arrival, World, world.content)
    _copy_fields(then, world, but=LASTING)
    _become(world.hero, then.hero)
    level = world.level
    level.occupants[world.hero.cell] = world.hero
    world.triggers.clear()
    world.sparks.clear()
    world.cues.clear()
    world.attempt = Attempt(world.attempt.arrival, world.commands)
    world.emit(events.LevelRestarted())
    world.emit(events.LevelEntered(level.id, 0, level.title, "restart"))
