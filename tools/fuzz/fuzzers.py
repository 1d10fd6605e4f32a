"""Each fuzzer, and how many inputs it gets unless told otherwise."""

from fuzz import editor_files, lines, map_files, media, player_files, stories
from fuzz.games import games
from fuzz.harness import Fuzzer
from fuzz.limits import LIMITS, limits
from fuzz.mods import mods
from fuzz.screens import every_state, screens
from fuzz.zips import zips

FUZZERS: dict[str, tuple[Fuzzer, int]] = {
    "screens": (screens, 30_000),
    "games": (games, 8),
    "lines": (lines.lines, 10_000),
    "menus": (lines.menus, 1000),
    "actions": (lines.actions, 5000),
    "maps": (map_files.maps, 1000),
    "scenarios": (map_files.scenarios, 1000),
    "events": (stories.events, 500),
    "people": (stories.people, 500),
    "quests": (stories.quests, 100),
    "sides": (stories.sides, 300),
    "adventures": (stories.adventures, 300),
    "mods": (mods, 500),
    "zips": (zips, 2000),
    "sprites": (media.sprites, 150),
    "music": (media.music, 500),
    "saves": (player_files.saves, 1000),
    "tails": (player_files.tails, 300),
    "recordings": (player_files.recordings, 300),
    "settings": (player_files.settings, 150),
    "mod_choices": (player_files.mod_choices, 150),
    "scores": (player_files.scores, 300),
    "record": (player_files.record, 300),
    "drafts": (editor_files.drafts, 300),
    "recent": (editor_files.recent, 100),
    "limits": (limits, len(LIMITS)),
}
# What a long run of each should reach.
GOALS = {"screens": every_state, "lines": lines.every_command}
