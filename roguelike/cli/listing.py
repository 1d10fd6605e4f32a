"""`roguelike saves`, `roguelike scores` and `roguelike content`."""

import json
from argparse import Namespace
from collections import Counter

from msgspec import structs

from roguelike.base.errors import InputError
from roguelike.cli import SUCCESS, UNUSABLE
from roguelike.describe.challenges import rung_mark
from roguelike.mapgen.generate import GENERATORS
from roguelike.maps.vaults import standard_vaults
from roguelike.storage.endings import finish_interrupted
from roguelike.storage.home import Home
from roguelike.storage.mods import adventures, new_run_content, tool_content
from roguelike.storage.saves import list_saves
from roguelike.storage.scores import read_table
from roguelike.text.output import complain, say


def saves(arguments: Namespace) -> int:
    """List the saved runs, and report any that are damaged."""
    rows, lines, status = [], [], SUCCESS
    for path, save, damaged in list_saves(Home.of_user()):
        if damaged:
            told = "this save is damaged; continuing the run will use its last good one"
            complain(f"{path}: {told}")
            status = UNUSABLE
        if isinstance(save, InputError):
            complain(save)
            status = UNUSABLE
        else:
            rows.append(
                {"path": str(path), "hero": save.hero, "depth": save.depth, "turns": save.turns}
            )
            lines.append(f"{save.hero}, {save.place}, turn {save.turns}: {path}")
    _show(arguments, rows, lines or ["There are no saved runs."])
    return status


def scores(arguments: Namespace) -> int:
    """List the scores, best first, and then those of each adventure."""
    home = Home.of_user()
    finish_interrupted(home)
    table = read_table(home)
    rows, lines, ranks = [], [], Counter[str]()
    for score in sorted(table.scores, key=lambda score: score.adventure):
        if (arguments.adventure or score.adventure).lower() != score.adventure.lower():
            continue
        ranks[score.adventure] = rank = ranks[score.adventure] + 1
        if score.adventure and rank == 1:
            lines.append(f"{score.adventure}:")
        row = {"rank": rank} | structs.asdict(score) | {"morgue": str(home.morgue_of(score.run))}
        del row["origin"], row["place"], row["legacy"]
        row["challenge"] = score.legacy.challenge
        rows.append({key.removeprefix("hero_"): value for key, value in row.items()})
        mark = " (modded)" if score.modded else ""
        mark += f" ({rung.lower()})" if (rung := rung_mark(score.legacy.challenge)) else ""
        lines.append(f"{rank:3} {score.points:6}  {score.title}, {score.fate}{mark}")
    _show(arguments, rows, lines or ["There are no scores."])
    for fault in table.faults:
        complain(fault)
    return UNUSABLE if table.faults else SUCCESS


def content(arguments: Namespace) -> int:
    """List the ids in each table, with the player's mods."""
    home = Home.of_user()
    loaded = new_run_content(home)
    tables = loaded.tables
    ids = {
        heading: list(tables.get(heading, ()))
        for heading in ("monsters", "items", "runes", "statuses", "terrain", "classes", "vaults")
    }
    ids["monsters"].remove("hero")
    ids["terrain"].remove("nothing")
    ids["vaults"] = list(standard_vaults(loaded))
    ids["generators"] = list(GENERATORS)
    ids["mods"] = list(loaded.mods)
    ids["regions"], ids["talents"] = list(loaded.regions), list(loaded.talents)
    ids["paths"], ids["relics"] = list(loaded.paths), list(loaded.relics)
    ids["omens"], ids["side_levels"] = list(loaded.omens), list(loaded.side_levels)
    ids["feats"] = list(loaded.feats)
    ids["challenges"] = list(loaded.challenges)
    ids["adventures"] = list(adventures(home))
    # An adventure that is given by --mod is no part of that, and is checked all the same.
    for line in dict.fromkeys([*loaded.ignored, *tool_content(home).ignored]):
        complain(line)
    lines = [f"{key} ({len(names)}): {', '.join(names)}".rstrip(": ") for key, names in ids.items()]
    _show(arguments, ids, lines)
    return SUCCESS


def _show(arguments: Namespace, data: object, lines: list[str]) -> None:
    say(json.dumps(data, indent=2) if arguments.json else "\n".join(lines))
