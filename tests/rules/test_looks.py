"""The events that a front end shows carry the look of whatever caused them."""

import msgspec
import pytest

from roguelike.base.errors import InputError
from roguelike.content.effects import Effects
from roguelike.content.loading import load_content
from roguelike.engine.tiles.sprite_files import load_sprites
from roguelike.model.events import Flew, Spread, Struck
from roguelike.rules.abilities import _land
from roguelike.rules.effects import apply
from roguelike.scenario import Playtest

ROOM = """
-- map --
#######
#@gh..#
#0...k#
#.....#
#######
-- legend --
g = goblin hp=500
h = goblin hp=500
k = goblin hp=500 asleep
0 = oil_barrel
"""
HARM = {"do": "harm", "amount": [1, 1]}


def motions(events):
    return [event for event in events if isinstance(event, Flew | Spread | Struck)]


def looks(events):
    return [(type(event), event.look and event.look.id) for event in motions(events)]


def landed(effect):
    world = Playtest(ROOM).world
    effects = msgspec.convert([effect], Effects, dec_hook=world.content.find)
    return list(apply(world, effects, world.hero, world.hero.cell + 1))


def played(*steps, room=ROOM):
    play = Playtest(room)
    play.run(*steps)
    return motions(play.driver.control.game.events)


@pytest.mark.parametrize("table", ["abilities", "statuses"])
def test_all_that_the_game_ships_has_a_look(content, table):
    assert [kind for kind in content.tables[table].values() if not kind.look] == []


def test_an_effect_takes_the_look_of_what_it_is_part_of_unless_it_has_its_own():
    parts = [HARM, HARM | {"look": "acid"}, {"do": "blast", "radius": 1, "effects": [HARM]}]
    events = landed({"do": "bolt", "range": 3, "look": "fire", "effects": parts})
    assert looks(events) == [
        (Flew, "fire"), (Struck, "fire"), (Struck, "acid"), (Spread, "fire"), (Spread, "fire"),
    ]  # fmt: skip
    fire = events[0].look
    assert (events[0].glyph, events[0].colour) == (fire.glyph, fire.colour)


@pytest.mark.parametrize("keys", [{}, {"look": "fire"}])
def test_a_colour_shows_with_or_without_a_look(keys):
    [flew] = landed({"do": "bolt", "range": 3, "colour": [1, 2, 3], "effects": [], **keys})
    assert flew.colour == (1, 2, 3)


@pytest.mark.parametrize(
    ("ability", "shown"),
    [
        ("shove", [(Struck, "crush")]),  # It wounds nobody.
        ("spit_vitriol", [(Flew, "acid"), (Struck, "acid")]),
        ("blow_fire", [(Spread, "fire")]),
        ("heron_stab", [(Struck, "pierce")]),  # Its wound is not shown a second time.
    ],
)
def test_an_ability_shows_its_look_once(content, ability, shown):
    world = Playtest(ROOM).world
    kind, hero = content.abilities[ability], world.hero
    assert looks(_land(world, hero, kind, hero.cell + 1, (hero.cell + 1,))) == shown


def test_a_blow_has_no_look():
    assert set(looks(played("move e", "move e", "move e"))) == {(Struck, None)}


def test_a_thrown_potion_flies_as_it_appears(content):
    room = "items: unknown\n" + ROOM.replace("#0", "#.")
    flew = played("give fire_flask", "throw fire_flask at 1,3", room=room)[0]
    assert flew.thing.id == content.items["fire_flask"].family.id
    assert flew.thing.colour == flew.colour


def test_a_rolling_barrel_is_the_thing_that_flies():
    assert played("shove s")[0].thing.id == "oil_barrel"


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ('glyph = "é"', "looks.toml:2: .* the map cannot draw"),
        ('sprite = "fyre"', "looks.toml:2: .*fyre.*fire"),
        ("sparks = 17", "looks.toml:2: .*sparks"),
    ],
)
def test_a_fault_in_a_mods_look_is_located(tmp_path, data_copy, keys, fault):
    mod = tmp_path / "mod"
    mod.mkdir()
    (mod / "looks.toml").write_text(f"[frost]\n{keys}\n", "utf-8")
    with pytest.raises(InputError, match=fault):
        load_content(data_copy, [mod])


def test_each_look_and_each_status_has_its_sprite(content):
    remains = {kind.remains for kind in content.monsters.values()}
    wanted = {f"status_{name}" for name in content.statuses}
    for look in content.looks.values():
        name = look.sprite or look.id
        wanted |= {name} if look in remains else {name, f"{name}_flying"}
    assert wanted - {name for group, name in load_sprites() if group == "marks"} == set()
