"""What a talent, a path, a relic or a piece of gear is worth to this hero."""

from functools import lru_cache

from roguelike.api.definitions import (
    ItemKind,
    Path,
    Stream,
    Talent,
    Traits,
    all_effects,
    gives,
    links,
    needs,
)
from roguelike.api.definitions import effects as fx
from roguelike.api.model import Actor, World
from roguelike.bot.evaluation import has, worth
from roguelike.bot.relics import relic_worth

PER_LINK, MOST_LINKS = 0.025, 6
PER_HEALTH, PER_PERCENT, SUPPLY = 0.01, 0.0013, 0.1
UNMET = 0.3  # The share of its worth that something has, if the hero has nothing that it needs.
SPARE_ABILITY = 0.85  # Only one is used in a turn, so each that the hero has cheapens the next.
ALWAYS = frozenset(("many blows", "heavy blows", "shoves", "waiting", "light", "armour", "dodging"))


def worth_to(hero: Actor, traits: Traits) -> float:
    """What traits would add to the logarithm of this hero's fighting strength."""
    return _worth_for(hero, traits, tuple(hero.build))


def _worth_for(hero: Actor, traits: Traits, owned: tuple[Traits, ...]) -> float:
    if isinstance(traits, ItemKind) and traits.relic:
        return relic_worth(hero, traits, owned) + _linked(traits, owned)
    return _worth_with(traits, owned, len(hero.abilities))


def _linked(traits: Traits, owned: tuple[Traits, ...]) -> float:
    return PER_LINK * min(sum(bool(links(traits, each)) for each in owned), MOST_LINKS)


@lru_cache(maxsize=4096)
def _worth_with(traits: Traits, owned: tuple[Traits, ...], abilities: int) -> float:
    plain = worth(traits)
    wanted = needs(traits) - gives(traits)
    if plain > 0 and wanted and not wanted & ALWAYS.union(*map(gives, owned)):
        plain *= UNMET if not hasattr(traits, "slot") else 1
    if traits.abilities and plain > 0 and not hasattr(traits, "slot"):
        plain *= SPARE_ABILITY ** max(abilities - 1, 0)
    if isinstance(traits, Talent):
        plain += _upkeep(traits)
    return plain + _linked(traits, owned)


def _upkeep(talent: Talent) -> float:
    """What a talent saves between fights. A run is lost as often for want of light or rest."""
    effects = all_effects(talent) + talent.effects
    health = sum(effect.amount for effect in effects if isinstance(effect, fx.Toughen))
    saved = talent.mending / 2 - talent.appetite - talent.fuel_use - 3 * talent.gloom_rate
    return PER_HEALTH * health + PER_PERCENT * saved + SUPPLY * has(effects, fx.Refuel, fx.Conjure)


def appeal(world: World, traits: Traits) -> float:
    """How much the bot wants something that is on offer, given all that it has found.

    Paths are meant to be equals, so only what works with one counts, and then chance.
    """
    hero, pack = world.hero, world.hero.pack
    found = (*hero.build, *(i.kind for i in pack), *(i.rune for i in pack if i.rune and i.worn))
    if isinstance(traits, Path):
        fit = sum(
            bool(links(traits, each)) for each in found if each not in _starting_traits(world)
        )
        return fit + Stream(world.seed, f"bot's path {traits.id}").below(100) / 100
    return _worth_for(hero, traits, found)


def _starting_traits(world: World) -> tuple[Traits, ...]:
    hero_class = world.hero_class
    return (*hero_class.gifts, *hero_class.kit) if hero_class else ()
