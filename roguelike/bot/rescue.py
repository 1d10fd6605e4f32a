"""What to do when the next turn or two could be the last."""

from roguelike.bot.appraisal import estimate
from roguelike.bot.arsenal import can_use
from roguelike.bot.sight import Sight
from roguelike.content.effects import Effects
from roguelike.content.kinds import Family
from roguelike.model.commands import Command, Invoke, Use
from roguelike.rules.abilities import hindrance

LEAST_HEALING = 20


def remedies(sight: Sight) -> list[tuple[Effects, Command]]:
    """What the hero can do to themself, with what is free first."""
    hero = sight.hero
    own = [a for a in hero.abilities if a.aim == "self" and not hindrance(sight.world, hero, a)]
    items = [item for item in sight.pack if can_use(sight, item) and not item.kind.aimed]
    items.sort(key=lambda item: (not item.kind.recharges, item.kind.price))
    return [
        *((ability.effects, Invoke(ability.id)) for ability in own),
        *((item.kind.effects, Use(item.letter)) for item in items),
    ]


def heal(sight: Sight) -> Command | None:
    healing = (c for effects, c in remedies(sight) if estimate(effects).heals >= LEAST_HEALING)
    return next(healing, None)


def cure(sight: Sight) -> Command | None:
    return next((command for effects, command in remedies(sight) if estimate(effects).cures), None)


def escape(sight: Sight) -> Command | None:
    return next((c for effects, c in remedies(sight) if estimate(effects).escapes), None)


def gamble(sight: Sight) -> Command | None:
    """With nothing known left, an unknown potion or scroll is better than nothing."""
    if sight.hero.traits.blind or sight.hero.traits.silenced:
        return None
    unknown = (item for item in sight.pack if isinstance(item.kind, Family) and item.kind.stacks)
    return next((Use(item.letter) for item in unknown), None)
