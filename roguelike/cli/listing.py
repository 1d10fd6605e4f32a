"""`roguelike saves` and `roguelike content`."""

import json
import sys
from argparse import Namespace

from roguelike.base.errors import InputError
from roguelike.cli.status import SUCCESS, UNUSABLE
from roguelike.content.loading import standard_content
from roguelike.mapgen.generate import GENERATORS
from roguelike.maps.vaults import standard_vaults
from roguelike.storage.home import Home
from roguelike.storage.saves import list_saves


def saves(arguments: Namespace) -> int:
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


def content(arguments: Namespace) -> int:
    tables = standard_content().tables
    ids = {
        heading: list(tables.get(heading, ()))
        for heading in ("monsters", "items", "runes", "statuses", "terrain", "classes", "vaults")
    }
    ids["monsters"].remove("hero")
    ids["terrain"].remove("nothing")
    ids["vaults"] = list(standard_vaults(standard_content()))
    ids["generators"] = list(GENERATORS)
    if arguments.json:
        print(json.dumps(ids, indent=2))
    else:
        for heading, names in ids.items():
            print(f"{heading} ({len(names)}): {', '.join(names)}".rstrip(": "))
    return SUCCESS
