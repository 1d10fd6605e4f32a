"""Each fuzzer, and how many inputs it gets unless told otherwise."""

from fuzz.games import games
from fuzz.harness import Fuzzer
from fuzz.limits import LIMITS, limits
from fuzz.lines import lines
from fuzz.map_files import maps, scenarios
from fuzz.mods import mods
from fuzz.player_files import record, recordings, saves, scores, settings, tails
from fuzz.screens import screens

FUZZERS: dict[str, tuple[Fuzzer, int]] = {
    "screens": (screens, 30_000),
    "games": (games, 8),
    "lines": (lines, 5000),
    "maps": (maps, 1500),
    "scenarios": (scenarios, 1500),
    "mods": (mods, 300),
    "saves": (saves, 1000),
    "tails": (tails, 600),
    "recordings": (recordings, 600),
    "settings": (settings, 150),
    "scores": (scores, 150),
    "record": (record, 150),
    "limits": (limits, len(LIMITS)),
}
