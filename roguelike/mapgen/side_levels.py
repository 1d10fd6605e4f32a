"""Side levels: which a run has, where their doors stand, and making one from its map."""

from collections.abc import Sequence

from roguelike.base.distance import UNREACHED
from roguelike.base.geometry import grown
from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind, ItemKind
from roguelike.content.regions import LevelId, Place
from roguelike.content.side_levels import SideLevel
from roguelike.mapgen.loot import scale_gold
from roguelike.mapgen.omens import ordinary_depths
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.roster import absent
from roguelike.mapgen.shapes import beside, neighbour_counts
from roguelike.mapgen.spawn_tables import spawn_table
from roguelike.maps.building import build_level
from roguelike.maps.orientation import ORIENTATIONS
from roguelike.maps.side_levels import hang_door, side_map
from roguelike.model.actor import CAPTIVE, Actor
from roguelike.model.item import Item
from roguelike.model.level import Level

DEPTHS_PER_SIDE_LEVEL = 6
FROM_STAIRS = 5  # Cells.
STAND_IN = "goblin"


def deal_side_levels(content: Content, seed: int) -> dict[LevelId, SideLevel]:
    """The side levels of a run, by the level that has the door: one to each stretch of depths."""
    rng, dealt = Stream(seed, "side levels"), dict[LevelId, SideLevel]()
    depths, count = ordinary_depths(content), content.deepest // DEPTHS_PER_SIDE_LEVEL
    for number in range(count):
        stretch = depths[number * len(depths) // count : (number + 1) * len(depths) // count]
        if not stretch:
            continue
        found = spawn_table(content, SideLevel, depth := rng.choice(stretch))
        if options := [(side, weight) for side, weight in found if side not in dealt.values()]:
            dealt[str(depth)] = rng.weighted(options)
    return dealt


def place_door(level: Level, plan: LevelPlan, side: SideLevel, seed: int) -> None:
    """Put a door on lasting floor that can be walked to: by a wall and far from stairs, if any."""
    grid, terrain, ground = level.grid, level.terrain, plan.ground()
    joined = plan.steps_from(level.entrance, terrain.routes) != UNREACHED
    spots = ground & joined & terrain.where("bare") & ~plan.kept_clear
    spots.put([*level.items, *level.occupants], False)
    apart = ~grown(terrain.where("opens_to") | terrain.where("hazard"))
    for stairs in grid.cells_where(terrain.where("stairs")):
        apart[grid.around(stairs, FROM_STAIRS)] = False
    by_wall = beside(plan.holds(plan.region.wall)) & (neighbour_counts(ground) == 5)
    for wanted in (plan.holds(plan.region.floor), apart, by_wall):
        spots = spots & wanted if (spots & wanted).any() else spots
    if cells := grid.cells_where(spots):
        hang_door(level, Stream(seed, f"door {level.id}").choice(cells), side)


def make_side_level(
    content: Content, seed: int, place: Place, relics: Sequence[ItemKind] = ()
) -> Level:
    """Roll its map, and suit its monsters and gold to its depth. It may offer any of `relics`."""
    side, rng = place.side, Stream(seed, f"side {place.id}")
    assert side
    turned = rng.choice(ORIENTATIONS)
    level = build_level(side_map(content, side), seed, turned, place=place).level
    level.title = side.name
    for monster in [each for each in level.monsters if each.kind.id == STAND_IN]:
        if kinds := _monsters_for(content, seed, place, monster):
            _substitute(level, monster, rng.weighted(kinds))
    for item in (item for pile in level.items.values() for item in pile if item.kind.money):
        scale_gold(item, place.depth)
    unmet, gifts = list(relics), list(side.gifts)
    altars = level.grid.cells_where(level.terrain.where("on_take"))
    for number, cell in enumerate(cell for cell in altars if cell not in level.items):
        if stock := unmet if number < side.relics and unmet else gifts:
            level.put(Item.new(rng.take(stock)), cell)
    return level


def _monsters_for(
    content: Content, seed: int, place: Place, role: Actor
) -> list[tuple[ActorKind, int]]:
    """The kinds of the depth outside that could play a part: those that walk, and can be shoved."""
    if role.mind is CAPTIVE:
        return [(kind, 1) for kind in place.region.captives]
    missing = absent(content, seed, content.place_at(place.depth, [place.region]))
    return [
        (kind, weight)
        for kind, weight in spawn_table(content, ActorKind, place.depth)
        if kind not in missing
        and not (kind.boss or kind.confined or kind.lurks or kind.keeps_away or kind.bears_light)
        and not (kind.flies or kind.steadfast or kind.holds or kind.flees_below)
    ]


def _substitute(level: Level, role: Actor, kind: ActorKind) -> None:
    """It keeps its id, by which the map's events know it."""
    monster = Actor.new(role.id, kind, role.cell)
    for key in ("mind", "side", "name", "squad", "relentless", "invulnerable", "gold"):
        setattr(monster, key, getattr(role, key))
    level.dismiss(role)
    level.admit(monster)
