"""`roguelike map generate`."""

import re
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.base.files import needs_writing
from roguelike.cli import SUCCESS
from roguelike.cli.batches import progress
from roguelike.cli.output_files import explaining_errors, write_output
from roguelike.content.catalogue import Content
from roguelike.content.regions import Region
from roguelike.mapgen import generate as generating
from roguelike.mapgen.generate import generate_level
from roguelike.maps.writing import level_text
from roguelike.model.actor import HERO_ID, Actor
from roguelike.model.level import Level
from roguelike.storage.home import Home
from roguelike.storage.mods import new_run_content
from roguelike.storage.own_vaults import own_vaults
from roguelike.text.output import say

FILE_NAME = re.compile(r"seed(\d+)-(depth|climb)(\d+)\.map", re.IGNORECASE)


def generate(arguments: Namespace) -> int:
    """Write levels as maps. Files that are there are compared first, so a refusal writes none."""
    content, seeds, out = new_run_content(Home.of_user()), arguments.seeds, arguments.out
    depths: Sequence[int] = arguments.depths or range(content.deepest + 1)
    if depths[-1] > content.deepest:
        raise InputError(f"--depths: there is no depth {depths[-1]}; the last is {content.deepest}")
    way = "climb" if arguments.climb else "depth"
    if arguments.climb:  # Each region has one level, which goes by the region's last depth.
        ends = {place.depth for place in content.places.values() if place.climb}
        depths = sorted(ends & {content.region_at(depth).depths.high for depth in depths})
    total = (seeds.stop - seeds.start) * len(depths)
    vaults, route = own_vaults(Home.of_user(), content), content.route_of(arguments.route)

    def map_file(seed: int, depth: int) -> tuple[Path, bytes]:
        if arguments.climb:
            level = _climb(content, seed, content.region_at(depth, route))
        else:
            level = generate_level(content, seed, depth, vaults, route)
        return out / f"seed{seed}-{way}{depth:02}.map", _text(level, seed).encode()

    with explaining_errors(out):
        if out.is_file():
            raise InputError(f"{out}: this is a file; --out needs a folder")
        present = [] if arguments.force else _cases_in(out, way, seeds, depths)
        same = {case for case in progress(present, "map") if not needs_writing(*map_file(*case))}
    for case in progress(((seed, depth) for seed in seeds for depth in depths), "map", total):
        if case not in same:
            write_output(*map_file(*case), arguments.force)
    say(f"Wrote {total} {'map' if total == 1 else 'maps'} to {out}")
    return SUCCESS


def _climb(content: Content, seed: int, region: Region) -> Level:
    """The way home through a region, for a hero who lit one lamp on each of its depths."""
    place = content.places[content.climb_of(region)]._replace(region=region)
    lamps = region.depths.high - region.depths.low
    return generating.generate(content, seed, place, lamps=lamps + 1).level


def _cases_in(folder: Path, way: str, seeds: range, depths: Sequence[int]) -> list[tuple[int, int]]:
    """The seeds and depths that have a file already. The ranges may be too long to try each."""
    names = (FILE_NAME.fullmatch(path.name) for path in folder.glob("*"))
    cases = sorted(
        (int(name[1]), int(name[3])) for name in names if name and name[2].lower() == way
    )
    return [(seed, depth) for seed, depth in cases if seed in seeds and depth in depths]


def _text(level: Level, seed: int) -> str:
    if level.entrance != level.stairs(-1):  # Otherwise a map starts the hero there unasked.
        hero = level.terrain.content.monsters["hero"]
        level.occupants[level.entrance] = Actor.new(HERO_ID, hero, level.entrance)
    return level_text(level, f"{level.title}, depth {level.depth} of seed {seed}")
