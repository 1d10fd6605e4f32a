"""The log, warnings and chores say what matters, once. Each is tried in both front ends."""

import pytest

from roguelike.cli import main
from roguelike.control.preview import preview_of
from roguelike.describe.log import message_text, write_log
from roguelike.describe.offers import rules_for
from roguelike.loop.travel import change_level
from roguelike.model.actor import PACK_LETTERS
from roguelike.model.commands import Invoke
from roguelike.model.events import BadlyHurt
from roguelike.model.item import Item
from roguelike.rules.sight import reveal
from roguelike.scenario import Playtest
from roguelike.storage.saves import list_saves

ROOM = "\n".join(["#" * 11, *["#.........#"] * 3, "#....@....#", *["#.........#"] * 3, "#" * 11])


def game_on(grid, *legend):
    return Playtest("\n".join(["-- map --", grid, "-- legend --", *legend]))


def log_of(world):
    return " ".join(map(message_text, world.log))


def test_wax_warns_before_housekeeping_and_exploring_leads_out(on_map):
    shell = on_map(ROOM.replace(".", ","), ", = wax_floor", "@ = wax_floor, hero hp=99, torch")
    for line in ("get", "light torch"):
        shell.obey(line)
    assert "would melt the soft wax" in shell.obey("drop torch")
    shell.obey("wait 5")
    while not shell.session.world.hero.traits.holds:
        shell.obey("wait")
    assert "Douse it, or wait." in shell.obey("explore")
    told = [shell.obey("wait") for _ in range(3)][-1]
    assert "You crack out" in told and "The way out is north: 2 steps." in told
    assert "You move north" in shell.obey("explore")
    assert "Yes or no" not in shell.obey("north")
    assert not shell.session.world.hero.traits.holds


def in_cloud(gas):
    game = game_on("#########\n#>..@...#\n#########", "@ = hero hp=99")
    world = game.world
    cells = [world.hero.cell + x for x in range(-1, 4)]
    world.level.terrain.add_gas(cells, world.content.terrain[gas], [300, 600, 900, 900, 900])
    game.run("reveal")
    return game


@pytest.mark.parametrize("gas", ["poison_gas", "steam"])
def test_the_way_out_of_a_cloud_is_told_and_taken(shell_in, gas):
    game = in_cloud(gas)
    assert "way out is west" in game.screen
    game.run("travel 1,1", "expect not at @ 4,1", "expect not at @ 5,1")
    shell = shell_in(in_cloud(gas).world)
    assert "way out is west" in shell.opening
    told = shell.obey("down")
    assert "west" in told and "barred" not in told and shell.session.acted


def test_a_stance_is_not_logged(on_map):
    shell = on_map("#@..#", "@ = hero talent=wardcraft")
    told = shell.obey("wait")
    assert "Poised" in shell.obey("status")
    assert "guard" not in told + shell.obey("east") + log_of(shell.session.world)


def test_softening_that_is_left_behind_is_not_told_and_keeps_to_one_message(on_map):
    shell = on_map("#@,!,,!,,.#", ", = wax_floor", "! = wax_floor, bandage")
    shell.session.world.hero.receive(torch := Item.new(shell.session.world.content.items["torch"]))
    shell.obey(f"light {torch.kind.name}")
    assert "turns to" not in shell.obey("explore")
    assert log_of(shell.session.world).count("turns to soft wax") == 1


def test_a_crowd_is_told_as_one(on_map):
    grid = "########\n#....g.#\n#@...g.#\n#....g.#\n########"
    shell = on_map(grid, "@ = hero path=fumigator", "g = goblin hp=99 asleep")
    for told in (shell.obey("fumigate at 4 east"), log_of(shell.session.world)):
        assert "3 goblins sicken." in told and "3 goblins take" in told and "damage each" in told
        assert "The goblin takes" not in told and "times" not in told


def test_a_delay_names_its_cause(on_map):
    shell = on_map("####\n#@g#\n####", "@ = hero relic=weathercock", "g = goblin hp=99 asleep")
    assert "You lose time to the weathercock." in shell.obey("fight")


def test_exploring_gives_a_last_call_for_a_side_door(shell_in):
    grid = f"{'#' * 50}\n#D.@{'.' * 45}#\n{'#' * 50}"
    game = Playtest(
        f"side: counting_house\nlight: dark\n-- map --\n{grid}\n-- legend --\nD = side_door"
    )
    game.run("give torch lit", "wait 20")
    assert "steps away. Go there now" in shell_in(game.world).obey("explore")


def test_exploring_says_how_to_open_a_lock(on_map):
    shell = on_map("#######\n#@k.L.#\n#######", "k = iron_key", "L = locked_door")
    assert "Walk east into it to unlock it." in shell.obey("explore")


def test_supplies_with_no_room_are_named_and_gone_back_for(on_map):
    shell = on_map("########\n#@.?...#\n########", "? = bandage")
    world = shell.session.world
    while len(world.hero.pack) < len(PACK_LETTERS):
        world.hero.receive(Item.new(world.content.items["dagger"]))
    assert "You have no room for a bandage." in shell.obey("east 4")
    assert "You have no room for a bandage." in log_of(world)
    assert "You had no room for a bandage." in shell.obey("explore")
    shell.obey("drop c")
    assert "You pick up a bandage" in shell.obey("explore")
    assert "no room" not in shell.obey("explore")


def test_a_relic_reads_plainly(content):
    told = rules_for(Playtest("@").world.hero, content.relics["shaving_mirror"])
    assert "hits the attacker for" in told and "damage (30% of a blow)" in told
    assert "makes bolts bounce off you for 2 turns" in told


def test_a_fork_is_told_once_and_each_way_under_its_own_name(shell_in):
    world = Playtest("@>").world
    change_level(world, "4")
    reveal(world.level)
    world.level.monsters.clear()
    shell = shell_in(world)
    said = [shell.obey("down") for _ in range(4)]
    assert not any(", twice" in told for told in said) and "×" not in log_of(world)
    taken = world.level.forks[world.hero.cell]
    assert said[-1].startswith(f"This way: {taken.name}. {taken.signpost}")
    assert said[-1].endswith(f"Go down to {taken.name}? Yes or no?")


def test_a_warning_is_never_counted(on_map):
    shell = on_map("#@.#")
    world, twice = shell.session.world, [BadlyHurt(), BadlyHurt()]
    write_log(world, twice)
    shell.session.narrator.hear(twice)
    assert log_of(world).endswith("You are badly hurt!")
    assert shell.session.narrator.tell() == "You are badly hurt!"


def test_nobody_is_warned_of_what_cannot_hurt_them(on_map):
    shell = on_map(ROOM, "@ = hero path=fumigator")
    told = shell.obey("fumigate at 1 east") + shell.obey("wait")
    assert "Yes or no" not in told and "poison gas, which cannot hurt you" in told
    game = game_on(ROOM.replace(".", '"'), '" = grass', "@ = grass, hero path=firebrand")
    world = game.world
    assert not preview_of(world, Invoke("lay_fire", world.hero.cell + 1)).endangered
    world.hero.path = None
    world.hero.refresh()
    assert preview_of(world, Invoke("lay_fire", world.hero.cell + 1)).endangered


@pytest.mark.parametrize("thing", ["powder_keg", "goblin ally"])
def test_immunity_is_no_reason_to_keep_quiet_about_a_keg_or_a_friend(thing):
    world = game_on("#######\n#@.x..#\n#######", "@ = hero path=firebrand", f"x = {thing}").world
    if thing == "powder_keg":
        world.level.terrain.set(world.hero.cell + 1, world.content.terrain["grass"])
        reveal(world.level)
    assert preview_of(world, Invoke("lay_fire", world.hero.cell + 1)).endangered


def test_what_blocks_an_aim_is_named(on_map):
    shell = on_map("######\n#@0..#\n######", "@ = hero path=fumigator", "0 = oil_barrel")
    assert "The oil barrel is in the way of your fumigate." in shell.obey("fumigate at 3 east")


@pytest.mark.parametrize(
    ("level", "place"),
    [("rootways climb", "homeward through "), ("counting_house off 2", "Counting")],
)
def test_a_save_names_its_place(home, save_run, capsys, level, place):
    world = Playtest("@>").world
    change_level(world, level)
    save_run(world)
    [found] = list_saves(home)
    assert place in found.summary and world.level.title in found.summary
    main(["saves"])
    assert found.save.place in capsys.readouterr().out


def arena():
    return Playtest(
        "-- map --\n#@M#\n-- legend --\n@ = hero class=warden\nM = cellarer hp=1 asleep\n"
        '-- events --\non death M: say M "Tell them it is complete."'
    )


def test_a_reward_waits_for_dying_words(shell_in):
    game = arena()
    game.run("keys right", settle=False)
    stack = game.driver.app.stack
    for _ in range(20):
        stack.update(0.1)
    assert stack.states[-1].name == "play" and "Tell them it is complete." in game.screen
    for _ in range(15):
        stack.update(0.1)
    assert stack.states[-1].name == "choosing"
    told = shell_in(arena().world).obey("east")
    assert told.index("Tell them it is complete.") < told.index("Choose a path:")
