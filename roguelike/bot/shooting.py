"""What to throw or shoot, and when."""

from roguelike.api import Throw
from roguelike.api.model import Actor, Command, Item
from roguelike.api.queries import habits_seen, odds
from roguelike.bot import movement
from roguelike.bot.evaluation import estimate, mean
from roguelike.bot.observation import Observation
from roguelike.bot.threat import Threat, closes_in


def missile(obs: Observation, foe: Actor) -> tuple[float, Command] | None:
    """The best thing to shoot or throw, and its damage for each turn spent."""
    hero, gap, on_shot = obs.hero, obs.gap(foe), obs.hero.traits.on_shot
    extra = estimate(on_shot, foe.kind, obs.facts(foe, hero)).damage if on_shot else 0
    loose = [
        (
            (mean(odds.missile_damage(hero, item)) + extra) * 100 / odds.missile_time(hero, item),
            item.letter,
        )
        for item in obs.pack
        if is_missile(hero, item) and gap <= odds.missile_range(hero, item)
    ]
    if not loose or not obs.has_shot_at(foe, gap):
        return None
    damage, letter = max(loose)
    return damage, Throw(letter, foe.cell)


def is_missile(hero: Actor, item: Item) -> bool:
    """Whether an item is worth keeping only to throw or shoot."""
    kind = item.kind
    made_to_fly = kind.stacks and not (kind.fuel or kind.shatters or kind.effects)
    return made_to_fly and (odds.missile_damage(hero, item).high >= 4 or bool(kind.on_hit))


def shoot(obs: Observation, threat: Threat) -> Command | None:
    """A shot at the most urgent foe that is worth one, unless any is alongside."""
    gap = min(map(obs.gap, threat.order))
    for foe in threat.order if gap > 1 else ():
        if _would_punish_shot(obs, foe) and threat.skilled:
            continue
        shot = missile(obs, foe)
        if shot and (closes_in(foe) or gap > 2 or shot[0] > threat.dealt[foe]):
            return shot[1]
    return None


def keep_shooting(obs: Observation, threat: Threat) -> Command | None:
    """A marksman steps clear of a foe alongside if it is held, or shoots point-blank."""
    beside = obs.adjacent(threat.order)
    shot = missile(obs, beside[0]) if obs.hero.traits.on_shot else None
    if not shot or _would_punish_shot(obs, beside[0]):
        return None
    held = all(foe.traits.holds and min(foe.statuses.values(), default=0) > 2 for foe in beside)
    step = movement.back_off(obs, threat.order) if held else None
    return step or (shot[1] if shot[0] > 1.3 * threat.dealt[beside[0]] else None)


def _would_punish_shot(obs: Observation, foe: Actor) -> bool:
    """Whether the count on its card says that one more shot would earn an answer."""
    limits = [each.punishes.shooting for each in foe.abilities if each.punishes]
    return any(0 < limit <= habits_seen(obs.world, foe).shooting + 1 for limit in limits)
