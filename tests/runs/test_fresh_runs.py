"""What keeps one run's first hour from being the last one's."""

from collections import Counter

import pytest

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.content.loading import load_content
from roguelike.mapgen.generate import generate
from roguelike.mapgen.roster import absent, landmark_at
from roguelike.mapgen.vault_choice import arena_for
from roguelike.mapgen.wares import vary_shelves
from roguelike.maps.reading import parse_map
from roguelike.rules.speech import next_wording
from roguelike.rules.talking import question_text
from roguelike.scenario import Playtest

FORMS = {
    "great_buttery": "cellarer",
    "fifth_floor": "dusty_cellarer",
    "pickling_room": "pickled_cellarer",
}


def test_no_shallow_monster_is_in_every_run_and_four_teach_marks(content):
    place, seeds = content.place_at(1), range(40)
    missed = Counter(kind.id for seed in seeds for kind in absent(content, seed, place))
    assert min(missed[name] for name in ("goblin_cooper", "goblin", "rat")) >= 4
    assert len({landmark_at(content, seed, place.region, 1).members[0] for seed in seeds}) == 4


@pytest.mark.parametrize("arena", FORMS)
def test_each_form_of_the_cellarer_has_its_seeds_and_its_arena(content, arena):
    seeds = [s for s in range(60) if arena_for(content, s, content.region_at(4)) == arena]
    assert len(seeds) >= 12
    level, plan, _ = generate(content, seeds[0], content.place_at(4))
    assert arena in plan.vaults
    assert [m.kind.id for m in level.monsters if m.kind.boss] == [FORMS[arena]]


def test_a_mods_own_arena_is_not_dealt_away(tmp_path):
    (tmp_path / "vaults").mkdir()
    text = (data_folder() / "vaults" / "great_buttery.map").read_text()
    (tmp_path / "vaults" / "great_buttery.map").write_text(text)
    content = load_content(data_folder(), [tmp_path])
    assert {arena_for(content, s, content.region_at(4)) for s in range(12)} == {"great_buttery"}


def test_an_arena_cannot_stand_in_for_one_that_is_not_there(content):
    with pytest.raises(InputError, match=r"ours.map:1: .*did you mean 'great_buttery'"):
        parse_map("instead_of: great_butery\n-- map --\n.", "ours.map", content)


def test_the_pedlars_shelf_varies_but_for_what_keeps_a_hero_alive():
    shelves = set()
    for seed in range(10):
        level = Playtest("-- map --\n@S\n-- legend --\nS = shop").world.level
        vary_shelves(level, seed)
        [stock] = level.shops.values()
        wares = Counter(item.kind.id for item in stock for _ in range(item.count))
        assert wares.total() == 9
        assert wares >= Counter(torch=1, hardtack=2, healing_potion=1, enchanting_scroll=1)
        shelves.add(frozenset(wares))
    assert len(shelves) >= 8


def test_the_seed_picks_a_wording_and_none_returns_until_all_are_used(content):
    texts, firsts = content.monsters["nan_dregs"].greets, Counter()
    world = Playtest("-- map --\n@").world
    for world.seed in range(100):
        world.said.clear()
        said = [next_wording(world, texts) for _ in texts]
        assert sorted(said) == sorted(texts)
        firsts[said[0]] += 1
    assert len(firsts) == 5
    assert min(firsts.values()) >= 10


def test_a_question_is_shown_in_the_words_that_it_was_asked_in():
    events = 'every talk K: ask K "Tea?" or "Cake?"\n    answer "No"'
    game = Playtest(f"-- map --\n@K\n-- legend --\nK = elder\n-- events --\n{events}")
    asked = []
    for _ in range(2):
        game.run("move e", "saveload")
        asked.append(question_text(game.world))
        assert game.world.log[-1].text.endswith(asked[-1])
        game.run("answer 1")
    assert sorted(asked) == ["Cake?", "Tea?"]


def test_the_log_calls_a_named_monster_he_or_she():
    game = Playtest("-- map --\n@.m\n-- legend --\nm = nan_dregs hunting status=blinded:1")
    game.run("wait 2", 'expect message "Nan Dregs regains her sight"')
