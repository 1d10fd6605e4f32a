"""The groups of measurements, and the table that they are printed in."""

import gc
from collections.abc import Callable
from pathlib import Path

from bench.wide import adventures, builds, files, maps, mods, record, screens, terrain, wiring
from bench.wide.probe import Case, Timings

TOO_STEEP = 15  # Ten times, with room for noise.
UNNOTICED = 4  # Milliseconds.

GROUPS: dict[str, Callable[[Case], Timings]] = {
    "Actions in play: a tenth into a game, and near its end with a full pack": screens.actions,
    "Other screens, likewise": screens.other_screens,
    "Text mode, likewise": screens.text_mode,
    "Offers, the journal, Python and the smith, likewise": builds.offers,
    "Side levels, likewise": builds.side_levels,
    "Messages: 1,000 and 10,000": screens.messages,
    "A recording: 5,000 turns and 50,000": files.recording,
    "Continuing a late game: 14 commands after its save, and 140": files.continuing_late,
    "Saves and scores: 100 of each, and 1,000": files.saves_and_scores,
    "The record: 100 past runs, and 1,000": record.past_runs,
    "Scenario files: 100 and 1,000": files.scenarios,
    "Generated levels: one game's, and ten's": files.batches,
    "The bot: one game, and ten": files.bot,
    "Map commands: 162x162 and 512x512": maps.commands,
    "Playing a map: 162x162 and 512x512": maps.playing,
    "Editing a map: 162x162 and 512x512": maps.editor,
    "Regions' terrain: all over 60x40, and 190x126": terrain.regions,
    "Crowds in view: 20 and 200": terrain.crowds,
    "Playing a wired map: 100 events and 10 links, and ten times those": wiring.playing,
    "Editing a wired map, likewise": wiring.editing,
    "An adventure: 10 levels and 100": adventures.long_adventure,
    "Zipped mods: 2 and 20": adventures.many_mods,
    "Content: the game's own, and a mod that makes ten times as much": mods.content,
}


def _afresh(measure: Callable[[Case], Timings], case: Case) -> Timings:
    """So that no row pays for the collector to search what earlier groups have left."""
    gc.collect()
    gc.freeze()
    return measure(case)


def report(seed: int, only: str, grid: Path | None) -> None:
    print(f"{'Work, in ms':56}{'usual':>10}{'ten times':>10}{'ratio':>8}")
    for heading, measure in GROUPS.items():
        if only.lower() not in heading.lower():
            continue
        print(f"\n{heading}", flush=True)
        usual = dict(_afresh(measure, Case(seed, 1)))
        for name, large in _afresh(measure, Case(seed, 10, grid)):
            if (small := usual.get(name)) is None:  # The same key may lead elsewhere, early on.
                print(f"  {name:54}{'':10}{large:10.1f}")
                continue
            verdict = "  STEEP" * (large > max(TOO_STEEP * small, UNNOTICED))
            print(f"  {name:54}{small:10.1f}{large:10.1f}{large / small:8.1f}{verdict}", flush=True)
