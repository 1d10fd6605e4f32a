"""What is said, and what is not."""

import re

import pytest

from roguelike.model.actor import WindUp
from roguelike.model.commands import STEPS
from roguelike.model.item import Item
from roguelike.text.wording import spoken

HALL = """
    ###########
    #.....j...#
    #.........#
    #.........#
    #....@....#
    #.........#
    ###########
"""


def test_a_threat_is_told_with_its_direction_distance_and_pace(on_map):
    shell = on_map(HALL, "j = jackal hunting speed=200")
    shell.session.world.level.monsters[0].energy = -1
    assert "A jackal, 3 north and 1 east, hunting, next it steps twice." in shell.obey("monsters")


def test_threats_come_first_and_nothing_unchanged_is_repeated(on_map):
    shell = on_map(HALL, "j = goblin hunting", "@ = hero invulnerable")
    assert "Health" in shell.opening
    said = shell.obey("wait")
    assert said.startswith("The goblin, 2 north") and "hunting" not in said
    shell.obey("wait 5")
    said = shell.obey("wait")
    assert "beside you" not in said and "Health" not in said


def test_health_is_told_when_it_changes(on_map):
    shell = on_map(HALL, "j = floor", "@ = hero hp=30")
    shell.session.world.hero.hp = 7
    assert re.search(r"Health [78] of 30", shell.obey("wait"))


def test_twins_keep_their_numbers(on_map):
    shell = on_map("#########\n#a.@...b#\n#########", "a = goblin asleep", "b = goblin asleep")
    shell.obey("2 e")
    assert shell.obey("monsters").splitlines()[0].startswith("Goblin 2, 2 east")
    assert shell.obey("look gob 1").startswith("Goblin, 4 west")


def test_a_marked_cell_is_told_first_with_the_steps_that_are_clear(on_map, content):
    shell = on_map("#####\n#L..#\n#.@g#\n#####", "g = goblin hunting", "L = lava")
    world = shell.session.world
    here, ability = world.hero.cell, next(a for a in content.abilities.values() if a.windup)
    cells = (here, here + world.level.grid.offsets["n"])
    world.level.monsters[0].windup = WindUp(ability, here, cells, 0)
    first = shell.obey("look").splitlines()[0]
    assert first == "You stand on a marked cell! Clear steps: northeast and west."


def test_no_step_is_called_clear_if_the_marks_would_follow(on_map):
    shell = on_map("#######\n#.....#\n#.@..s#\n#######", "s = goblin_slinger hunting")
    assert "No step is clear." in shell.obey("wait")


def test_looking_along_a_line(on_map):
    shell = on_map("#########\n#@..~~t.+\n#########", "t = torch")
    assert shell.obey("look east") == (
        "East: floor for 2, shallow water for 2, a torch at 5, floor for 1, a door at 7."
    )


def test_what_the_hero_does_not_know_is_never_told(on_map):
    legend = ("g = goblin asleep", "t = sword", "^ = dart_trap", "p = healing_potion")
    grid = "#############\n#@p....^#gt>#\n#############"
    shell = on_map(grid, *legend, header="items: unknown")
    questions = ("look", "list", "hazards", "exits", "look e", "look 6 e", "look 8 e", "look 9 e")
    said = shell.opening + " ".join(map(shell.obey, (*questions, "bestiary", "levels", "e", "i")))
    assert "potion" in said
    assert not re.search("goblin|sword|trap|stairway|healing", said, re.IGNORECASE)
    for name in ("goblin", "sword", "trap", "stairs", "healing"):
        assert shell.obey(f"look {name}").startswith("You know of nothing")


@pytest.mark.parametrize(
    ("door", "told"),
    [("door", False), ("iron_door", False), ("locked_door", True), ("barricade", True)],
)
def test_a_door_on_the_way_is_told_only_if_opening_it_cost_something(on_map, door, told):
    shell = on_map("#########\n#@k.D...#\n#########", "k = iron_key", f"D = {door}")
    for line in ("e", "get", "e"):
        shell.obey(line)
    shell.session.act(STEPS["e"])
    shell.session.act(STEPS["e"])
    assert bool(re.search("You (open|unlock|tear down) the", shell.obey("e"))) == told


def test_an_activity_tells_of_all_that_happened_once(on_map):
    shell = on_map("########\n#@.t.t.#\n########", "t = dart")
    said = shell.obey("explore")
    assert "You pick up a dart, twice." in said and "You see" not in said
    assert "dart" not in shell.obey("wait")


def test_every_monster_and_item_is_described_in_plain_words(on_map, content):
    shell = on_map(HALL, "j = floor", "@ = hero class=lamplighter")
    world, said = shell.session.world, []
    world.met = dict.fromkeys(content.monsters.values(), 1)
    said += [shell.obey(f"bestiary {kind.name}") for kind in content.monsters.values()]
    said += map(shell.obey, ("status", "sheet", "sheet where", "discoveries", "abilities"))
    for kind in (kind for kind in content.items.values() if not kind.money):
        world.hero.pack[2:] = [Item(kind, letter="z")]
        said.append(shell.obey("look z"))
    assert [text for text in said if not text.isascii() or "Which do you" in text] == []


def test_symbols_are_spelled_out():
    assert spoken("3/9 · 2-4 · acts 3× · hit (×4)") == "3 of 9, 2 to 4, acts 3 times, hit, 4 times"


def test_a_distant_sleeper_is_told_once_and_the_nearest_foe_is_followed(on_map):
    grid = "\n".join(["#" * 20, "#@.......g........j#", "#" * 20])
    shell = on_map(grid, "g = goblin asleep", "j = jackal asleep")
    assert "jackal" in shell.opening
    said = shell.obey("e")
    assert said.startswith("The goblin, 7 east.") and "jackal" not in said


def test_a_hazard_is_told_when_seen_and_when_reached_but_not_all_along_it(on_map):
    shell = on_map("#######\n#@....#\n###LLL#\n#######", "L = lava")
    assert "Lava, nearest 1 south and 2 east." in shell.opening
    assert shell.obey("e").startswith("Lava, beside you to the southeast.")
    assert "Lava" not in shell.obey("e")


def test_being_surrounded_is_told_as_it_worsens(on_map):
    shell = on_map("######\n#g@.g#\n######", "g = goblin hunting", "@ = hero invulnerable")
    assert "foes" not in shell.opening
    assert shell.obey("wait").startswith("2 foes are beside you.")
    assert "foes" not in shell.obey("wait")


def test_threats_come_first_and_then_causes_before_effects(on_map):
    legend = ("g = goblin asleep hp=99", "j = jackal hunting speed=100")
    said = on_map("##########\n#g@.....j#\n##########", *legend).obey("w").lower()
    assert said.index("jackal") < said.index(" the goblin for") < said.index("of 99")


def test_gas_is_told_after_the_throw_that_let_it_off(on_map):
    shell = on_map("######\n#@..g#\n######", "g = goblin asleep", "@ = hero, poison_flask")
    shell.obey("get")
    assert "That would hurt you!" in shell.obey("throw flask at goblin")
    said = shell.obey("yes").lower()
    assert said.index("you throw") < said.index("poison gas,")
