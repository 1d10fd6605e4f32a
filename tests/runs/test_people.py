"""People stand where they should and notice what they should, and each quest plays every way."""

import contextlib
import re

import numpy as np
import pytest

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.content.loading import load_content, standard_content
from roguelike.describe.ending import welcome
from roguelike.describe.journal import quests
from roguelike.loop.new_game import new_world
from roguelike.loop.people import place_people
from roguelike.loop.travel import change_level
from roguelike.mapgen.generate import generate
from roguelike.mapgen.quests import deal_quests
from roguelike.maps.building import put_contents, wire
from roguelike.maps.lint import wiring_faults
from roguelike.maps.people import person, quest_map, story_maps
from roguelike.model.past import Forebear, Past
from roguelike.model.wiring import Frame
from roguelike.rules.lamps import lit_in
from roguelike.rules.map_conditions import Scene, all_hold
from roguelike.scenario import Playtest

CONTENT = standard_content()
CAMPS = [region for region in CONTENT.regions.values() if region.camp]
HERO = "@ = hero hp=900 gold=400"


def quest(name, start, seed=1):
    """The quest's vault in a ring of floor, with a hero in it."""
    vault = quest_map(CONTENT, name)
    grid = np.pad(vault.glyphs, ((0, 2), (0, 2)), constant_values=".")
    grid[grid == " "] = "."
    grid[start[1], start[0]] = "@"
    legend, events = (
        [e.text for e in vault.document.sections[s].lines] for s in ("legend", "events")
    )
    lines = [
        "-- map --",
        *map("".join, grid),
        "-- legend --",
        *legend,
        HERO,
        "-- events --",
        *events,
    ]
    return Playtest("\n".join(lines), seed)


def meet(name, flags=(), legend=HERO, past=None, seed=1):
    """A hero with these flags, who has just arrived to the west of one of `people/`."""
    game = Playtest(f"-- map --\n.....\n.@...\n.....\n-- legend --\n{legend}", seed)
    world, who = game.world, person(CONTENT, name)
    world.flags, world.past = dict.fromkeys(flags, True), past or Past()
    cell, placed = world.hero.cell + 1, who.map_file.roll(world.rng)[1]
    put_contents(world.level, cell, placed[0][2])
    wire(world.level, who.map_file, Frame(cell, 1, world.level.grid.width, 1, 1), placed)
    assert all_hold(Scene(world, world.level, world.level.wirings[-1]), who.conditions)
    return game


def play(game, script):
    game.run(*re.split(r"[;\n]", script))


# The quest, where the hero stands, a script, and then whom that leads to, and a script for them.
BRANCHES = {
    "Hob is given a light": ("lamplighter", (3, 2),
        'give torch lit; move e; answer "Light"; expect fuel = 200',
        "home_hob", 'wait; expect count torch = 2'),
    "Hob is sent home": ("lamplighter", (3, 2),
        'move e; answer 1; expect carrying candle'),
    "the goat is delivered": ("goat", (6, 2),
        'move w; answer "Lead"; expect status G ally',
        "visitor_aunt", 'wait; move e; answer "Hand"; expect gold = 470; expect monsters = 1'),
    "the goat is kept": ("goat", (6, 2),
        'move w; answer "Lead"',
        "visitor_aunt", 'wait; move e; answer "Keep"; expect gold = 400; expect monsters = 2'),
    "the goat is bought": ("goat", (6, 2),
        'move w; answer "Buy"; expect gold = 390; expect carrying hardtack'),
    "Dibble is sold": ("deserter", (6, 2),
        'move w; answer "Point"; expect gold = 440; expect monsters = 0'),
    "Dibble is bought out": ("deserter", (6, 2),
        'move w; answer "Buy"; expect gold = 370; expect monsters = 0',
        "visitor_dibble", 'wait; move e; move e; expect count powder_flask = 2'),
    "Dibble is lied for": ("deserter", (6, 2),
        'move w; answer "Say"; wait 6; expect event damaged @',
        "visitor_dibble", 'wait; move e; expect carrying fire_flask'),
    "Mott is repaid": ("loan", (4, 2),
        'move n; answer "Borrow"; expect gold = 530',
        "visitor_collector", 'wait; answer "Pay"; expect gold = 240; expect monsters = 0'),
    "Mott is refused": ("loan", (4, 2),
        'move n; answer "Borrow"',
        "visitor_collector", '''wait; answer "Refuse"; wait 4
            expect event hit collector or event missed collector '''),
    "Mott is paid late": ("loan", (4, 2),
        'move n; answer "Borrow"',
        "visitor_collector", 'wait; answer "Charge"',
        "home_collectors", 'wait; answer "Pay 300"; expect gold = 100'),
    "Mott is paid in kind": ("loan", (4, 2),
        'move n; answer "Borrow"',
        "visitor_collector", 'wait; answer "Charge"',
        "home_collectors", 'give first_ember lit; answer "Pay in kind"; expect fuel <= 530'),
    "Mott is never paid": ("loan", (4, 2),
        'move n; answer "Borrow"',
        "visitor_collector", 'wait; answer "Charge"',
        "home_collectors", 'wait; answer "Refuse"; expect monsters = 3'),
    "Mott is lent to": ("loan", (4, 2),
        'move n; answer "Lend"; expect gold = 320',
        "visitor_cashier", 'wait; move e; expect gold = 540'),
    "the pie arrives": ("pie", (4, 2),
        'move n; answer 1; expect carrying nells_pie',
        "visitor_wilf", '''give nells_pie; wait; move e; answer "Give"
            expect carrying warding_scroll '''),
    "the pie is eaten": ("pie", (4, 2),
        'move n; answer 1; use nells_pie; expect not carrying nells_pie',
        "visitor_wilf", 'wait; move e; answer "Own"; expect carrying smoked_eel'),
    "the pie is denied": ("pie", (4, 2),
        'move n; answer 1',
        "visitor_wilf", '''give nells_pie; wait; move e; answer "Say"
            expect carrying nells_pie '''),
    "the doctor has a pint": ("physician", (4, 3),
        '''move n; answer "Be"; expect hp @ = 885
            expect carrying healing_potion '''),
    "the doctor has a subject": ("physician", (4, 3),
        'move n; answer "Drink"; expect status @ weakened',
        "visitor_fennel", 'wait; move e; expect carrying vigour_potion'),
    "Dray is freed": ("counterweight", (2, 5),
        '''move w; expect status P ally; travel 6,5; move e
            expect terrain 6,3 gate '''),
    "Dray is left": ("counterweight", (6, 5),
        '''move e; move n 4; expect gold = 510; travel 2,5; move w
            expect terrain 2,3 gate '''),
    "Sorrel is sat with": ("vigil", (4, 3),
        '''move n; answer "Stay"; wait 19; expect event summoned gloom_reacher
            expect not carrying porters_lamp; wait; expect carrying porters_lamp
            expect carrying whetting_scroll '''),
    "Sorrel is walked out on": ("vigil", (4, 3),
        '''move n; answer "Stay"; move s until at @ 4,7 within 9; wait 20
            expect not carrying porters_lamp '''),
    "Sorrel is robbed": ("vigil", (4, 3),
        'move n; answer "Take"; expect carrying porters_lamp',
        "home_sorrel", 'wait 6; expect event damaged @'),
    "the name is bought back": ("name", (4, 3),
        'move n; answer "Sell"; expect status @ nameless; expect gold = 550',
        "home_ragman", 'wait; answer "Buy"; expect not status @ nameless; expect gold = 180'),
    "the name is traded for": ("name", (4, 3),
        'move n; answer "Sell"',
        "home_ragman", '''give first_ember lit; answer "Trade"; expect not status @ nameless
            expect fuel <= 550 '''),
    "the name is let go": ("name", (4, 3),
        'move n; answer "Sell"',
        "home_ragman", 'wait; answer "Do without"; expect status @ nameless'),
    "Ma Tibbs has her spark": ("spark", (4, 2),
        'move n; answer 1; expect count healing_potion = 2',
        "home_tibbs", 'give first_ember lit; answer "Keep"; expect fuel <= 510'),
    "Ma Tibbs is bilked": ("spark", (4, 2),
        'move n; answer 1',
        "home_tibbs", '''give first_ember lit; answer "Break"; expect fuel > 590
            expect status @ hexed '''),
}  # fmt: skip


@pytest.mark.parametrize("branch", BRANCHES)
def test_each_branch_plays_and_closes_its_entry_in_the_journal(branch):
    name, start, script, *later = BRANCHES[branch]
    game = quest(name, start)
    play(game, script)
    for who, script in zip(later[::2], later[1::2], strict=True):
        before = game.world
        assert [topic.group for topic in quests(before)] == ["Open quests"]
        game = meet(who, before.flags, HERO + " status=nameless" * (who == "home_ragman"))
        game.world.quests = before.quests
        if who == "visitor_aunt":
            game.world.level.spawn(CONTENT.monsters["nanny_goat"], game.world.hero.cell - 1)
        play(game, script)
    game.run("saveload")
    assert [topic.group for topic in quests(game.world)] == ["Finished quests"]


def offered(name):
    """As `meet`, for one who is in only some seeds' towns."""
    for seed in range(1, 30):
        with contextlib.suppress(AssertionError):
            return meet(name, seed=seed)
    pytest.fail(f"{name} is never in the town")


@pytest.mark.parametrize(("lamps", "gold"), [(5, 400), (6, 450)])
def test_molly_takes_a_stake_and_her_brother_pays_for_six_lamps(lamps, gold):
    game = offered("town_bookmaker")
    game.world.deepest = 0
    play(game, 'wait; move e; answer "Stake"; expect gold = 380')
    game = meet("visitor_odds", game.world.flags)
    game.world.level.lamps_granted = lamps
    play(game, f"wait; expect gold = {gold}; expect monsters = 0")


def test_jenny_takes_a_torch_for_two_lamps():
    game = offered("town_mother")
    play(game, 'give torch; move e; answer "Give"; expect not carrying torch')
    game = meet("visitor_marsh", game.world.flags)
    game.run("wait")
    assert lit_in(game.world) == 2


def test_the_pawnbroker_sells_one_lot():
    game = offered("town_pawnbroker")
    play(game, "wait; move e; answer 3; expect count oil_flask = 2; expect gold = 380; move e")
    assert not game.world.questions


def test_hobs_lamps_count_for_the_way_home():
    game = quest("lamplighter", (3, 2))
    play(game, 'give torch lit; move e; answer "Light"')
    assert lit_in(game.world, game.world.level.place.region) == 3


def test_the_dark_shows_which_peg_is_false_and_the_seed_says_which():
    seen = set()
    for seed in range(1, 7):
        game = quest("two_pegs", (3, 1), seed)
        play(
            game,
            'give torch lit; move w; expect not message "face go"; answer "Not"; use torch; move w',
        )
        is_false = any("face go" in message.text for message in game.world.log)
        play(game, 'answer "Send"')
        game.run("expect event summoned fetch" if is_false else "expect carrying stitching_scroll")
        seen.add(is_false)
    assert seen == {True, False}


def test_every_quest_is_played_above_and_no_flag_or_channel_is_idle():
    assert {branch[0] for branch in BRANCHES.values()} | {"two_pegs"} == set(CONTENT.quest_files)
    assert wiring_faults(story_maps(CONTENT)) == []


def test_no_speech_is_over_three_lines():
    clauses = [c for each in story_maps(CONTENT) for line in each.events for _, c in line.clauses]
    assert max(len(text) for clause in clauses for text in (clause.text, *clause.others)) <= 170


def test_a_run_has_two_to_four_quests_and_none_twice():
    deals = [list(deal_quests(CONTENT, seed).values()) for seed in range(150)]
    assert {len(names) for names in deals} == {2, 3, 4}
    assert all(len(set(names)) == len(names) for names in deals)
    assert {name for names in deals for name in names} == set(CONTENT.quest_files)


def test_a_quest_is_built_on_its_depth():
    for depth, name in deal_quests(CONTENT, 1).items():
        assert f"quest {name}" in generate(CONTENT, 1, CONTENT.place_at(depth)).plan.vaults


@pytest.mark.parametrize("region", [CONTENT.regions["town"], *CAMPS], ids=lambda each: each.id)
def test_every_shop_has_a_keeper_and_nobody_is_in_the_way(region):
    level = new_world(CONTENT, 1, depth=region.depths.low, route=[region]).level
    grid, terrain = level.grid, level.terrain
    people = {w.source: w.frame.origin for w in level.wirings if w.frame.width == 1}
    start, clear = grid.mask_of([level.entrance]), ~grid.mask_of(list(people.values()))
    before, after = (steps_from(start, terrain.routes & m) != UNREACHED for m in (True, clear))
    assert (after == before & clear).all()
    shops = grid.cells_where(terrain.where("sells"))
    for shop in shops:
        [keeper] = [c for s, c in people.items() if person(CONTENT, s[:-4]).by is terrain.at(shop)]
        assert grid.distance(keeper, shop) <= 2
        assert after.take(grid.neighbours(shop)).any()
    assert len(people) > len(shops) == 3


def test_who_is_at_a_camp_depends_on_what_the_hero_has_done():
    world = new_world(CONTENT, 1, depth=9, outfitted=False)
    world.flags["pie_owed"] = True
    place_people(world, world.level)
    names = [monster.name for monster in world.level.monsters]
    assert "Wilf" in names
    assert "Doctor Fennel" not in names


def test_a_forebears_name_is_only_text():
    name = "{hero} %s {0.x} \\1"
    past = Past((Forebear(name, "Warden", 7, "rootways", "a goblin"),))
    game = meet("town_watchman", past=past)
    play(game, "wait; move e 2")
    assert f"{name}: went down, depth 7, a goblin." in game.world.log[-1].text


def test_with_no_forebears_nobody_speaks_of_any():
    game = meet("town_elder")
    play(game, 'wait; move e 6; expect event said; expect not message "somebody"')


def test_a_mod_adds_somebody_to_the_town_and_is_told_of_a_bad_header(tmp_path):
    (tmp_path / "crier" / "people").mkdir(parents=True)
    file = tmp_path / "crier" / "people" / "crier.map"
    text = 'depths: 0\nby: statue\n-- map --\nK\n-- legend --\nK = villager name="Crier"\n'
    file.write_text(text)
    world = new_world(load_content(data_folder(), [tmp_path / "crier"]), 1)
    assert "Crier" in [monster.name for monster in world.level.monsters]
    file.write_text(text.replace("statue", "statu"))
    with pytest.raises(InputError, match=r"crier.map:2: .*statue"):
        new_world(load_content(data_folder(), [tmp_path / "crier"]), 1)


def test_the_town_greets_the_ember_and_still_wakes():
    game = Playtest("start: depth 0\n-- script --")
    place_people(game.world, game.world.level)
    before = len(game.world.level.monsters)
    play(game, 'give first_ember lit; expect message "Wipe your feet, Wren."; move n; expect won')
    assert len(game.world.level.monsters) == before + 8
    assert "smith" not in welcome(game.world)


def test_the_way_home_has_those_who_are_owed():
    world = new_world(CONTENT, 1)
    world.flags["hob_lit"] = True
    change_level(world, "undercroft climb")
    assert "Hob the lamplighter" in [monster.name for monster in world.level.monsters]
