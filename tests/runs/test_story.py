"""The story's pieces are dealt and kept, each boss speaks, and the town leads to each ending."""

from collections import Counter

import pytest

from roguelike.content.loading import standard_content
from roguelike.describe.journal import pieces
from roguelike.loop.new_game import new_world
from roguelike.loop.travel import _new_level
from roguelike.mapgen.scraps import has_scrap
from roguelike.model.item import Item
from roguelike.model.past import Past
from roguelike.rules import story
from roguelike.rules.awareness import alert
from roguelike.rules.health import hurt
from roguelike.scenario import Playtest
from roguelike.storage.scores import Score

CONTENT = standard_content()
REGIONS = [region for region in CONTENT.regions.values() if region.arena]
LONGEST_SPEECH = 170


def test_every_region_has_short_pieces_of_its_own():
    counts = Counter(piece.region for piece in CONTENT.pieces.values())
    assert all(counts[region] >= 4 for region in REGIONS)
    assert all(len(each.name + each.text) < LONGEST_SPEECH for each in CONTENT.pieces.values())


def test_a_run_is_dealt_about_seven_scraps():
    places = CONTENT.places.values()
    counts = [sum(has_scrap(place, seed) for place in places) for seed in range(60)]
    assert min(counts) >= 5
    assert 6.5 < sum(counts) / len(counts) < 7.5


def test_a_dealt_scrap_lies_on_its_level():
    depth = next(d for d in (1, 2, 3, 4) if has_scrap(CONTENT.places[str(d)], 2))
    piles = _new_level(new_world(CONTENT, 2), str(depth)).items.values()
    assert sum(item.kind.tells_story for pile in piles for item in pile) == 1


def test_pieces_that_the_player_has_not_read_come_first():
    world = Playtest("-- map --\n.@.").world
    *old, new = (piece.id for piece in story.pieces_in(world, world.level.place.region))
    world.past = Past(pieces=tuple(old))
    for _ in range(len(old) + 2):
        story.read_scrap(world)
    assert world.pieces[0] == new
    assert sorted(world.pieces) == sorted([*old, new])
    assert [t.explain() for t in pieces(world)] == [CONTENT.pieces[n].text for n in (*old, new)]


@pytest.mark.parametrize("region", REGIONS, ids=lambda region: region.id)
def test_a_boss_speaks_at_each_turn_of_its_fight(region):
    events = CONTENT.vault_files[region.arena].text.split("-- events --")[1]
    boss = CONTENT.monsters[events.split()[2].rstrip(":")]
    legend = f"B = {boss.id} asleep\n@ = hero invulnerable"
    game = Playtest(f"-- map --\n@.....B\n-- legend --\n{legend}\n-- events --{events}")
    world, monster = game.world, game.world.level.monsters[0]

    def says(number):
        game.run("wait")
        said = [m.text.split(": ", 1)[1] for m in world.log if m.text.startswith(f"{boss.name}: ")]
        return f'"{said[-1]}"' in events.strip().splitlines()[number]

    alert(world, monster)
    assert says(0)
    for number, phase in zip((2, 1), boss.phases, strict=True):
        hurt(world, monster, monster.hp - monster.max_hp * phase.below // 100, "fall", "a test")
        monster.hp = min(monster.hp, monster.max_hp * phase.below // 100)
        hurt(world, monster, 3, "fall", "a test")
        assert says(number)
    if region.depths.high == CONTENT.deepest:
        world.level.put(Item.new(CONTENT.items["first_ember"]), world.hero.cell)
        game.run("get")
        assert says(4)
    hurt(world, monster, 9999, "fall", "a test")
    assert says(3)


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_town_has_everyone_whom_an_ending_needs(seed):
    names = {each.name for each in new_world(CONTENT, seed).level.monsters}
    assert names >= {"Gaffer Ames", "Mr Tally", "Amos Dip", "Big Ruth", "Bess Leaven"}


@pytest.mark.parametrize("ending", CONTENT.endings.values(), ids=lambda ending: ending.id)
def test_an_ending_is_on_the_last_screen_and_in_the_score(ending):
    events = f"on turn 1: ending {ending.id}"
    game = Playtest(f"-- map --\n@.\n-- events --\n{events}")
    game.run("give first_ember", "wait")
    assert ending.name in game.screen
    assert ending.text.split()[-1] in game.screen
    assert Score.of(game.world, "run").fate == (ending.fate or "carried the First Ember home")
