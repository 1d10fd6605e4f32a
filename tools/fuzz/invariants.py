"""What holds at every prompt."""

from roguelike.model.world import World
from roguelike.storage.validation import check_world


def check_invariants(world: World) -> None:
    check_world(world)  # Or its save would be refused.
    level, hero = world.level, world.hero
    actors = [*level.monsters, hero]
    assert level.occupants == {actor.cell: actor for actor in actors}
    assert all(actor.hp <= actor.max_hp for actor in actors)
    assert world.ending or all(actor.alive for actor in actors)
    assert len({item.letter for item in hero.pack}) == len(hero.pack)
    for pile in (hero.pack, *level.items.values()):
        assert all(item.count > 0 and min(item.fuel, item.charges) >= 0 for item in pile)
    assert hero.gold >= 0
    assert hero.ember or not level.place.climb
    assert not hero.ember or [item for item in hero.pack if item.lit] == [hero.ember]
    assert world.ending or not world.triggers
