"""What the hero could shove, and what would come of it, as far as the hero knows."""

from roguelike.base.geometry import DIRECTIONS, Cell, Direction
from roguelike.base.grammar import capitalised, lines, so_many
from roguelike.describe.events import text_of, the
from roguelike.model.world import World
from roguelike.rules.effects.pushing import ROLL_FORCE, slam_damage
from roguelike.rules.shoving import ShovePreview, preview_shove, why_not_shove
from roguelike.rules.trajectory import Surroundings

NOTHING_TO_SHOVE = "There is nothing beside you that a shove would move."


def shove_targets(world: World) -> list[Cell]:
    """The cells beside the hero that can be shoved: foes that wind up, other foes, then barrels."""
    around = Surroundings(world, known=True)
    shoves = [each for way in DIRECTIONS if (each := preview_shove(around, world.hero, way))]
    shoves.sort(key=lambda each: (not each.victim, not (each.victim and each.victim.windup)))
    return [each.path[0] for each in shoves]


def shove_text(world: World, direction: Direction) -> str:
    """What a shove that way would do, or why there can be none."""
    around = Surroundings(world, known=True)
    shove = preview_shove(around, world.hero, direction)
    if shove is None:
        return text_of(why_not_shove(around, world.hero, direction))
    if not (victim := shove.victim):
        return _roll_text(around, shove)
    if shove.obstacle is not None:
        damage = slam_damage(world, victim)
        fate = f"slams into {_name_at(around, shove.obstacle)}, for {damage} damage"
    elif (ground := around.terrain.at(shove.path[-1])).hazard and ground.affects(victim.traits):
        fate = f"goes into the {ground.name}"
    elif ground.moves_actors and ground.affects(victim.traits):
        fate = f"stumbles onto the {ground.name}"
    else:
        fate = "goes back one cell"
    spoilt = f"That spoils its {victim.windup.ability.name}." if victim.windup else ""
    return lines(capitalised(f"{the(world, victim)} {fate}."), spoilt)


def _roll_text(around: Surroundings, shove: ShovePreview) -> str:
    barrel = around.terrain.at(shove.path[0])
    cells = len(shove.path) - 1
    deeds = [f"rolls {so_many(cells, 'cell')}"] if cells else []
    if shove.obstacle is None:
        deeds.append("bursts")
    elif not around.world.level.known.item(shove.obstacle):
        deeds = [f"{deeds[0]} or more" if deeds else "rolls out of sight", "bursts"]
    elif other := around.actor_at(shove.obstacle):
        damage = slam_damage(around.world, other, ROLL_FORCE)
        deeds += [f"hits {the(around.world, other)} for {damage} damage", "bursts"]
    else:
        ground = around.terrain.at(shove.obstacle)
        deeds.append(f"{'is lost in' if ground.swallows else 'bursts at'} the {ground.name}")
    *first, last = deeds
    return f"The {barrel.name} {', '.join([*first, f'and {last}' if first else last])}."


def _name_at(around: Surroundings, cell: Cell) -> str:
    other = around.actor_at(cell)
    return the(around.world, other) if other else f"the {around.terrain.at(cell).name}"
