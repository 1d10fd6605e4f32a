"""When the bot does best to wait, though there is a foe to fight."""

from roguelike.api.queries import ends_by_waiting, is_mark_to_stay_on
from roguelike.bot.observation import Observation

BOLD_ABOVE = 0.25  # The share of health below which a turn is better spent on staying alive.


def should_keep_still(obs: Observation) -> bool:
    """Whether to wait. Never on a mark that would wound."""
    hero = obs.hero
    if hero.hp < hero.max_hp * BOLD_ABOVE:
        return False
    if obs.here not in obs.marked:
        return any(ends_by_waiting(status) for status in hero.statuses)
    return is_mark_to_stay_on(obs.here, obs.winding)
