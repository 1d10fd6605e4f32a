"""A hero grows by going deeper, and by nothing else: there is nothing to grind."""

from roguelike.base.rng import Stream
from roguelike.model.world import Choice, World

DEPTHS_PER_TALENT = 3
TALENTS_OFFERED = 3


def reach_depth(world: World) -> None:
    hero, hero_class, depth = world.hero, world.hero_class, world.level.depth
    if depth <= world.deepest:
        return
    world.deepest = depth
    if hero_class is None:
        return
    hero.max_hp += hero_class.growth
    hero.hp += hero_class.growth
    if hero_class.growth:
        world.say(f"Your full health rises to {hero.max_hp}.", "good")
    if depth % DEPTHS_PER_TALENT:
        return
    open_to = [
        talent
        for talent in sorted(hero_class.talents, key=lambda talent: talent.id)
        if talent not in hero.talents and talent.needs in (None, *hero.talents)
    ]
    rng = Stream(world.seed, f"talents {depth}")
    if offered := tuple(rng.take(open_to) for _ in range(min(TALENTS_OFFERED, len(open_to)))):
        world.choices.append(Choice("talent", offered))
        world.say("The deep has taught you something. Choose a talent.", "good", "growth")
