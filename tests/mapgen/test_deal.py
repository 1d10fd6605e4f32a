"""A seed deals part of the monsters, a few mutants, four names and a first landmark."""

from collections import Counter

import pytest

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.content.loading import load_content
from roguelike.content.mutations import mutated, mutation_of
from roguelike.describe.monsters import kind_about, monster_about
from roguelike.mapgen.named import dealt_names
from roguelike.mapgen.roster import absent, can_form, foreign, landmark_at, squads_in
from roguelike.maps.writing import level_text
from roguelike.model.actor import AiState
from roguelike.scenario import Playtest


def duel(meaning):
    return Playtest(f"-- map --\n@.m\n-- legend --\n@ = hero hp=500\nm = {meaning}")


def test_a_seed_deals_most_of_a_region_and_leaves_squads_at_every_depth(content):
    for region in (each for each in content.regions.values() if each.dealt < 100):
        if region not in content.rivals(content.region_at(region.depths.low)):
            continue
        depths, hands = range(region.depths.low, region.depths.high + 1), set()
        pack = {k for k in content.monsters.values() if k.weight} - foreign(content, region)
        pack = {k for k in pack if k.depths.low <= depths[-1] and depths[0] <= k.depths.high}
        for seed in range(8):
            missing = absent(content, seed, content.place_at(depths[0], [region]))
            hands.add(frozenset(pack - missing))
            for depth in depths:
                squads = [s for s in squads_in(content, region, depth) if not s.is_fixture]
                assert any(can_form(squad, missing) for squad in squads), (seed, region, depth)
        assert len(hands) >= 6, region
        assert 0.5 <= sum(map(len, hands)) / len(hands) / len(pack) <= 0.75, region


def test_what_was_not_dealt_is_in_no_squad_vault_escort_or_chains(sample):
    for level, plan, _ in sample:
        assert plan.absent
        kinds = [m.kind for m in level.monsters if m.mind is not AiState.PEACEFUL]  # Not people.
        assert [kind for kind in kinds if kind.base in plan.absent] == []


def test_what_a_mod_adds_is_always_dealt_and_a_region_can_have_everything(tmp_path):
    (tmp_path / "monsters.toml").write_text('[imp]\nlike = "goblin"')
    (tmp_path / "regions.toml").write_text("[kiln]\ndealt = 100")
    content = load_content(data_folder(), [tmp_path])
    for seed in range(12):
        assert content.monsters["imp"] not in absent(content, seed, content.place_at(2))
        assert absent(content, seed, content.place_at(18)) == foreign(
            content, content.region_at(18)
        )


def test_a_monster_that_a_mod_gives_no_weight_is_only_in_the_mods_own_squads(tmp_path):
    (tmp_path / "monsters.toml").write_text("[goblin]\nweight = 0")
    (tmp_path / "squads.toml").write_text('[pair]\nmembers = ["goblin", "rat"]\ndepths = [1, 4]')
    content = load_content(data_folder(), [tmp_path])
    squads = squads_in(content, content.region_at(3), 3)
    assert len(squads) > 1
    assert [s.id for s in squads if content.monsters["goblin"] in s.members] == ["pair"]


def test_mutants_fit_are_one_to_a_squad_and_are_commoner_deep(sample):
    mutants, monsters = Counter(), Counter()
    for level, _, _ in sample:
        found = [m for m in level.monsters if mutation_of(m.kind)]
        assert not any(m.kind.mutation.misfit(m.kind.base) for m in found)
        assert all(m.hp == m.max_hp == m.kind.hp for m in found)
        assert len({m.kind.mutation for m in found}) == len(found)
        assert len({m.squad or -m.id for m in found}) == len(found)
        mutants[level.depth > 10] += len(found)
        monsters[level.depth > 10] += len(level.monsters)
    assert 0 < mutants[False] / monsters[False] < mutants[True] / monsters[True] < 0.2


def test_each_mutation_fits_several_monsters_and_has_a_mark_of_its_own(content):
    for mutation in content.mutations.values():
        fitting = [k for k in content.monsters.values() if k.weight and not mutation.misfit(k)]
        assert len(fitting) >= 4, mutation
        assert mutation.about in kind_about(mutated(fitting[0], mutation))
    assert len({each.glyph for each in content.mutations.values()}) == len(content.mutations) >= 10


def test_a_mutant_is_saved_and_written_as_itself_but_met_and_slain_as_its_kind(content):
    game, goblin = duel("goblin mutation=brittle"), content.monsters["goblin"]
    game.run("saveload")
    assert game.driver.actor("m").kind is mutated(goblin, content.mutations["brittle"])
    assert "goblin mutation=brittle" in level_text(game.world.level, "")
    game.run("move e until not alive m within 30")
    assert (list(game.world.met), game.world.slain) == ([goblin], {goblin: 1})


@pytest.mark.parametrize(
    ("meaning", "cause"),
    [
        ("snuffer_moth mutation=hulking", "cannot be hulking, as it has flies"),
        ("old_nibs mutation=brittle", "is no ordinary monster"),
        ("rat mutation=brittle", "has under 8 health"),
        ("goblin mutation=britle", "did you mean 'brittle'"),
    ],
)
def test_a_map_cannot_ask_for_a_mutation_that_does_not_fit(meaning, cause):
    with pytest.raises(InputError, match=cause):
        duel(meaning)


def test_a_mod_is_told_of_a_bad_mutation_or_named_monster(tmp_path):
    (tmp_path / "mutations.toml").write_text('[odd]\nlike = "brittle"\nunless = ["flys"]')
    (tmp_path / "monsters.toml").write_text('[bob]\nlike = "goblin"\nnamed = true')
    with pytest.raises(InputError) as caught:
        load_content(data_folder(), [tmp_path])
    caught.match(r"mutations.toml:3.*did you mean 'flies'")
    caught.match(r"monsters.toml:3.*named: it cannot have a weight")


def test_a_run_has_four_names_and_every_name_has_its_runs(content):
    runs = [dealt_names(content, seed) for seed in range(60)]
    assert all(len(set(run.values())) == 4 for run in runs)
    named = {kind for kind in content.monsters.values() if kind.named and not kind.peaceful}
    assert {kind for run in runs for kind in run.values()} == named
    assert len(named) >= 14
    for kind in named:
        [possession] = kind.wears
        assert kind.greets
        assert possession.abilities
        assert not possession.weight


def test_a_named_monster_is_on_its_level_and_nowhere_else(sample):
    assert any(plan.named for _, plan, _ in sample)
    for level, plan, _ in sample:
        assert [m.kind for m in level.monsters if m.kind.named] == [plan.named] * bool(plan.named)


def test_a_named_monster_speaks_once_shows_its_possession_and_is_known_by_name():
    game = duel("nan_dregs hunting")
    card = monster_about(game.world, game.driver.actor("m"))
    assert "She uses a basting ladle, and will drop it.\nBasting:" in card
    assert game.driver.actor("m").one == game.driver.actor("m").kind.one == "Nan Dregs"
    game.run("wait 2", "saveload", "wait 3")
    [line] = [message for message in game.world.log if message.text.startswith("Nan Dregs: ")]
    assert line.repeats == 1


def test_first_landmarks_are_many_and_each_teaches_marks_and_barrels(content):
    region = content.region_at(1)
    dealt = Counter(landmark_at(content, seed, region, 1) for seed in range(120))
    assert len(dealt) >= 12
    assert max(dealt.values()) <= 24
    for squad in dealt:
        assert any(ability.windup for kind in squad.members for ability in kind.abilities)
        assert squad.props[0].terrain.rolls
        assert any(prop.terrain.light for prop in squad.props)
