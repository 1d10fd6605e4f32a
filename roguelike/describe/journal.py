"""The journal's pages: the character sheet, the bestiary, discoveries and the levels visited."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from roguelike.base.geometry import Cell
from roguelike.base.grammar import capitalised, counted, lines, paragraphs, sentence, so_many
from roguelike.content.kinds import ActorKind, Drawn, Family, ItemKind
from roguelike.content.terrain import TerrainKind
from roguelike.describe import light
from roguelike.describe.glossary import ability_about
from roguelike.describe.hero import (
    depth_name,
    food_about,
    hero_title,
    readiness,
    stat_breakdown,
    summary,
)
from roguelike.describe.items import item_about, item_label
from roguelike.describe.monsters import fight_odds, kind_about, monster_about, pace
from roguelike.describe.offers import gain_about, talents_ahead
from roguelike.describe.omens import omen_about
from roguelike.describe.side_levels import side_about
from roguelike.describe.statuses import status_about, time_left
from roguelike.describe.strength import you
from roguelike.model.actor import Actor, AiState
from roguelike.model.item import Item
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.gloom import gloom
from roguelike.rules.growth import open_talents
from roguelike.rules.lamps import lit_in
from roguelike.rules.perception import visible_monsters

NO_QUESTS = "Nobody has asked anything of you."
NO_PIECES = "You have found no writing yet."
NONE_MET = "You have met nothing yet."


class Topic(NamedTuple):
    group: str
    label: str
    note: str
    explain: Callable[[], str]  # Called only for the one that is being read.
    drawn: Drawn | None = None  # What it looks like on the map.
    muted: bool = False


def character_sheet(world: World) -> list[Topic]:
    """A topic for the hero, and for each status, ability, talent, piece of gear and ally."""
    hero = world.hero
    topics = [
        Topic("Hero", hero_title(world), "", partial(summary, world), hero.kind),
        Topic("Hero", "where your numbers come from", "", partial(stat_breakdown, hero)),
    ]
    topics += _provisions(world) + quests(world) + pieces(world)
    if side := world.level.place.side:
        topics.append(Topic("Side level", side.name, "", partial(side_about, side)))
    if omen := world.level.omen:
        topics.append(Topic("Omen", omen.name, "", partial(omen_about, omen)))
    for status, turns in hero.statuses.items():
        note = time_left(status, turns)
        topics.append(Topic("Statuses", status.name, note, partial(status_about, status)))
    for each in hero.abilities:
        note = readiness(world, each)
        topics.append(Topic("Abilities", each.name, note, partial(ability_about, each, you(hero))))
    topics += _build(world)
    for item in (world.apparent(item) for item in hero.pack if item.worn or item.lit):
        note = "cursed" if item.bound else ""
        topics.append(Topic("Gear", item_label(item), note, partial(item_about, item), item.kind))
    for ally in (monster for monster in visible_monsters(world) if monster.ally):
        note, about = f"{ally.hp}/{ally.max_hp}", partial(monster_about, world, ally)
        topics.append(Topic("Allies in view", ally.label, note, about, ally.kind))
    return topics


def _build(world: World) -> list[Topic]:
    """The class's paths, which are shown from the start, and the relics and talents."""
    hero, about = world.hero, partial(partial, gain_about, world)
    open_to = world.hero_class.paths if world.hero_class and not world.adventure else ()
    group = "Paths" if hero.path else "Paths, after the first boss"
    topics = []
    for path in dict.fromkeys([*filter(None, [hero.path]), *open_to]):
        note, passed = "yours" if path is hero.path else "", hero.path not in (None, path)
        topics.append(Topic(group, path.name, note, about(path), muted=passed))
    topics += [Topic("Relics", each.name, "", about(each), each) for each in hero.relics]
    topics += [Topic("Talents", each.name, "", about(each)) for each in hero.talents]
    if not world.adventure and (ahead := open_talents(world)):
        explain = partial(talents_ahead, world)
        topics.append(Topic("Talents", "still to be learned", str(len(ahead)), explain))
    return topics


def _provisions(world: World) -> list[Topic]:
    """What time and wounds cost. Only an ordinary run has a way home for its lamps to light."""
    hero, topic = world.hero, partial(Topic, "Light and food")
    if not world.gloom_acts:
        return []
    topics = [
        topic("the Gloom", str(gloom(world)), partial(light.gloom_about, world)),
        topic("fuel", "", partial(light.fuel_about, world)),
    ]
    if not world.adventure:
        topics.append(topic("lamps lit", str(lit_in(world)), partial(light.lamps_about, world)))
    if hero.food is not None:
        topics.append(topic("food and healing", "", partial(food_about, hero)))
    return topics


def quests(world: World) -> list[Topic]:
    """A topic for each quest, the open ones first, with all that was noted of it."""
    topics = []
    for title, quest in sorted(world.quests.items(), key=lambda pair: pair[1].finished):
        group = "Finished quests" if quest.finished else "Open quests"
        topics.append(Topic(group, title, "", partial(paragraphs, *quest.notes)))
    return topics


def pieces(world: World) -> list[Topic]:
    """A topic for each piece of the story that this run has read, in the story's order."""
    read = [each for each in world.content.pieces.values() if each.id in world.pieces]
    return [Topic("Found writing", each.name, "", partial(str, each.text)) for each in read]


def bestiary(world: World) -> list[Topic]:
    """A topic for each kind of monster met, by the depth where it was first seen, deepest first."""
    return [
        Topic(
            depth_name(depth),
            kind.name,
            f"{world.slain[kind]} slain" if kind in world.slain else "",
            partial(species_about, world, kind),
            kind,
        )
        for kind, depth in sorted(world.met.items(), key=lambda pair: (-pair[1], pair[0].name))
    ]


def species_about(world: World, kind: ActorKind) -> str:
    """A kind of monster, with the hero's odds now against a fresh one that is awake."""
    specimen = Actor.new(-1, kind, world.hero.cell)
    specimen.mind = AiState.HUNTING
    figures = f"Health {kind.hp} · {pace(world, specimen)}"
    return paragraphs(
        kind_about(kind), lines("AGAINST YOU NOW", figures, fight_odds(world, specimen))
    )


def discoveries(world: World) -> list[Topic]:
    """A topic for each kind of item to learn, by family. No unknown kind's look shows."""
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


class Landmark(NamedTuple):
    cell: Cell
    kind: Drawn | TerrainKind


def visited(world: World) -> list[Level]:
    """The levels that the hero has been on, from the top down, and then the way home."""
    levels = [world.level, *world.left_levels.values()]
    return sorted(levels, key=lambda v: (v.place.climb, -v.depth if v.place.climb else v.depth))


def landmarks(world: World, level: Level) -> list[Landmark]:
    """What the hero remembers of a level: stairs, then shops, locks, lamps and items."""
    found = [
        Landmark(cell, level.memory.at(cell))
        for key in ("stairs", "sells", "key", "lights_to", "snuffs_to")
        for cell in level.grid.cells_where(level.known & level.memory.where(key))
    ]
    items = sorted(level.remembered_items.items())
    return found + [Landmark(cell, world.apparent_kind(kind)) for cell, kind in items]


def level_summary(world: World, level: Level) -> str:
    """A level's landmarks as a sentence: 'Stairs up, stairs down, a smithy, 3 items.'"""
    places = [
        (light.place_name(level, cell), 0 if cell == level.door else kind.stairs)
        for cell, kind in landmarks(world, level)
        if isinstance(kind, TerrainKind)
    ]
    parts = [name if stairs else counted(n, name) for (name, stairs), n in Counter(places).items()]
    if level.remembered_items:
        parts.append(so_many(len(level.remembered_items), "item"))
    if not (level.place.climb or level.place.side or any(stairs > 0 for _, stairs in places)):
        parts.append("no way down found")
    return sentence(parts)
