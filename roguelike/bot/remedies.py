"""The abilities and items that get the hero out of trouble."""

from collections.abc import Callable

from roguelike.api import Invoke, Use
from roguelike.api.definitions import Family
from roguelike.api.definitions import effects as fx
from roguelike.api.model import Command, Item
from roguelike.api.queries import why_unusable
from roguelike.bot.evaluation import Estimate, estimate
from roguelike.bot.observation import Observation

LEAST_HEALING = 20


def can_use(obs: Observation, item: Item) -> bool:
    """Whether an item has effects, and the hero is able to set them off."""
    traits, kind = obs.hero.traits, item.kind
    unreadable = kind.verb == "read" and (traits.blind or traits.silenced)
    if traits.holds and fx.only_moves_source(kind.effects, not kind.aimed):
        return False
    return bool(kind.effects) and not unreadable and bool(item.charges or not kind.charges)


def _remedy(obs: Observation, helps: Callable[[Estimate], bool]) -> Command | None:
    """The cheapest thing that the hero can do to themself, of those that would help."""
    hero = obs.hero
    for ability in hero.abilities:
        usable = ability.aim == "self" and not why_unusable(obs.world, hero, ability)
        if usable and helps(estimate(ability.effects)):
            return Invoke(ability.id)
    items = [item for item in obs.pack if can_use(obs, item) and not item.kind.aimed]
    items.sort(key=lambda item: (not item.kind.recharges, item.kind.price))
    return next((Use(item.letter) for item in items if helps(estimate(item.kind.effects))), None)


def heal(obs: Observation) -> Command | None:
    """Use something that heals."""
    return _remedy(obs, lambda does: does.heals >= LEAST_HEALING)


def cure(obs: Observation) -> Command | None:
    """Use something that ends harmful statuses."""
    return _remedy(obs, lambda does: does.cures)


def escape(obs: Observation) -> Command | None:
    """Use something that teleports the hero away."""
    return _remedy(obs, lambda does: does.escapes)


def gamble(obs: Observation) -> Command | None:
    """Try an unknown potion or scroll, which is better than nothing."""
    if obs.hero.traits.blind or obs.hero.traits.silenced:
        return None
    unknown = (item for item in obs.pack if isinstance(item.kind, Family) and item.kind.stacks)
    return next((Use(item.letter) for item in unknown), None)
