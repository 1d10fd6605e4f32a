"""`roguelike map generate`."""

from argparse import Namespace

from roguelike.base.errors import InputError
from roguelike.cli.batches import progress
from roguelike.cli.status import SUCCESS
from roguelike.mapgen.generate import generate_level
from roguelike.maps.writing import level_text
from roguelike.model.actor import HERO_ID, Actor
from roguelike.model.level import Level
from roguelike.storage.home import Home
from roguelike.storage.mods import players_content
from roguelike.storage.vaults import own_vaults


def generate(arguments: Namespace) -> int:
    content, seeds = players_content(), arguments.seeds
    depths = arguments.depths or range(content.deepest + 1)
    if depths[-1] > content.deepest:
        raise InputError(f"--depths: there is no depth {depths[-1]}; the last is {content.deepest}")
    total = (seeds.stop - seeds.start) * len(depths)
    vaults = own_vaults(Home.of_user(), content)
    cases = ((seed, depth) for seed in seeds for depth in depths)
    try:
        arguments.out.mkdir(parents=True, exist_ok=True)
        for seed, depth in progress(cases, "map", total):
            text = _text(generate_level(content, seed, depth, vaults), seed)
            (arguments.out / f"seed{seed}-depth{depth:02}.map").write_bytes(text.encode())
    except FileExistsError as error:
        raise InputError(f"{arguments.out}: this is a file; --out needs a folder") from error
    except OSError as error:
        raise InputError(f"{error.filename or arguments.out}: {error.strerror}") from error
    print(f"Wrote {total} {'map' if total == 1 else 'maps'} to {arguments.out}")
    return SUCCESS


def _text(level: Level, seed: int) -> str:
    if level.entrance != level.stairs(-1):  # Otherwise a map starts the hero there unasked.
        hero = level.terrain.content.monsters["hero"]
        level.occupants[level.entrance] = Actor.new(HERO_ID, hero, level.entrance)
    return level_text(level, f"{level.title}, depth {level.depth} of seed {seed}")
