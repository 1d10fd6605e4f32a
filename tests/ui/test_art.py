"""The shipped sprites: one for each thing, a use for each, and figures that stand out."""

import re
from pathlib import Path

import numpy as np
import pytest

import roguelike.ui
from roguelike.engine.tiles.ground import Ground, pixels_of
from roguelike.engine.tiles.kept_ground import KeptGround
from roguelike.engine.tiles.palette import COLD
from roguelike.engine.tiles.scene import Picture
from roguelike.engine.tiles.sprite_files import SPRITE_OPTIONS, load_sprites
from roguelike.loop.new_game import new_world
from roguelike.ui.map.art import LETTERS, art_of

LUMA = np.array([0.299, 0.587, 0.114])
CONTRAST = 24  # Of 255.
UNDERFOOT = ("floor", "paving", "carpet", "growth", "shore", "shallows", "deeps", "gulf", "bridge")


def drawn_with(content, group, kind):
    names = content.sprite_names(kind)
    if family := getattr(kind, "family", None):
        names += content.sprite_names(family)
    return next((name for name in names if (group, name) in load_sprites()), None)


@pytest.mark.parametrize("group", ["monsters", "heroes", "items", "terrain"])
def test_everything_has_a_sprite(content, group):
    kinds = content.classes if group == "heroes" else content.tables[group]
    bare = {name for name, kind in kinds.items() if not drawn_with(content, group, kind)}
    gases = {kind.id for kind in content.terrain_kinds if kind.layer == "gas"}
    assert bare - gases - {"hero", content.terrain_kinds[0].id} == set()


def test_every_sprite_has_a_use(content):
    sprites = load_sprites()
    tables = {"heroes": content.classes, "held": content.items}
    tables |= {group: content.tables[group] for group in ("monsters", "items", "terrain")}
    used = {(g, drawn_with(content, g, k)) for g, kinds in tables.items() for k in kinds.values()}
    used |= {("items", name) for name in content.families} | {("heroes", "hero")}
    used |= {("terrain", s.options.get(key)) for s in sprites.values() for key in SPRITE_OPTIONS}
    used |= {(group, f"{name}@{region}") for group, name in used for region in content.regions}
    source = "".join(
        p.read_text("utf-8") for p in Path(roguelike.ui.__file__).parent.glob("*/*.py")
    )
    marks = {*re.findall(r'"(\w+)"', source), *LETTERS.values()}
    marks |= {f"status_{name}" for name in content.statuses}
    marks |= {f"mutation_{name}" for name in content.mutations}
    marks |= {name + end for name in (*content.looks, "burst") for end in ("", "_flying")}
    assert sprites.keys() - used - {("marks", name) for name in marks} == set()


def stands_out(picture, ground):
    """Its outline does, or else half of its body. Hue counts for nothing."""
    solid, luma = np.pad(picture.pixels[..., 3] == 255, 1), picture.pixels[..., :3] @ LUMA
    body = solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:]
    differs = abs(luma - ground) >= CONTRAST
    return differs[solid[1:-1, 1:-1] & ~body].mean() >= 0.9 or differs[body].mean() >= 0.5


def test_every_actor_stands_out_from_every_floor_of_its_regions(content):
    art, lost = art_of(content), []
    for region in content.regions.values():
        low, high = region.depths.low, region.depths.high
        figures = {name: art.hero(each) for name, each in content.classes.items()}
        for name, kind in content.monsters.items():  # One with no depths may be met anywhere.
            if name != "hero" and (
                not kind.depths or (kind.depths.low <= high and low <= kind.depths.high)
            ):
                figures[name] = art.monster(kind)
        wall, floor = (art._terrain(kind, region.id) for kind in (region.wall, region.floor))
        for kind in (getattr(region, key) for key in UNDERFOOT):
            ground = Ground([wall, art._terrain(kind, region.id)], wall, floor, art.sprites)
            tiles = ground.compose(np.ones((5, 5), np.uint8), 0, 0, 0, np.zeros((3, 3), bool))
            luma = np.median(pixels_of(tiles)[..., :3] @ LUMA)
            lost += [(n, kind.id) for n, each in figures.items() if not stands_out(each.icon, luma)]
    assert lost == []


def test_a_figure_that_differs_only_in_hue_does_not_stand_out():
    red = Picture(np.full((8, 8, 4), (220, 60, 60, 255), np.uint8))
    assert not stands_out(red, np.array([60, 140, 60]) @ LUMA)


def test_ground_that_is_kept_between_frames_is_the_same_as_ground_composed_afresh(content):
    ground, rng = art_of(content).ground(new_world(content, 1).level), np.random.default_rng(1)
    kinds, kept = np.zeros((30, 40), np.uint8), KeptGround(ground)
    for phase in range(40):
        kinds.flat[rng.integers(kinds.size, size=60)] = rng.integers(len(content.terrain), size=60)
        x, y, width = rng.integers((0, 0, 6), (25, 20, 12)).tolist() if phase % 3 else (5, 5, 8)
        wide, (moving, cold) = kinds[y : y + 9, x : x + width + 2], rng.random((2, 7, width)) < 0.5
        box, cells = np.s_[y : y + 7, x : x + width], ground.cells_of(wide, x, y, phase, moving)
        afresh = ground.compose(wide, x, y, phase, moving) | cold[..., None, None] * COLD
        picture = kept.picture(box, cells, cold)
        assert (picture.pixels == pixels_of(afresh)).all()
        assert kept.picture(box, cells, cold) is picture
