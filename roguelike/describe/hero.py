"""The hero: who, where and how they are."""

from roguelike.base.grammar import so_many
from roguelike.content.abilities import Ability
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.abilities import hindrance, turns_until_ready
from roguelike.rules.awareness import noticed_from
from roguelike.rules.upkeep import HUNGRY


def place(world: World) -> str:
    return level_name(world.level)


def depth_name(depth: int) -> str:
    return f"Depth {depth}" if depth else "The town"


def level_name(level: Level) -> str:
    title = level.title.partition(", depth ")[0]  # An exported level names the depth it came from.
    return f"Depth {level.depth} · {title}" if level.depth else title


def hero_title(world: World) -> str:
    return f"{world.hero_name} the {world.hero_class.name}" if world.hero_class else world.hero_name


def hunger(food: int) -> str:
    return (
        f"{'Fed' if food > HUNGRY else 'Hungry':6} {food} turns" if food else "Famished: no healing"
    )


def exposure(world: World) -> str:
    hero, reach = world.hero, so_many(noticed_from(world), "cell")
    shining = hero.flame or hero.traits.lights
    if hero.traits.unseen:
        return f"Light betrays you: {reach}" if shining else f"Unseen: noticed from {reach}"
    if not world.level.view.hero_is_lit:
        return f"Dark: seen from {reach}"
    return f"{'Lit' if shining else 'Lit spot'}: seen from {reach}"


def readiness(world: World, ability: Ability) -> str:
    hero = world.hero
    if turns := turns_until_ready(world, hero, ability):
        return f"in {so_many(turns, 'turn')}"
    if hindrance(world, hero, ability):
        return "silenced" if hero.traits.silenced else "no flame"
    return "ready"
