"""What holds of any terrain at all, tried on random levels that burn, flood and explode."""

import random
import re
from pathlib import Path

import numpy as np
import pytest

from roguelike.base.geometry import DIRECTIONS
from roguelike.content.terrain import CHANGES, GAS
from roguelike.loop.game import Game
from roguelike.loop.new_game import world_of_map
from roguelike.maps.orientation import ORIENTATIONS, UPRIGHT, MapTransform
from roguelike.maps.reading import parse_map
from roguelike.model.codec import decode, encode
from roguelike.model.commands import STEPS, WAIT, Close, Throw, Use
from roguelike.model.item import Item
from roguelike.model.terrain import Terrain, solid
from roguelike.model.world import World
from roguelike.rules.gases import diffuse
from roguelike.rules.reactions import react

SCENARIOS = Path(__file__).parents[1] / "scenarios"
FUEL = "6*floor | 6*grass | 2*oil | 2*wall | web | foliage | door | shallow_water | reeds | ice"
CAST = [
    "goblin hunting", "goblin_slinger hunting hp=2", "puffball", "keg_goblin asleep", "blight_toad",
    "bog_bladder", "wick_spider hunting", "slag_newt", "goblin_firebug", "smother", "torch lit",
    "bridge, goblin_slinger asleep", "ice, torch lit", "bridge, dart",
]  # fmt: skip
TOYS = [
    "fire_flask", "oil_flask", "frost_flask", "powder_flask", "poison_flask", "smoke_flask",
    "fire_wand", "frost_wand", "spark_wand", "dart",
]  # fmt: skip
ACTING = (
    *CHANGES, "on_enter", "on_stand", "on_push", "on_take", "on_fade", "explodes", "spreads",
    "aflame", "wet", "swallows", "thins", "glow", "disguise",
)  # fmt: skip


def world_of(content, rows, legend, seed, orientation=UPRIGHT):
    text = "\n".join(["light: dark", "-- map --", *rows, "-- legend --", *legend])
    return world_of_map(parse_map(text, "<map>", content), seed, orientation)


def jumble(content, seed):
    """Mostly fuel, with a patch in which any terrain may lie beside any other."""
    rng = random.Random(seed)
    kinds = [name for name, kind in content.terrain.items() if not kind.sells and name != "nothing"]
    rows = [
        "".join(rng.choices("f?m", [20, 6 if x < 14 else 0.2, 1])[0] for x in range(36))
        for _ in range(14)
    ]
    rows[7] = f"{rows[7][:12]}@{rows[7][13:]}"
    legend = [f"f = {FUEL}", f"? = {' | '.join(kinds)}", f"m = {' | '.join(CAST)}"]
    world = world_of(content, rows, [*legend, "@ = hero invulnerable"], seed)
    for name in TOYS * 2:
        world.hero.receive(Item.new(content.items[name]))
    return world


def mischief(rng, world):
    """A command that keeps the hero on the level, as far as the hero can help it."""
    hero, level = world.hero, world.level
    way, roll = rng.choice(DIRECTIONS), rng.random()
    if roll < 0.25 and hero.pack:
        item = rng.choice(hero.pack)
        target = rng.choice(level.grid.cells_where(level.terrain.where("walkable")))
        return (Use if item.kind.charges else Throw)(item.letter, target)
    if roll < 0.6 and not level.terrain.at(hero.cell + level.grid.offsets[way]).swallows:
        return STEPS[way]
    return Close() if roll > 0.95 else WAIT


def reloaded(world):
    return decode(encode(world), World, world.content)


@pytest.mark.parametrize("seed", range(10))
def test_saving_at_random_turns_gives_the_same_future(content, seed):
    rng, original = random.Random(seed), Game(jumble(content, seed))
    copy = Game(reloaded(original.world))
    for turn in range(70):
        command = mischief(rng, original.world)
        original.play(command)
        copy.play(command)
        assert encode(copy.world) == encode(original.world), f"at turn {turn}"
        if rng.random() < 0.3:
            copy = Game(reloaded(copy.world))
    assert original.world.hero.actions > 30


def derived(world):
    terrain, view = world.level.terrain, world.level.view
    return {
        "indexes": terrain.indexes,
        "transparent": terrain.transparent,
        "clear": terrain.clear,
        "routes": terrain.routes,
        **{
            name: terrain.routes_for(world.content.monsters[name]).passable
            for name in ("goblin", "jackal", "smother", "spark_eel")
        },
        "steps": np.asarray(terrain.routes_for(world.hero.kind).far.measure(world.hero.cell)),
        "lamp light": view.lamp_light,
        "glow": view.glow,
        "light": view.light[view.box],
        "in line": view.in_line,
        "visible": view.visible,
    }


@pytest.mark.parametrize("seed", range(10, 16))
def test_what_is_kept_up_to_date_equals_what_is_worked_out_afresh(content, seed):
    rng, game = random.Random(seed), Game(jumble(content, seed))
    for turn in range(50):
        game.play(mischief(rng, game.world))
        kept, fresh = derived(game.world), derived(Game(reloaded(game.world)).world)
        stale = [name for name in kept if not np.array_equal(kept[name], fresh[name])]
        assert not stale, f"at turn {turn}"


@pytest.mark.parametrize("seed", range(5))
def test_a_small_fire_burns_the_same_whether_or_not_the_whole_level_is_watched(content, seed):
    rows = ["f" * 40] * 10 + ["@" + "f" * 18 + "BR" + "f" * 19] + ["f" * 40] * 10
    legend = [f"f = {FUEL} | oil_barrel | wax_wall", "B = burning_oil", "R = oil_gush"]
    lazy, eager = (world_of(content, rows, legend, seed) for _ in range(2))
    before = lazy.level.terrain.layers.copy()
    for _ in range(60):
        eager.level.terrain.restless = eager.level.grid.whole
        react(lazy)
        react(eager)
    assert encode(lazy) == encode(eager)
    assert (lazy.level.terrain.layers != before).sum() > 10


@pytest.mark.parametrize("seed", range(20, 26))
def test_every_fire_ends_and_the_level_goes_quiet(content, seed):
    world = jumble(content, seed)
    terrain = world.level.terrain
    terrain.transform(world.level.grid.cells_where(terrain.where("burns_to"))[::7], "burns_to")
    assert terrain.where("boiling").any()
    for _ in range(600):
        react(world)
        diffuse(terrain)
    assert not terrain.where("fades_to").any()
    assert (terrain.restless, terrain.restless_gas and bool(terrain.gases)) == (None, False)
    assert not [gas for gas in terrain.gases if gas.thins]


@pytest.mark.parametrize("border", ["wooden_wall", "ice_wall", "cracked_wall", "door", "rock"])
def test_the_border_is_never_breached(content, border):
    world = jumble(content, 30)
    old, edge = world.level.terrain, np.ones(world.level.grid.shape, np.bool_)
    edge[1:-1, 1:-1] = False
    old.layers[0][edge] = content.terrain_index[content.terrain[border]]
    rng, game = random.Random(border), Game(reloaded(world))
    level = game.world.level
    level.terrain.transform(np.arange(edge.size), "burns_to")
    level.terrain.transform(np.arange(edge.size), "breaks_to")
    for _ in range(40):
        game.play(mischief(rng, game.world))
        assert np.array_equal(level.terrain.layers[:, edge], old.layers[:, edge])
        assert not any(density[edge].any() for density in level.terrain.gases.values())
        assert not edge.take([*level.occupants, *level.items]).any()


def gases(content):
    return [kind for kind in content.terrain_kinds if kind.height == GAS]


def cave(content, seed, barrier, orientation=UPRIGHT):
    """Two ragged rooms, parted at x = 8, with every gas let off in the western one."""
    rows = [f"{'r' * 8}D{'r' * 8}"] * 4 + [f"{'r' * 7}@D{'r' * 8}"] + [f"{'r' * 8}D{'r' * 8}"] * 4
    legend = ["r = 8*floor | 2*wall | bars | shallow_water", f"D = {barrier}"]
    terrain = world_of(content, rows, legend, seed, orientation).level.terrain
    frame, rng = MapTransform(terrain.grid, orientation), random.Random(seed)
    for gas in gases(content):
        for point in ((7, 4), (rng.randrange(8), rng.randrange(9))):
            terrain.add_gas([frame.cell(*point)], gas, rng.choice([3000, 40000, 10**6]))
    return terrain


@pytest.mark.parametrize("door", ["door", "iron_door", "locked_door", "secret_door"])
def test_gas_passes_a_door_only_once_it_is_open(content, door):
    terrain = cave(content, len(door), door)
    for _ in range(15):
        diffuse(terrain)
        assert not any(density[:, 9:].any() for density in terrain.gases.values())
    terrain.transform(terrain.grid.cells_where(terrain.where("opens_to")), "opens_to")
    diffuse(terrain)
    assert terrain.gases[content.terrain["firedamp"]][:, 10:].any()


@pytest.mark.parametrize("seed", range(4))
def test_gas_never_grows_by_itself(content, seed):
    terrain, totals = cave(content, seed, "door | open_door"), []
    for _ in range(40):
        diffuse(terrain)
        assert all(density.min() >= 0 for density in terrain.gases.values())
        totals.append([terrain.gases.get(gas, np.zeros(1)).sum() for gas in gases(content)])
    changes = np.diff(totals, axis=0)
    assert (changes <= 0).all()
    assert changes.any(axis=0).tolist() == [bool(gas.thins) for gas in gases(content)]


@pytest.mark.parametrize("seed", range(3))
def test_gas_spreads_alike_in_all_orientations(content, seed):
    clouds = set()
    for orientation in ORIENTATIONS:
        terrain = cave(content, seed, "door | open_door", orientation)
        for _ in range(12):
            diffuse(terrain)
        clouds.add(tuple(orientation.restore(d).tobytes() for d in terrain.gases.values()))
    [cloud] = clouds
    assert cloud


def test_gas_that_has_settled_costs_nothing_until_the_terrain_changes(content):
    floor, wall = content.terrain["floor"], content.terrain["wall"]
    layers = solid(content, (3, 8), wall)
    layers[0, 1, 1:4] = content.terrain_index[floor]
    terrain, firedamp = Terrain(content, layers, wall, floor), content.terrain["firedamp"]
    terrain.add_gas([terrain.grid.cell(1, 1)], firedamp, 3000)
    for _ in range(50):
        diffuse(terrain)
    assert not terrain.restless_gas
    terrain.set(terrain.grid.cell(4, 1), floor)
    diffuse(terrain)
    assert terrain.gases[firedamp][1, 4] > 0


@pytest.fixture(scope="module")
def named():
    """Every word of every scenario, outside its comments and quoted text."""
    text = "\n".join(path.read_text("utf-8") for path in SCENARIOS.rglob("*.scenario"))
    return set(re.findall(r"\w+", re.sub(r'(?m)^# .*|"[^"\n]*"', "", text)))


def test_all_terrain_that_acts_is_in_some_scenario(content, named):
    acting = {k.id for k in content.terrain_kinds if any(getattr(k, key) for key in ACTING)}
    assert acting - named == set()
