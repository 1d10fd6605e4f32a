"""The `roguelike` command."""

import argparse
import json
import logging
import sys
from collections.abc import Sequence

from roguelike.base.errors import InputError
from roguelike.base.rng import MAX_SEED
from roguelike.content.loading import standard_content
from roguelike.loop.new_game import new_world
from roguelike.mapgen.generate import GENERATORS
from roguelike.storage.home import Home
from roguelike.storage.saves import list_saves
from roguelike.ui import launch

SUCCESS, FAILED, UNUSABLE = 0, 1, 2


def main(argv: Sequence[str] | None = None) -> int:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("tcod").propagate = False
    arguments = _parser().parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except InputError as error:
        print(error, file=sys.stderr)
        return UNUSABLE


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("roguelike", description="Play Tallowdeep.")
    parser.add_argument("--seed", type=_seed, metavar="N", help="go straight into a new game")
    parser.set_defaults(run=_play)
    commands = parser.add_subparsers(title="other commands", metavar="COMMAND")

    saves = commands.add_parser("saves", help="list saved runs")
    saves.add_argument("--json", action="store_true", help="print JSON")
    saves.set_defaults(run=_saves)

    content = commands.add_parser("content", help="check the content, and list its ids")
    content.add_argument("--json", action="store_true", help="print JSON")
    content.set_defaults(run=_content)
    return parser


def _seed(text: str) -> int:
    if not text.strip().isdecimal() or len(text) > 30 or int(text) > MAX_SEED:
        raise argparse.ArgumentTypeError(f"a seed is a whole number from 0 to {MAX_SEED}")
    return int(text)


def _play(arguments: argparse.Namespace) -> int:
    app = launch.players_app(Home.of_user())
    world = None if arguments.seed is None else new_world(app.content, arguments.seed)
    launch.start(app, world)
    launch.show(app)
    if app.warning:
        raise InputError(app.warning)
    return SUCCESS


def _saves(arguments: argparse.Namespace) -> int:
    rows, status = [], SUCCESS
    for path, save in list_saves(Home.of_user()):
        if isinstance(save, InputError):
            print(save, file=sys.stderr)
            status = UNUSABLE
        else:
            rows.append(
                {"path": str(path), "hero": save.hero, "depth": save.depth, "turns": save.turns}
            )
    if arguments.json:
        print(json.dumps(rows, indent=2))
    else:
        lines = [f"{r['hero']}, depth {r['depth']}, turn {r['turns']}: {r['path']}" for r in rows]
        print("\n".join(lines) or "There are no saved runs.")
    return status


def _content(arguments: argparse.Namespace) -> int:
    tables = standard_content().tables
    ids = {
        heading: list(tables.get(heading, ()))
        for heading in ("monsters", "items", "runes", "statuses", "terrain", "classes", "vaults")
    }
    ids["monsters"].remove("hero")
    ids["generators"] = list(GENERATORS)
    if arguments.json:
        print(json.dumps(ids, indent=2))
    else:
        for heading, names in ids.items():
            print(f"{heading} ({len(names)}): {', '.join(names)}".rstrip(": "))
    return SUCCESS
