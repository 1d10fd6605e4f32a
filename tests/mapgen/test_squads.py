"""Squads are placed together, on ground that suits them, with something to fight with."""

from collections import Counter

import pytest

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.content.loading import load_content
from roguelike.mapgen.generate import generate
from roguelike.model.actor import AiState

SQUAD = '[ours]\ndepths = [2, 2]\nweight = 1000000\nmembers = ["goblin", "jackal", "rat"]\n'


def modded(folder, text):
    (folder / "squads.toml").write_text(text)
    return load_content(data_folder(), [folder])


def members(level, post):
    return [m for m in level.monsters if m.squad == level.occupants[post].id]


def terrain_near(level, cell, radius):
    grid = level.grid
    return {
        level.terrain.at(near)
        for near in grid.cells_where(level.terrain.where("name"))
        if grid.distance(near, cell) <= radius
    }


def test_squads_stand_together_and_apart_from_each_other(sample):
    for level, plan, _ in sample:
        for post, squad in plan.posts:
            found = members(level, post)
            kinds = Counter(member.kind.base for member in found)
            assert all(kind.confined for kind in Counter(squad.members) - kinds)
            assert len({member.mind for member in found}) == 1
            assert all(level.grid.distance(post, member.cell) <= 4 for member in found)
            assert all(level.grid.distance(post, at) > 9 for at, _ in plan.posts if at != post)


def test_most_monsters_outside_vaults_are_in_squads(sample):
    loose = [
        m for level, plan, _ in sample for m in level.monsters if not plan.reserved.item(m.cell)
    ]
    assert sum(bool(monster.squad) for monster in loose) > 0.75 * len(loose)


def test_in_every_region_nearly_every_squad_has_a_chance_beside_it(sample):
    posts, furnished = Counter(), Counter()
    for level, plan, _ in sample:
        for post, squad in plan.posts:
            wanted = {prop.terrain for prop in plan.region.chances + squad.props}
            posts[plan.region] += 1
            furnished[plan.region] += bool(wanted & terrain_near(level, post, 7))
    assert len(posts) == 5
    assert all(furnished[region] > 0.85 * posts[region] for region in posts)


def test_depth_one_has_sleepers_on_a_prize_with_a_barrel_in_line(content):
    lined_up = 0
    for seed in range(20):
        level, plan, _ = generate(content, seed, content.place_at(1))
        post, squad = plan.posts[0]
        assert squad is plan.landmark
        assert all(member.mind is AiState.ASLEEP for member in members(level, post))
        assert any(item.kind in squad.guards for item in level.items[post])
        lined_up += any(
            level.terrain.at(post + way * 4).rolls
            and all(level.terrain.at(post + way * step).bare for step in (1, 2, 3, 5))
            for way in level.grid.offsets.values()
        )
    assert lined_up >= 18


def test_a_mod_adds_a_squad_which_stands_by_its_terrain(tmp_path):
    content = modded(tmp_path, SQUAD + 'near = ["grass"]\nguards = ["lantern"]')
    for seed in range(3):
        level, plan, _ = generate(content, seed, content.place_at(2))
        post, _ = plan.posts[0]
        assert [member.kind.id for member in members(level, post)] == ["goblin", "jackal", "rat"]
        assert "lantern" in [item.kind.id for item in level.items[post]]
        assert content.terrain["grass"] in terrain_near(level, post, 2)


def test_a_squad_with_no_place_gives_way(tmp_path):
    content = modded(tmp_path, SQUAD + 'near = ["lava"]')
    posts = generate(content, 1, content.place_at(2)).plan.posts
    assert posts
    assert "ours" not in [squad.id for _, squad in posts]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('members = ["goblin"]', "members: expected a list of length at least 2"),
        ('members = ["goblin", "goblim"]', "members: unknown id in monsters"),
        ('members = ["goblin", "cellarer"]', "members: cellarer is a boss"),
        ('members = ["spark_eel", "goblin"]', "members: the first one leads"),
        ('members = ["rat", "rat"]\nprops = [{ terrain = "smoke", count = [1, 1] }]', "is a gas"),
    ],
)
def test_a_bad_squad_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=rf"squads.toml:\d+.*{cause}"):
        modded(tmp_path, f"[ours]\ndepths = [1, 1]\n{text}")


@pytest.mark.parametrize("company", [0, 100])
def test_company_pairs_off_those_who_would_be_alone(tmp_path, company):
    (tmp_path / "regions.toml").write_text(
        f"[undercroft]\nsquads = [0, 0]\nmonsters = [6, 6]\ncaptives = []\ncompany = {company}"
    )
    content = load_content(data_folder(), [tmp_path])
    level, plan, _ = generate(content, 1, content.place_at(3))
    alone = [m for m in level.monsters if not (m.squad or plan.reserved.item(m.cell))]
    alone = [m for m in alone if not m.kind.named]
    assert bool(alone) == (company == 0)
