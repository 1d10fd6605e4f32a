"""The standard vaults are sound, keep still until disturbed, and can be solved as intended."""

import re

import numpy as np
import pytest

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.content.loading import standard_content
from roguelike.maps import check
from roguelike.maps.building import build_level
from roguelike.maps.vaults import standard_vaults
from roguelike.model.actor import AiState
from roguelike.scenario import Playtest

VAULTS = standard_vaults(standard_content())
DEEPEST = 20
every_vault = pytest.mark.parametrize("name", VAULTS)


def playtest(name, start=None, seed=1):
    """The vault in a ring of floor. With no `start`, the hero is walled up out of its way."""
    vault = VAULTS[name]
    grid = np.pad(vault.glyphs, 1, constant_values=".")
    grid[grid == " "] = "."
    grid = np.pad(grid, ((0, 2), (0, 0)), constant_values="#")
    x, y = (start[0] + 1, start[1] + 1) if start else (0, -1)
    grid[y, x] = "@"
    legend = [line.text for line in vault.document.sections["legend"].lines]
    lines = ["-- map --", *map("".join, grid), "-- legend --", *legend, "@ = hero hp=200"]
    return Playtest("\n".join(lines), seed)


def play(game, script):
    """Steps are parted by semicolons or lines, and use the vault's own coordinates."""
    shifted = re.sub(r"(-?\d+),(-?\d+)", lambda m: f"{int(m[1]) + 1},{int(m[2]) + 1}", script)
    game.run(*shifted.split(";"))


@pytest.mark.parametrize("depth", range(1, DEEPEST + 1))
def test_every_depth_has_plenty_to_choose_from(depth):
    assert sum(depth in vault.depths for vault in VAULTS.values()) >= 15


def test_no_two_are_alike():
    assert len({vault.glyphs.tobytes() for vault in VAULTS.values()}) == len(VAULTS) >= 80


@every_vault
def test_it_has_no_faults(name, monkeypatch):
    monkeypatch.setattr(check, "CHOICE_SEEDS", range(1, 7))
    assert check.map_faults(VAULTS[name]) == []


@every_vault
def test_it_fits_its_levels(name):
    vault = VAULTS[name]
    short, long = sorted(vault.glyphs.shape)
    assert short <= (12 if vault.weight else 15)
    assert long <= (17 if vault.weight else 23)
    choices = [contents for glyph in vault.counts for contents, _ in vault.legend[glyph]]
    if DEEPEST in vault.depths:
        kinds = {kind.id for contents in choices for kind in contents.layers}
        assert not kinds & {"chasm", "bridge", "trapdoor"}


@every_vault
def test_it_keeps_still_when_left_alone(name):
    def state(level):
        sleepers = [(m.id, m.cell) for m in level.monsters if m.mind is AiState.ASLEEP]
        gases = {gas.id: int(density.sum()) for gas, density in level.terrain.gases.items()}
        health = [monster.hp for monster in level.monsters]
        return level.terrain.layers.tolist(), sorted(level.items), sleepers, gases, health

    game = playtest(name)
    level = game.world.level
    before = state(level)
    game.run("wait 24")  # An even number of beats, after which shutters are as they were.
    assert state(level) == before
    ring = level.grid.cell(1, 1), level.grid.cell(level.grid.width - 2, level.grid.height - 4)
    assert not any(density.take(ring).any() for density in level.terrain.gases.values())


@every_vault
def test_every_altar_and_switch_reaches_all_that_it_should(name):
    level = build_level(VAULTS[name], 1, needs_hero=False).level
    cells = {cell: level.terrain.at(cell) for cell in range(level.terrain.indexes.size)}
    for cell, kind in cells.items():
        for effect in (*kind.on_take, *kind.on_push, *kind.on_enter):
            if channel := getattr(effect, "channel", None):
                worked = [other for other in cells if cells[other].channel == channel]
                assert all(level.grid.distance(cell, other) <= effect.radius for other in worked)
        if kind.on_take and not kind.shrine:
            # Coins are pocketed in passing, which would not count as the choice.
            assert [item.kind.money for item in level.items[cell]] == [False]


@every_vault
def test_no_lock_or_gate_can_be_walked_round(name):
    """A step may pass between two diagonal walls, which is easy to miss in a drawing."""
    level = playtest(name).world.level
    grid, terrain = level.grid, level.terrain
    ground = terrain.where("walkable") | terrain.where("passable")
    shut_in = ground & (steps_from(grid.mask_of([grid.cell(1, 1)]), ground) == UNREACHED)
    for cell in grid.cells_where(terrain.where("key") | terrain.where("channel") & ~ground):
        assert shut_in.take(grid.neighbours(cell)).any()
    still = (AiState.ASLEEP, AiState.PEACEFUL)
    assert all(shut_in.item(m.cell) for m in level.monsters if m.mind not in still)


# Where the hero starts, and a solution.
SOLUTIONS = {
    "a throw works the plate": ("ratcatchers_scales", (7, 5), """
        give dart; expect terrain 10,5 gate; throw dart at 7,1; expect terrain 10,5 flagstones
        move se; move e 2; move n 3; expect at @ 10,3
    """),
    "the lever frees the jackals too": ("kennel_lever", (5, 6), """
        move n 6; expect terrain 3,3 flagstones; expect terrain 7,3 flagstones
        wait 4; expect event hit jackal or event missed jackal
    """),
    "the fuse brings the wall down": ("sappers_fuse", (-1, 2), """
        give torch lit; throw torch at 1,2; wait 30; expect terrain 10,2 rubble
        expect event noise_made perceived
    """),
    "a flame at rest unstops the pantry": ("stopped_pantry", (2, 4), """
        give torch lit; wait 2; move s 2; use torch; wait 4; move n 4; expect at @ 2,2
    """),
    "a rolled vat floods the trough": ("sleepers_trough", (1, 2), """
        shove e; expect event rolled; wait 2; expect event damaged tallow_sow
    """),
    "burning oil melts the wax": ("chandlers_plug", (5, 6), """
        give torch lit; throw torch at 5,4; wait 60; move n 5; expect at @ 5,1
    """),
    "spilt oil burns the sleepers": ("lamp_oil_store", (4, 2), """
        move e; wait 3; move w 3; give torch lit; throw torch at 5,2; wait 3
        expect event status_began goblin burning; expect not status @ burning
    """),
    "one torch lights four beacons": ("dark_beacons", (5, 0), """
        give torch lit; throw torch at 5,2; wait 8
        expect terrain 1,1 brazier; expect terrain 9,1 brazier
        expect terrain 1,5 brazier; expect terrain 9,5 brazier
    """),
    "fire clears the webs": ("silk_larder", (0, 3), """
        give torch lit; throw torch at 3,3; wait 10
        expect not terrain 8,3 web; expect not terrain 10,2 web
    """),
    "the puffball takes the bridge with it": ("puffball_bridge", (1, 3), """
        give spark_wand; use spark_wand at 10,3; wait 30
        expect not alive 1; expect terrain 9,3 chasm; expect at @ 1,3
    """),
    "one spark reaches every bather": ("bathers", (1, 3), """
        move n; get; move se; use spark_wand at 5,2; expect event damaged drowned_one effect
    """),
    "the puffball melts the ice": ("thin_ice", (1, 4), """
        give spark_wand; use spark_wand at 6,4; wait 3; expect terrain 5,4 deep_water
    """),
    "firedamp is harmless in the dark": ("miners_lockup", (5, 4), """
        move n 4; wait 5; expect at @ 5,1; expect not event gas_exploded
    """),
    "firedamp punishes a torch": ("miners_lockup", (5, 4), """
        give torch lit; wait 3; expect not event gas_exploded
        move n 2; wait 2; expect event gas_exploded
    """),
    "the barracks can be fired from outside": ("sealed_barracks", (7, 3), """
        move w; move e 7; give torch lit; throw torch at 5,3
        expect event gas_exploded; expect not status @ burning
    """),
    "the dust is silent": ("bone_dormitory", (-1, 3), """
        move e 3; move se; move ne; move ne; move ne; move e 2; move se; move se; move se; move ne
        expect at @ 11,3; expect not event noise_made; expect not event woke
    """),
    "the pavement has a way through": ("penitents_pavement", (-1, 4), """
        move e 3; move se; move ne; move se; move ne; move ne; move se; move ne; move se; move ne
        move se; expect at @ 11,4; expect terrain 2,2 gate
    """),
    "water sets a path over lava": ("quenching_trough", (4, 3), """
        move e; move w 4; wait 15; expect terrain 7,3 obsidian; move e 9; expect at @ 9,3
    """),
    "a throw crosses the lava": ("smelters_toll", (3, 6), """
        give dart; throw dart at 3,2; expect terrain 11,3 flagstones
    """),
    "the kegs go up in turn": ("blasting_gallery", (-1, 2), """
        move e; give torch lit; throw torch at 3,2; wait 20; expect terrain 11,2 rubble
    """),
    "the purse frees the rats": ("baited_purse", (5, 4), """
        move n 2; expect gold > 0; expect terrain 3,2 flagstones; expect terrain 7,2 flagstones
    """),
    "one gift cages the rest": ("founders_gift", (5, 3), """
        move n 2; get; expect carrying leather_coat
        expect terrain 2,1 cage; expect terrain 8,1 cage; move s; expect at @ 5,2
    """),
}  # fmt: skip


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("idea", SOLUTIONS)
def test_the_idea_works(idea, seed):
    name, start, script = SOLUTIONS[idea]
    play(playtest(name, start, seed), script)


def test_burning_grass_opens_the_root_curtain():
    game = playtest("root_curtain", (6, 6))
    play(game, "give torch lit; throw torch at 8,4; wait 60")
    assert game.world.level.terrain.where("walkable")[5, 9:12].any()
