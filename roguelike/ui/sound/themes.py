"""Which tune suits the hero's situation."""

from roguelike.model.actor import AiState
from roguelike.model.world import World
from roguelike.ui.sound.library import tune_names


def theme_of(world: World) -> str:
    """A region with no score of its own, as from a mod, borrows one."""
    depth, region = world.level.depth, world.level.place.region.id
    if _boss_is_abroad(world):
        own, borrowed = f"{region}_boss", "boss"
    else:
        own, borrowed = region, "undercroft" if depth else "town"
    return own if own in tune_names() else borrowed


def _boss_is_abroad(world: World) -> bool:
    """The music must not give away a boss that the hero has yet to see."""
    return any(
        monster.kind.boss and monster.mind is not AiState.ASLEEP and monster.kind in world.met
        for monster in world.level.monsters
    )
