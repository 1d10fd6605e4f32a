"""Starting a game from Python, looking at it, and acting in it."""

import pickle
import re
from pathlib import Path

import numpy as np
import pytest

from roguelike import api
from roguelike.api import Game, IllegalActionError, InputError, Step, Try, Wait, events
from roguelike.base.files import data_folder
from roguelike.cli import main
from roguelike.loop.new_game import new_world
from roguelike.model.codec import encode
from roguelike.model.commands import Give, Reveal, Strike
from roguelike.model.item import Item

ROOM = """
    light: lit
    -- map --
    #######
    #@!..g#
    #....>#
    #######
    -- legend --
    ! = dart count=3
    g = goblin asleep
"""
ASKING = """
    -- map --
    #@.#
    -- events --
    on start: ask "Well?"
      answer "Yes": set agreed
      answer "No": say "Oh."
"""
PUZZLE = {"adventure": "puzzles", "level": "04_the_last_moment"}


def test_it_is_the_game_that_a_person_gets(content):
    ours = Game(5, hero_class="Prowler", challenge=2)._control.world
    theirs = new_world(content, 5, hero_class=content.classes["prowler"], challenge=2)
    assert encode(ours.level.terrain) == encode(theirs.level.terrain)
    assert (encode(ours.hero.pack), ours.unknown) == (encode(theirs.hero.pack), theirs.unknown)
    assert ours.challenge == 2


def test_an_observation_has_arrays_records_and_sentences_and_stays_as_it_was(on_map):
    game = on_map(ROOM)
    before, x, y = (seen := game.observe()), seen.hero.x, seen.hero.y
    assert [type(event) for event in game.act(Step("e"))] == [events.Moved, events.ItemNoticed]
    game.act(api.Get())
    layers = dict(zip(api.LAYERS, before.layers, strict=True))
    assert before.legend.terrain[before.terrain[y + 1, x + 4]] == "stairs_down"
    assert before.legend.items[layers["item"][y, x + 1]] == "dart"
    assert before.legend.monsters[layers["monster"][y, x + 4]] == "goblin"
    assert before.legend.stances[layers["stance"][y, x + 4]] == "asleep"
    assert np.argwhere(before.where("stairs")).tolist() == [[y + 1, x + 4]]
    assert [(m.kind, m.distance, m.foe) for m in before.monsters] == [("goblin", 4, True)]
    assert [(i.name, i.cell) for i in before.items] == [("3 darts", before.cell(x + 1, y))]
    assert re.search("goblin, 4 east.*Health", before.text, re.DOTALL)
    after = game.observe()
    assert (before.pack, after.items, after.pack[0].count, after.turn) == ((), (), 3, 2)
    assert after.text.startswith(after.messages[0]) and "darts" in after.messages[0]


def test_scribbling_on_an_observation_changes_nothing(on_map):
    game = on_map(ROOM)
    before, seen = encode(game._control.world), game.observe()
    seen.known[:] = seen.visible[:] = False
    seen.world.level.memory.indexes[:] = 0
    seen.world.hero.hp = seen.world.level.monsters[0].hp = 999
    next(iter(seen.world.level.items.values()))[0].count = 99
    assert encode(game._control.world) == before


def test_lines_of_text_mode_are_actions(on_map):
    game = on_map(ROOM)
    assert game.act("look") == [] and "goblin" in game.reply and game.turn == 0
    game.act("east")
    assert "darts" in game.reply
    game.act(api.Get())
    assert events.Threw in map(type, game.act("throw dart at goblin"))


def test_a_warning_is_asked_of_a_line_even_across_a_clone_but_not_of_a_command(on_map):
    game = on_map("-- map --\n#@=#\n-- legend --\n= = lava")
    game.act("east")
    assert game.reply.endswith("Yes or no?")
    for answer, outcome in (("yes", "died"), ("no", ""), (Step("e"), "died")):
        (twin := game.clone()).act(answer)
        assert twin.outcome == outcome


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (Step("n"), "wall"),
        (api.Climb(1), "stairs"),
        (api.Climb(3), "down is 1"),
        (api.Use("z"), "."),
        (api.Throw("a", 10**6), "off the map"),
        (api.Throw("a", -1), "off the map"),
        (api.Throw("a", (1, 2)), r"target is a cell.*seen\.cell"),
        (Step("north"), "direction is one of 'n', "),
        (api.Use(0), "letter is an item's letter"),
        (api.Reforge(9, "a", 2), "target is an item's letter"),
        (api.TakeStairs("down"), "down is 1"),
        (api.Respond("Yes"), "number: expected a whole number, not text"),
        (api.Travel(9, level="7"), "has not been"),
        (api.Fight(77), "no monster"),
        (api.Explore(), "goblin|nothing"),
        (api.Respond(1), "."),
        (Reveal(), "no action"),
        (Strike(9), "no action"),
        (Try(None), "no action"),
        (Step, r"no action until it is called, as Step\("),
        (3, "no action"),
        ("dance", "dance"),
        ("north", "wall"),
        ("", "characters"),
        ("abandon", "no use"),
    ],
    ids=repr,
)
def test_an_illegal_action_names_the_seed_and_turn_and_costs_nothing(on_map, action, why):
    game = on_map(ROOM.replace("@!", "@.").replace("g = goblin asleep", "g = rubble"), seed=12)
    game.act(Wait())
    before = game.checksum()
    with pytest.raises(IllegalActionError, match=f"^seed 12, turn 1: .*: .*({why})") as caught:
        game.act(action)
    assert (game.checksum(), game.turn) == (before, 1)
    assert pickle.loads(pickle.dumps(caught.value)).turn == 1  # As a worker's must.


def test_set_up_commands_are_no_actions(on_map, content):
    with pytest.raises(IllegalActionError, match="no action"):
        on_map(ROOM).act(Give(Item.new(content.items["sword"])))


def test_a_refusal_is_an_event_if_it_was_tried_or_could_not_be_foreseen(on_map):
    game = on_map("-- map --\n#@#B#\n-- legend --\n@ = stairs_down, hero\nB = cellarer asleep")
    assert [event.reason for event in game.act(Try(Step("n")))] == ["blocked"]
    assert [event.reason for event in game.act(api.Climb(1))] == ["stairs_sealed"]


def test_numbers_out_of_arrays_are_cells(on_map):
    game = on_map(ROOM.replace("g = goblin asleep", "g = rubble"))
    game.act(api.Travel(np.flatnonzero(game.observe().where("stairs"))[0]))
    assert api.Climb(1) in game.actions()


def test_a_question_must_be_answered_first(on_map):
    game = on_map(ASKING)
    assert (game.observe().question, game.observe().answers) == ("Well?", ("Yes", "No"))
    assert game.actions() == [api.Respond(1), api.Respond(2)]
    with pytest.raises(IllegalActionError, match="answer first"):
        game.act(Wait())
    game.act(api.Respond(2))
    assert "Oh." in game.observe().messages


def test_a_puzzle_ends_at_a_death_unless_there_are_retries():
    once, again = Game(1, **PUZZLE), Game(1, retries=True, **PUZZLE)
    once.act(Step("e"))
    assert (once.outcome, once.actions(), "lava" in once.cause) == ("died", [], True)
    with pytest.raises(IllegalActionError, match="the game is over"):
        once.act(Wait())
    assert events.LevelRestarted in map(type, again.act(Step("e"))) and not again.over


def test_one_level_is_won_by_its_stairs_and_not_by_skipping():
    game = Game(1, one_level=True, **PUZZLE)
    assert api.Skip() not in game.actions() and api.Skip() in Game(1, **PUZZLE).actions()
    for cheat in (api.Skip(), Try(api.Skip()), "skip"):
        with pytest.raises(IllegalActionError):
            game.act(cheat)
    for _ in range(3):
        game.act(Wait())
    game.act(api.Use("a", game.observe().monsters[1].cell))
    script = iter([Step("s"), Step("s"), api.Climb(1)])
    assert api.play(game, lambda game: next(script)) == "won"


def test_a_scenario_gives_its_start_and_a_mod_its_content(map_file, tmp_path):
    scenario = next((data_folder() / "adventures/puzzles/tests").glob("02*you.scenario"))
    assert Game(1, scenario=scenario).level == Game(1, map=scenario).level == "02_after_you"
    with pytest.raises(InputError, match=r"task\.scenario:1: this starts at a screen"):
        Game(1, scenario=map_file("start: title\n-- script --\n", "task.scenario"))
    (mod := tmp_path / "mites").mkdir()
    (mod / "monsters.toml").write_text('[mite]\nlike = "rat"', "utf-8")
    game = Game(1, map=map_file("-- map --\n@m\n-- legend --\nm = mite"), mods=[mod])
    assert game.observe().monsters[0].kind == "mite"


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"seed": -1}, "a seed is"),
        ({"seed": "7"}, "a seed is"),
        ({"hero_class": "wardn"}, "warden"),
        ({"challenge": 99}, "no challenge"),
        ({"depth": 21}, "from 0 to 20"),
        ({"map": "missing.map"}, "missing.map"),
        ({"adventure": "nowhere"}, "nowhere"),
        ({"level": "porch"}, "needs adventure"),
        ({"map": "a.map", "adventure": "puzzles"}, "only one"),
        ({"mods": ["missing"]}, "missing"),
        ({"task": "warden"}, "by name"),
        ({"hero": "warden"}, "did you mean 'hero_class'"),
    ],
    ids=str,
)
def test_a_bad_option_is_explained(options, why):
    with pytest.raises(InputError, match=why):
        Game(**options)


def test_a_player_that_raises_or_dawdles_is_reported(on_map):
    with pytest.raises(api.PlayerError, match=r"^seed 4, turn 2: ZeroDivisionError.*test_game"):
        api.play(on_map(ROOM, seed=4), lambda game: 1 / (2 - game.turn) and Wait())
    assert api.play(on_map(ROOM), lambda game: Wait(), patience=5) == "stuck"


def test_it_writes_only_the_recording_that_is_asked_for(on_map, home, tmp_path):
    game = on_map("-- map --\n#@.=#\n-- legend --\n= = lava", record=True)
    for action in ("east", Try(Step("n")), "east", "yes"):
        game.act(action)
    game.save_recording(tmp_path / "lava.rec")
    assert game.outcome == "died" and not list(home.data.iterdir())
    assert main(["replay", "--verify", str(tmp_path / "lava.rec")]) == 0
    with pytest.raises(InputError, match="no recording"):
        game.clone().save_recording(tmp_path / "twin.rec")


def test_an_action_is_shown_as_it_is_written():
    assert repr([api.Explore(), api.Travel(7)]) == "[Explore(), Travel(goal=7)]"


def test_a_place_off_the_map_is_no_cell(on_map):
    seen = on_map(ROOM).observe()
    assert seen.cell(seen.hero.x, seen.hero.y) == seen.hero.cell
    with pytest.raises(ValueError, match="off the map"):
        seen.cell(seen.known.shape[1], 1)


def test_the_manual_gives_each_actions_arguments_their_real_names():
    page = (Path(__file__).parents[2] / "docs/api.md").read_text("utf-8")
    table = page[page.index("## Actions") : page.index("## Observations")]
    calls = re.findall(r"`([A-Z]\w+)\((.*?)\)`", table)
    assert {name for name, _ in calls} == set(api.actions.__all__) - {"Action"}
    for name, arguments in calls:
        written = tuple(re.findall(r"\b[a-z]+", arguments))
        assert written == getattr(api, name).__struct_fields__[: len(written)], name
