"""Which potion is which colour changes from game to game."""

from roguelike.content.loading import load_content
from roguelike.loop.new_game import new_world
from roguelike.model.heroes import deal_looks


def test_every_member_of_a_family_has_a_look_of_its_own(content):
    members = {kind for kind in content.items.values() if kind.family}
    for seed in range(20):
        dealt = deal_looks(content, seed, None)
        assert dealt.keys() == members
        assert len({look.name for look in dealt.values()}) == len(members)
        assert all(look in kind.family.looks for kind, look in dealt.items())


def test_looks_follow_from_the_seed(content):
    deals = [deal_looks(content, seed, None) for seed in range(20)]
    assert deals[3] == deal_looks(content, 3, None)
    for kind in deals[0]:
        assert len({dealt[kind] for dealt in deals}) > 2, kind


def test_a_class_knows_its_kit_and_its_families_and_nothing_else(content):
    members = {kind for kind in content.items.values() if kind.family}
    for hero_class in content.classes.values():
        world = new_world(content, 1, hero_class=hero_class)
        assert all(world.apparent(item).kind is item.kind for item in world.hero.pack)
        known = {k for k in members if k in hero_class.kit or k.family in hero_class.knows}
        assert world.unknown.keys() == members - known


def test_looks_stay_different_when_there_are_more_kinds_than_looks(content, data_copy):
    extra = range(len(content.families["potion"].looks))
    text = "".join(f'[brew_{n}]\nlike = "healing_potion"\n' for n in extra)
    (data_copy / "items" / "extra.toml").write_text(text)
    dealt = deal_looks(load_content(data_copy), 1, None)
    assert len({look.name for look in dealt.values()}) == len(dealt) > len(extra)
