"""Which thing in the pack is meant, when the player does not say."""

from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules import odds

BRIEF_FUEL = 100  # What burns for less, such as a flare, is no light to walk by.


def best_missile(world: World) -> Item | None:
    """What the bow shoots, or else the hardest-hitting thing that is made only for throwing."""
    hero = world.hero

    def worth(item: Item) -> tuple[bool, int]:
        damage = odds.missile_damage(hero, item)
        return odds.bow_for(hero, item) is not None, damage.low + damage.high

    missiles = [
        item
        for item in map(world.apparent, hero.pack)
        if odds.bow_for(hero, item) or (item.kind.thrown.low and not item.kind.usable)
    ]
    return max(missiles, key=worth, default=None)


def torch_to_tend(world: World) -> Item | None:
    """The one that is lit, or else the stub that is nearest to being used up."""
    torches = [item for item in world.hero.pack if item.kind.fuel]
    return min(torches, key=lambda item: (not item.lit, is_brief(item), item.fuel), default=None)


def is_brief(torch: Item) -> bool:
    return torch.kind.fuel < BRIEF_FUEL
