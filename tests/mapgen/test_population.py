import pytest

from roguelike.base.files import data_folder
from roguelike.content.loading import load_content
from roguelike.mapgen.generate import generate
from roguelike.model.actor import AiState

COMMON = 'like = "goblin"\ndepths = [1, 20]\nweight = 100000\ngroup = [1, 1]\n'


def roamers(folder, text, depth):
    """The levels of a few seeds with a monster added, and who is on each outside its vaults."""
    (folder / "monsters.toml").write_text(text)
    content = load_content(data_folder(), [folder])
    for seed in range(4):
        level, plan, _ = generate(content, seed, content.place_at(depth))
        yield level, [m for m in level.monsters if not plan.reserved.item(m.cell)]


def test_an_escort_comes_with_its_leader(tmp_path):
    text = f'[chief]\n{COMMON}escort = ["page", "page"]\n[page]\nlike = "goblin"\nweight = 0'
    for level, monsters in roamers(tmp_path, text, 1):
        chiefs = [m for m in monsters if m.kind.id == "chief"]
        pages = [m for m in monsters if m.kind.id == "page"]
        assert len(pages) == 2 * len(chiefs) > 0
        for page in pages:
            assert min(level.grid.distance(page.cell, chief.cell) for chief in chiefs) <= 2


@pytest.mark.parametrize(("home", "found"), [("shallow_water", True), ("lava", False)])
def test_a_confined_monster_is_at_home_or_gives_way(tmp_path, home, found):
    text = f'[lurker]\n{COMMON}confined = true\nat_home = ["{home}"]'
    for level, monsters in roamers(tmp_path, text, 10):
        grounds = {level.terrain.at(m.cell).id for m in monsters if m.kind.id == "lurker"}
        assert grounds == ({home} if found else set())
        assert len(monsters) >= 7


def test_captives_stand_guarded_in_the_open(sample):
    depths = []
    for level, plan, _ in sample:
        for captive in (m for m in level.monsters if m.mind is AiState.CAPTIVE):
            depths.append(level.depth)
            around = level.grid.neighbours(captive.cell)
            assert captive.kind in plan.region.captives
            assert all(level.terrain.at(cell).bare for cell in around)
            assert any(cell in level.occupants for cell in around)
    assert set(depths) <= set(range(2, 19))
    assert 0.2 < len(depths) / (len(sample) * 17 / 20) < 0.45
