"""What a talent, a path, a relic or a piece of gear is worth to this hero."""

from roguelike.bot.evaluation import worth
from roguelike.content.traits import Traits
from roguelike.model.actor import Actor
from roguelike.model.world import World


def worth_to(hero: Actor, traits: Traits) -> float:
    """What traits would add to the logarithm of this hero's fighting strength."""
    return worth(traits)


def appeal(world: World, traits: Traits) -> float:
    """How much the bot wants something that is on offer."""
    return worth_to(world.hero, traits)
