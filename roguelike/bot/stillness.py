"""When waiting pays: to shed a status, or to take a wind-up that lays its maker open."""

from roguelike.bot.observation import Observation
from roguelike.content import effects as fx
from roguelike.content.abilities import Ability
from roguelike.content.traits import StatusKind

BOLD_ABOVE = 0.25  # The share of health below which a turn is better spent on staying alive.


def should_keep_still(obs: Observation) -> bool:
    """Whether to wait. Never on a mark that would wound."""
    hero = obs.hero
    if hero.hp < hero.max_hp * BOLD_ABOVE:
        return False
    if obs.here not in obs.marked:
        return any(_ends_by_waiting(status) for status in hero.statuses)
    coming = [f.windup.ability for f in obs.winding if f.windup and obs.here in f.windup.cells]
    return bool(coming) and all(_is_worth_taking(ability) for ability in coming)


def _ends_by_waiting(status: StatusKind) -> bool:
    cures = (effect for effect in fx.unfolded(status.on_wait) if isinstance(effect, fx.Cure))
    return status.harmful and any(status in cure.statuses for cure in cures)


def _is_worth_taking(ability: Ability) -> bool:
    """It makes its user frail, and does no harm that waiting will not end."""
    effects = list(fx.unfolded(ability.effects))
    on_user = [each for e in effects if isinstance(e, fx.Inward) for each in e.children]
    opens = any(status and status.frailty > 0 for status in map(_status_given, on_user))
    harms = (e for e in effects if e.harmful and not e.children and e not in on_user)
    return opens and all(each and _ends_by_waiting(each) for each in map(_status_given, harms))


def _status_given(effect: fx.Effect) -> StatusKind | None:
    status = effect.status if isinstance(effect, fx.Inflict) else None
    return status if isinstance(status, StatusKind) else None
