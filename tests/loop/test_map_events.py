"""Maps' events across saves, in vaults, for the bot, and at rest."""

import random
import sys

import pytest

from roguelike.bot.games import play_out
from roguelike.loop.game import Bookmark, Game, replayed
from roguelike.loop.new_game import world_of_map
from roguelike.mapgen.generate import generate
from roguelike.mapgen.vault_choice import choose_vaults
from roguelike.maps.reading import parse_map
from roguelike.model.codec import decode, encode
from roguelike.model.commands import STEPS, WAIT, Respond
from roguelike.model.world import World
from roguelike.storage.morgue import morgue_text
from roguelike.storage.scores import Score
from roguelike.storage.validation import check_world

BUSY = """\
-- map --
#######
#@.K.g#
#p...|#
###L###
-- legend --
@ = hero hp=500
K = elder invulnerable
g = goblin hp=2 hunting
p = plate channel=red
L = lever channel=red
| = gate channel=red
-- events --
every start: give gold count=7
every turn 7 if not alive g: spawn g at 5,1
every see g: give gold
every ready if hero hurt: heal 1
every death g: say "Down."; ask "Again?"
    answer "Yes": signal red
    answer "No": clear on
every talk K: ask "Well?"
    answer "Pay" if has 3 gold: pay 3 gold; set on
    answer "No"
every signal red: terrain 3,3 lever; terrain 1,2 plate
on enter 4,1..4,2 if on: give dart
"""
VAULT = """\
depths: 1..1
-- map --
#####
#$|.#
###p#
#K..#
##.##
-- legend --
$ = gold count=9
| = gate channel=red
p = plate channel=red
K = elder
-- events --
on signal red: terrain 3,3 shallow_water; spawn dart at 3,1
on enter 2,3: remove elder
"""


@pytest.fixture
def game_of(content):
    return lambda text, seed=1: Game(world_of_map(parse_map(text, "a.map", content), seed))


@pytest.mark.parametrize("seed", range(3))
def test_a_game_saved_at_any_pause_goes_on_the_same(game_of, content, seed):
    straight, saved, rng = game_of(BUSY, seed), game_of(BUSY, seed), random.Random(seed)
    for _ in range(80):
        answers = [Respond(1), Respond(2)] * 4 if straight.world.questions else []
        command = rng.choice([*STEPS.values(), *answers])
        straight.play(command)
        saved.submit(command)
        while True:
            bookmark = decode(encode(saved.bookmark()), Bookmark, content)
            check_world(bookmark.world)
            saved = Game.resume(bookmark)
            if not saved.busy:
                break
            saved.advance()
        assert encode(saved.world) == encode(straight.world)
    assert any(message.text.startswith("You: ") for message in straight.world.log)
    history = straight.history
    again = replayed(history.checkpoints[-1], history.length, content)
    assert encode(again.world) == encode(straight.world)


def test_nothing_but_an_answer_is_taken_while_a_question_waits(game_of):
    game = game_of('-- map --\n@.\n-- events --\non start: ask "Well?"\nanswer "Yes": set yes')
    for command in (WAIT, STEPS["e"], Respond(2), Respond(0)):
        game.play(command)
    assert (game.world.hero.actions, game.world.flags) == (0, {})
    game.play(Respond(1))
    assert list(game.world.flags) == ["yes"]


def test_copies_of_a_vault_keep_to_their_own_wires_whichever_way_they_lie(content):
    own, frames, pairs = (("your a", VAULT), ("your b", VAULT)), set(), 0
    for seed in range(200):
        dealt = {vault.name for vault in choose_vaults(content, seed, content.place_at(1), own)}
        if not dealt >= dict(own).keys():
            continue
        level = generate(content, seed, content.place_at(1), own).level
        if len(level.wirings) < 2:
            continue
        pairs += 1
        world = world_of_map(parse_map("@", "", content), seed)
        for monster in [m for m in level.monsters if m.kind.id != "elder"]:
            level.dismiss(monster)
        for done, wiring in enumerate(level.wirings, 1):
            frame, hero = wiring.frame, world.hero
            frames.add((frame.across, frame.down))
            level.occupants.pop(hero.cell, None) if done > 1 else None
            hero.cell = frame.cell((2, 4))
            game = Game(World(seed, world.rng, hero, "Wren", None, level))
            for point in ((2, 3), (3, 2)):
                delta = frame.cell(point) - hero.cell
                game.play(next(STEPS[d] for d, o in level.grid.offsets.items() if o == delta))
            found = [level.terrain.at(w.frame.cell((2, 1))).id for w in level.wirings]
            assert found == ["flagstones"] * done + ["gate"] * (2 - done)
            assert level.terrain.at(frame.cell((3, 3))).id == "shallow_water"
            assert level.items[frame.cell((3, 1))][-1].kind.id == "dart"
            assert len(level.monsters) == 2 - done
    assert pairs >= 10
    assert len(frames) == 8


def test_the_bot_talks_its_way_through_a_question_that_goes_round(game_of):
    game = game_of("""\
-- map --
@..K.|..*
.....#...
-- legend --
@ = hero class=warden
K = watchman
| = gate channel=out
* = first_ember
-- events --
every talk K: signal more
every signal more: ask "Password?"
    answer "Pardon?": signal more
    answer "Bread": signal out
""")
    assert play_out(game).outcome == "won"


def test_the_words_of_a_win_reach_the_morgue(game_of):
    world = game_of('-- map --\n@\n-- events --\non start: win "Into {0} daylight."').world
    assert "Into {0} daylight." in morgue_text(world, Score.of(world, "run"), "classic")


def test_a_long_chain_that_ends_is_not_stopped(game_of):
    chain = [f"every signal c{n}: signal c{n + 1}; signal all" for n in range(300)]
    lines = ["on start: signal c0", *chain, "every signal all: give gold"]
    assert game_of("\n".join(["-- map --", "@", "-- events --", *lines])).world.hero.gold == 300


def test_a_circle_through_the_rules_is_stopped(game_of):
    lines = "on start: signal go\nevery signal go: spawn rat at 2,0\nevery death rat: signal go"
    game = game_of(f"-- map --\n@.:\n-- legend --\n: = chasm\n-- events --\n{lines}")
    assert "were stopped: a.map:7, a.map:8." in game.world.log[-1].text


def test_a_quiet_turn_runs_no_more_code_for_a_thousand_events_than_for_five(game_of):
    def lines_run(count):
        triggers = ["enter 5,0", "see g", "turn 9999", "take dart", "enter 4,0..6,0"]
        events = [f"every {triggers[n % 5]}: set f{n}" for n in range(count)]
        top = "-- map --\n@..#...g\n-- legend --\ng = goblin asleep\n-- events --\n"
        game, steps = game_of(top + "\n".join(events)), [STEPS["e"], STEPS["w"]]
        for step in steps:  # The first builds the indexes.
            game.play(step)
        run = []

        def trace(frame, event, argument):
            run.append(event)
            return trace

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            for step in steps * 3:
                game.play(step)
        finally:
            sys.settrace(before)
        return len(run)

    lines_run(5)  # To fill the caches.
    assert lines_run(1000) == lines_run(5)


def test_a_circle_that_fans_out_is_stopped_within_a_round(game_of):
    lines = [f"every signal a: give gold{'; signal a' * 40}"] * 200
    game = game_of("\n".join(["-- map --", "@", "-- events --", "on start: signal a", *lines]))
    assert "were stopped" in game.world.log[-1].text
    assert game.world.hero.gold < 1000
