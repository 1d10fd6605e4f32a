"""Arenas and camps."""

import numpy as np
import pytest

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.content.loading import load_content
from roguelike.mapgen.generate import generate
from roguelike.maps.check import exits_of
from roguelike.model.actor import AiState

BOSSES = {4: "cellarer", 8: "root_mother", 12: "sluice_keeper", 16: "lamp_eater", 20: "ember_miser"}


def site_of(plan, name):
    inside = plan.blank()
    inside[plan.vaults[name]] = True
    return inside & plan.reserved


def modded(folder, text):
    (folder / "regions.toml").write_text(text)
    return load_content(data_folder(), [folder])


def test_each_boss_sleeps_in_its_arena_with_the_only_way_on(sample):
    for level, plan, _ in sample:
        bosses = [monster for monster in level.monsters if monster.kind.boss]
        if level.depth not in BOSSES:
            assert not bosses
            assert plan.region.arena not in plan.vaults
            continue
        (boss,), arena = bosses, site_of(plan, plan.arena)
        assert ((boss.kind.instead_of or boss.kind).id, boss.mind) == (
            BOSSES[level.depth],
            AiState.ASLEEP,
        )
        prizes = [cell for cell, pile in level.items.items() if pile[0].kind.wins]
        stairs = level.grid.cells_where(level.terrain.where("stairs"))
        goals = {*prizes, *stairs} - {level.entrance}
        assert len(goals) == max(len(level.forks), 1)
        assert all(map(arena.item, goals))
        assert arena.item(boss.cell)
        assert exits_of(level.terrain, level.terrain.layers, ~arena).sum() >= 2

        plain = level.terrain.where("passable") & ~level.terrain.where("disguise")
        steps = steps_from(level.grid.mask_of([level.entrance]), plain)
        assert 20 <= steps.item(boss.cell) < UNREACHED


def test_no_fall_passes_a_boss(content, sample):
    drops = np.array([
        any(k and k.swallows == "down" for k in (kind, kind.tramples_to))
        for kind in content.terrain_kinds
    ])  # fmt: skip
    depths = {level.depth for level, _, _ in sample if drops.take(level.terrain.layers).any()}
    assert depths
    assert depths.isdisjoint(BOSSES)


def test_a_boss_has_less_company(sample):
    def crowd(guarded):
        plans = [(level, plan) for level, plan, _ in sample if plan.guarded == guarded]
        return np.mean([sum(not p.reserved.item(m.cell) for m in at.monsters) for at, p in plans])

    assert crowd(True) < 0.75 * crowd(False)


def test_traders_camp_round_the_stairs_up(sample):
    for level, plan, _ in sample:
        if level.depth not in (5, 9, 13, 17):
            assert not level.shops
            continue
        camp = site_of(plan, plan.region.camp)
        assert camp.item(level.entrance)
        stalls = sorted(level.terrain.at(cell).id for cell in level.shops)
        assert stalls == ["apothecary", "shop", "smithy"]
        assert max(level.grid.distance(cell, level.entrance) for cell in level.shops) <= 6
        assert (camp & level.terrain.where("light") & ~level.terrain.where("sells")).sum() >= 2
        assert level.grid.distance(level.entrance, level.stairs(1)) > 8


def test_an_unknown_arena_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"regions\.toml.*arena.*great_butter"):
        modded(tmp_path, '[undercroft]\narena = "great_butter"')


def test_a_vault_with_no_stairs_is_no_arena(tmp_path):
    content = modded(tmp_path, '[undercroft]\narena = "hayloft"')
    with pytest.raises(InputError, match="hayloft must have exactly one stairs_down"):
        generate(content, 1, content.place_at(4))
