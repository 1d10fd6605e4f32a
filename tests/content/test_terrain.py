import re

import pytest

from roguelike.base.errors import InputError
from roguelike.content.loading import load_content
from roguelike.content.terrain import CHANGES

ODDITY = '[oddity]\nglyph = "?"\ncolour = [1, 2, 3]\nbackground = [4, 5, 6]\n'
LINKS = (*CHANGES, "under", "spreads")
GAS_LINKS = ("emits", "boils_to")
EFFECT_KEYS = ("on_enter", "on_stand", "on_push", "on_take", "on_fade", "explodes")

# The entry's last lines, of which the very last is at fault, and what the message must say.
FAULTS = {
    "endless smoke": ('emits = "smoke"', "emits: .*needs fades_to"),
    "endless flow": ('spreads = "oil"', "spreads: .*needs fades_to"),
    "never fades": ('on_fade = [{ do = "ignite" }]', "on_fade: .*needs fades_to"),
    "key, no lock": ('key = "iron_key"', "key: .*needs opens_to"),
    "unknown key": ('opens_to = "floor"\nkey = "iron_kye"', "key: .*mean 'iron_key'"),
    "under the ground": ('under = "floor"', "under: .*lower layer"),
    "under, from above": ('layer = "liquid"\nunder = "grass"', "under: .*lower layer"),
    "solid liquid": ('layer = "liquid"\nwalkable = false', "walkable: only the ground"),
    "solid surface": ('layer = "surface"\nwalkable = false', "walkable: only the ground"),
    "solid gas": ('layer = "gas"\nwalkable = false', "walkable: only the ground"),
    "unknown layer": ('layer = "ceiling"', "layer: .*ceiling"),
    "over 100%": ("burn_chance = 101", "burn_chance: .*at most 100"),
    "lasting beam": ('casts = "poisoned"', "casts: poisoned needs until"),
    "unknown gas": (
        'on_enter = [{ do = "release", gas = "smoek", amount = 1 }]', "on_enter: .*mean 'smoke'",
    ),
    "unknown monster": (
        'on_enter = [{ do = "summon", monster = "gobin" }]', "on_enter: .*mean 'goblin'",
    ),
    "releases no gas": (
        'on_enter = [{ do = "release", gas = "grass", amount = 1 }]', "on_enter: .*not a gas",
    ),
}  # fmt: skip


def add(folder, text):
    path = folder / "terrain.toml"
    path.write_text(f"{path.read_text('utf-8')}\n{ODDITY}{text}\n", "utf-8")
    return path


def complaint(folder, text):
    """What is said after the file, the last line's number and the entry."""
    path = add(folder, text)
    with pytest.raises(InputError) as raised:
        load_content(folder)
    where = f"{path}:{len(path.read_text('utf-8').splitlines())}: [oddity] "
    [message] = str(raised.value).splitlines()
    assert message.startswith(where)
    return message.removeprefix(where)


@pytest.mark.parametrize("key", [*LINKS, *GAS_LINKS])
def test_an_unknown_kind_is_refused_with_its_file_and_key(data_copy, key):
    assert re.match(f"{key}: .*'gras'.*mean 'grass'", complaint(data_copy, f'{key} = "gras"'))


@pytest.mark.parametrize("key", EFFECT_KEYS)
def test_an_unknown_kind_is_refused_within_an_effect(data_copy, key):
    spill = '{ do = "spill", terrain = "gras" }'
    text = f'{key} = [{{ do = "blast", radius = 1, colour = [0, 0, 0], effects = [{spill}] }}]'
    assert re.match(f"{key}: .*'gras'", complaint(data_copy, text))


@pytest.mark.parametrize("key", ["burns_to", "fades_to", "under", "spreads"])
def test_a_gas_cannot_take_the_place_of_terrain(data_copy, key):
    assert complaint(data_copy, f'{key} = "smoke"') == f"{key}: smoke is a gas"


@pytest.mark.parametrize("key", GAS_LINKS)
def test_only_a_gas_can_be_given_off(data_copy, key):
    assert complaint(data_copy, f'{key} = "grass"') == f"{key}: grass is not a gas"


@pytest.mark.parametrize("fault", FAULTS)
def test_a_definition_that_could_not_work_is_refused(data_copy, fault):
    text, cause = FAULTS[fault]
    assert re.match(cause, complaint(data_copy, text))


def test_a_sound_definition_may_refer_to_itself_and_to_others(data_copy):
    add(data_copy, 'fades_to = "ash"\nfreezes_to = "oddity"\nemits = "smoke"')
    terrain = load_content(data_copy).terrain
    oddity = terrain["oddity"]
    assert (oddity.fades_to, oddity.freezes_to) == (terrain["ash"], oddity)
