from msgspec import structs

from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world
from roguelike.model.actor import AiState
from roguelike.model.commands import WAIT
from roguelike.model.events import ActorRef, Died, Flew, Hit, Missed, Woke
from roguelike.rules.perception import ref
from roguelike.scenario import Playtest
from roguelike.ui.sound import speaker
from roguelike.ui.sound.speaker import SoundSelector

LAIR = "-- map --\n@+..C\n-- legend --\nC = cellarer {}"


def listening(text):
    game, ear = Playtest(text), SoundSelector()
    game.driver.app.listeners.append(ear.hear)
    return game, lambda: ear.take(game.driver.app.game)


def test_the_music_follows_the_screens(start_app, content):
    assert start_app().stack.music() == "title"
    game = Playtest("@>")
    game.run("keys escape", "expect stack play menu")
    assert game.driver.app.stack.music() == "undercroft"
    assert start_app(new_world(content, 1)).stack.music() == "town"


def test_death_is_silent_until_the_title():
    game = Playtest("-- map --\n@g\n-- legend --\n@ = hero hp=1\ng = goblin hunting")
    game.run("wait 30")
    assert game.world.ending
    assert game.driver.app.stack.music() == ""
    game.run("keys escape")
    assert game.driver.app.stack.music() == "title"


def test_a_boss_has_its_theme_only_when_seen_awake_and_alive():
    game = Playtest(LAIR.format("hunting speed=1"))
    assert speaker.tune_for(game.world) == "undercroft"
    game.run("move e")
    assert speaker.tune_for(game.world) == "boss"
    game.world.level.monsters[0].mind = AiState.ASLEEP
    assert speaker.tune_for(game.world) == "undercroft"
    game.world.level.monsters.pop().mind = AiState.HUNTING
    assert speaker.tune_for(game.world) == "undercroft"


def test_a_region_with_no_score_borrows_one(monkeypatch):
    world = Playtest("@.").world
    world.level.id, world.level.depth = "9", 9
    assert speaker.tune_for(world) == "cisterns"
    monkeypatch.delitem(world.content.music_files, "cisterns")
    assert speaker.tune_for(world) == "undercroft"


def test_an_event_sounds_once_and_again_when_it_repeats():
    game, heard = listening("@+.")
    for step in ("move e", "close", "move e"):
        game.run(step)
        assert (heard(), heard()) == (["door"], [])


def test_a_din_is_thinned_and_what_is_not_perceived_is_silent():
    world, ear = Playtest("@.").world, SoundSelector()
    you = ref(world, world.hero)
    foe = ActorRef(7, world.content.monsters["goblin"], 0, "dungeon", True)
    ear.hear([Missed(foe, you), Hit(you, foe, 1, False), Woke(foe), Hit(foe, you, 1, False)])
    ear.hear([Died(you)])
    assert ear.take(None) == ["miss", "hurt", "died"]
    ear.hear([Woke(structs.replace(foe, seen=False))])
    assert ear.take(None) == []


def test_old_cues_are_not_replayed_after_a_load_or_a_rewind():
    game, heard = listening("@+..")
    game.run("move e 3")
    assert heard() == ["door"]
    game.run("saveload")
    assert heard() == []
    game.driver.app.run.mode = "explorer"
    game.run("move w", "keys backspace", "expect at @ 2,0")
    assert heard() == []


def test_a_flight_sounds_once_and_only_in_sight():
    game, ear = Game(Playtest("@..#..").world), SoundSelector()
    game.play(WAIT)
    ear.take(game)
    here, heard = game.world.hero.cell, []
    for path in ([4], [4, 5], [1], [1, 2]):
        ear.hear([Flew(tuple(here + x for x in path), "*", (9, 9, 9), False)])
        heard.append(ear.take(game))
    assert heard == [[], [], ["flight"], []]
