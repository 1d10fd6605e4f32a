from roguelike.content.effects import Split, Summon
from roguelike.rules import effects
from roguelike.scenario import Playtest

ROOM = "-- map --\n#######\n#@g..L#\n#.....#\n#######\n-- legend --\n@ = hero hp=5000\nL = lava\n"


def test_what_is_summoned_earns_nothing():
    game = Playtest(ROOM + "g = goblin hunting hp=1\n")
    game.world.level.monsters[0].summoned = True
    game.run("move e until not alive g within 30")
    assert game.world.kills == 0


def test_whatever_is_summoned_or_split_off_is_marked(content):
    world = Playtest(ROOM + "g = goblin hunting\n").world
    (first,) = world.level.monsters
    list(effects.apply(world, (Split(), Summon(content.monsters["jackal"])), first, first.cell))
    assert [monster.summoned for monster in world.level.monsters] == [False, True, True]


def test_a_hunter_that_the_dungeon_kills_counts():
    game = Playtest(ROOM + "g = goblin hunting hp=50\n")
    game.run("give gales_staff", "use gales_staff at 2,1", "expect not alive g")
    assert game.world.kills == 1
