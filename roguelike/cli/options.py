"""The command's options. Each subcommand names the module and function that carry it out.

What would load numpy or tcod is imported only by the option that needs it, so `--help` is quick.
"""

import argparse
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NoReturn

from roguelike.base.errors import unknown
from roguelike.bot.habits import HABITS
from roguelike.cli import SUCCESS, UNUSABLE
from roguelike.maps.document import parse_number, parse_range
from roguelike.text.output import complain, say

COLOURS = re.compile(r"\x1b\[[\d;]*m")  # Python 3.14 adds them on a terminal.
MAX_JOBS = 61  # The most that a process pool may have on Windows.


class Parser(argparse.ArgumentParser):
    """Prints as the game does. argparse would hide a full disk, and pass on escape codes."""

    def print_help(self, file: object = None) -> None:
        """Write the help to standard output."""
        say(COLOURS.sub("", self.format_help()).rstrip())

    def error(self, message: str) -> NoReturn:
        """Refuse the arguments, and exit."""
        complain(f"{COLOURS.sub('', self.format_usage())}{self.prog}: error: {message}")
        raise SystemExit(UNUSABLE)


class _SayVersion(argparse.Action):
    """argparse's own would need the version at every start, and looking it up is slow."""

    def __call__(self, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version

        say(f"Tallowdeep {version('tallowdeep')}")
        raise SystemExit(SUCCESS)


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Read and check the arguments."""
    parser = new_parser()
    arguments = parser.parse_args(argv)
    arguments.mods += vars(arguments).pop("later_mods", [])
    _refuse_idle_options(parser, arguments)
    if arguments.adventure and arguments.run != "listing:scores":
        _take_adventure_by_path(arguments)
    if not argv:
        arguments.run = "title:title"
    return arguments


def _refuse_idle_options(parser: Parser, arguments: argparse.Namespace) -> None:
    """Exit if an option would have no effect beside the others."""

    def refuse(option: str, value: object, why: str) -> None:
        if value is not None and value is not False:  # A seed may be 0.
            parser.error(f"{option} {why}")

    command = arguments.run.partition(":")[0]
    start = {"--seed": arguments.seed, "--map": arguments.map, "--explorer": arguments.explorer}
    if command != "bot" and arguments.run != "listing:scores":
        start["--adventure"] = arguments.adventure
    if command != "bot":
        start["--challenge"] = arguments.challenge
    if arguments.map or arguments.adventure is not None:
        refuse("--challenge", arguments.challenge, "is for ordinary runs, not maps or adventures")
    if arguments.adventure is None:
        refuse("--level", arguments.level, "is a level of an adventure, so it needs --adventure ID")
    else:
        refuse("--map", arguments.map, "and --adventure each say what to play; give only one")
    if arguments.run in ("listing:saves", "listing:scores", "mods:new", "mods:remove"):
        refuse("--mod", arguments.mods or None, "has no effect, as this command loads no content")
    if command == "scenarios":
        del start["--seed"]
        if arguments.update:
            why = "picks one case, and --update writes the grids for the file's own cases"
            refuse("--seed", arguments.seed, why)
            refuse("--orientation", arguments.orientation, why)
    if command not in ("play", "text"):
        for option, value in start.items():
            refuse(option, value, "starts a game, so it cannot go with this command")
    if command == "text" and arguments.record:
        others = {"--new": arguments.new, "--class": arguments.hero_class}
        for option, value in (start | others | {"--saves": arguments.saves}).items():
            refuse(option, value, "leads into a game, and --record plays none")
    if command == "text" and arguments.saves:
        start |= {"--new": arguments.new, "--class": arguments.hero_class}
        for option, value in start.items():
            refuse(option, value, "starts a game, and --saves continues one")
    if command == "bot" and arguments.task and arguments.adventure is not None:
        refuse("--map", arguments.task, "and --adventure each say what to play; give only one")
    if command == "bot" and arguments.player is not None:
        refuse("--route", arguments.route or None, "steers the bot, and --player replaces it")
        refuse("--path", arguments.path or None, "steers the bot, and --player replaces it")
    if command == "bot" and not arguments.record:
        refuse("--force", arguments.force, "replaces recordings, so it needs --record DIR")
    if command == "map_convert" and arguments.source.suffix.lower() == ".map":
        refuse("--space", arguments.space, "is for other formats: a .map's spaces are outside")
    if command == "map_convert" and arguments.target.suffix.lower() != ".png":
        refuse("--tiles", arguments.tiles, "is for a .png")


def _take_adventure_by_path(arguments: argparse.Namespace) -> None:
    """`--adventure ./belfry` is `--mod ./belfry --adventure belfry`. A bare word stays an id."""
    from roguelike.content.packages import id_of, is_zip

    path = Path(arguments.adventure)
    if path.name != arguments.adventure or is_zip(path):
        arguments.adventure = id_of(path)
        arguments.mods += [] if path in arguments.mods else [path]


def new_parser() -> Parser:
    """The parser of every subcommand."""
    parser = Parser("roguelike", description="Play Tallowdeep.")
    _add_start_options(parser)
    add_mod_option(parser)
    parser.add_argument("--version", action=_SayVersion, nargs=0, help="print the version")
    parser.set_defaults(run="play:play")
    commands = parser.add_subparsers(title="other commands", metavar="COMMAND")

    def command(name: str, run: str, about: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=about, description=about)
        if name not in ("saves", "scores", "new", "remove"):
            add_mod_option(subparser, "later_mods")  # Or it would hide those before the command.
        subparser.set_defaults(run=run)
        return subparser

    # An option that is left out keeps whatever was given before the word `text`.
    text = command("text", "text:text", "play in the terminal, a line at a time")
    _add_start_options(text, argparse.SUPPRESS)
    text.add_argument("--new", action="store_true", help="start a game even if one is saved")
    text.add_argument("--class", dest="hero_class", metavar="C", help="start a game as this class")
    text.add_argument("--saves", action="store_true", help="ask which saved run to continue")
    text.add_argument("--record", action="store_true", help="hear your feats and past runs")

    for name, about in (
        ("saves", "list saved runs"),
        ("scores", "list the scores of Classic runs"),
        ("content", "check the content, and list its ids"),
    ):
        listing = command(name, f"listing:{name}", about)
        listing.add_argument("--json", action="store_true", help="print JSON")
        if name == "scores":
            about = "list only this adventure's"
            listing.add_argument("--adventure", default=argparse.SUPPRESS, metavar="ID", help=about)

    scenario = command("scenario", "scenarios:scenarios", "run scenario files, or folders of them")
    scenario.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    mode = scenario.add_mutually_exclusive_group()
    mode.add_argument("--watch", action="store_true", help="step through it in a window")
    mode.add_argument("--update", action="store_true", help="rewrite the expected grids")
    scenario.add_argument("--out", type=Path, metavar="DIR", help="where screenshots go")
    scenario.add_argument(
        "--seed", type=_seed, default=argparse.SUPPRESS, metavar="N", help="run only this seed"
    )
    about = (
        "run only this orientation: upright, rot90, rot180, rot270, mirror, mirror90, mirror180 "
        "or mirror270"
    )
    scenario.add_argument("--orientation", type=_orientation, metavar="NAME", help=about)

    replay = command("replay", "replay:replay", "show a recording")
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.add_argument("--verify", action="store_true", help="check it, with no window")

    bot = command("bot", "bot:bot", "have the bot play whole games")
    bot.add_argument("--seeds", type=_range, required=True, metavar="A..B")
    bot.add_argument("--class", dest="hero_class", metavar="C", help="by default, each in turn")
    bot.add_argument("--jobs", type=_jobs, metavar="N", help="by default, one for each core")
    bot.add_argument("--record", type=Path, metavar="DIR", help="where to write recordings")
    bot.add_argument("--json", action="store_true", help="print a line of JSON for each game")
    _add_challenge_option(bot, argparse.SUPPRESS)
    _add_adventure_options(bot, argparse.SUPPRESS)
    add_route_option(bot)
    bot.add_argument("--path", type=str.lower, default="", help="take this path, with its class")
    habit = bot.add_mutually_exclusive_group()
    habit.add_argument("--habit", type=str.lower, choices=HABITS, help="play with one bad habit")
    habit.add_argument(
        "--charge", dest="habit", action="store_const", const="charge", help="as --habit charge"
    )
    habit.add_argument("--player", metavar="MODULE:NAME", help="play your own function instead")
    bot.add_argument("--map", dest="task", type=Path, metavar="FILE", help="a map or a scenario")
    bot.add_argument("--one-level", action="store_true", help="win by getting past the first level")

    maps = commands.add_parser("map", help="check, convert and generate maps")
    mods = commands.add_parser("mod", help="start, check, pack, install, list and remove mods")
    commands = maps.add_subparsers(title="commands", metavar="COMMAND", required=True)
    check = command("check", "map_check:check", "report the faults of levels and vaults")
    check.add_argument("files", nargs="+", type=Path, metavar="FILE")

    convert = command("convert", "map_convert:convert", "write a map in another format")
    convert.add_argument("source", type=Path, metavar="IN", help=".map, .txt, .xp or a Tiled map")
    convert.add_argument("target", type=Path, metavar="OUT", help=".map, .xp or .png")
    convert.add_argument(
        "--space",
        choices=("outside", "floor"),
        help="what spaces and empty cells are in a file that is no .map; by default, outside",
    )
    convert.add_argument("--tiles", action="store_true", help="draw a .png in tiles, not glyphs")

    generate = command("generate", "map_generate:generate", "write games' levels as .map files")
    generate.add_argument("--seeds", type=_range, required=True, metavar="A..B")
    generate.add_argument("--depths", type=_range, metavar="C..D", help="by default, all of them")
    generate.add_argument("--climb", action="store_true", help="the way home, not the way down")
    add_route_option(generate)
    generate.add_argument("--out", type=Path, required=True, metavar="DIR")

    commands = mods.add_subparsers(title="commands", metavar="COMMAND", required=True)
    new = command("new", "mods:new", "start a small working mod")
    new.add_argument("path", type=Path, metavar="DIR")
    about = "make it an adventure of two levels"
    new.add_argument("--adventure", dest="as_adventure", action="store_true", help=about)
    check = command("check", "mods:check", "report all of a mod's faults, and run its tests")
    check.add_argument("path", type=Path, metavar="PATH", help="a folder or a zip")
    pack = command("pack", "mods:pack", "zip a mod, to give to someone")
    pack.add_argument("path", type=Path, metavar="DIR")
    about = "by default DIR.zip, beside the folder"
    pack.add_argument("target", type=Path, nargs="?", metavar="OUT.zip", help=about)
    install = command("install", "mods:install", "check a mod, and put it among yours")
    install.add_argument("path", type=Path, metavar="PATH", help="a folder or a zip")
    command("list", "mods:list_mods", "list the mods and adventures, and what each changes")
    remove = command("remove", "mods:remove", "take a mod out of yours, and keep it aside")
    remove.add_argument("id", metavar="ID", help="as 'mod list' gives it")
    for writer in (convert, generate, bot, pack, install):
        writer.add_argument("--force", action="store_true", help="replace files that exist")
    return parser


def _add_start_options(parser: argparse.ArgumentParser, default: str | None = None) -> None:
    add = partial(parser.add_argument, default=default)
    add("--seed", type=_seed, metavar="N", help="go straight into a new game")
    add("--map", type=Path, metavar="FILE", help="play a map in the text format")
    add("--explorer", action="store_true", help="start a game that can be rewound")
    _add_challenge_option(parser, default)
    _add_adventure_options(parser, default)


def _add_challenge_option(parser: argparse.ArgumentParser, default: str | None) -> None:
    told = "start a game on this rung of the ladder, or the gentle setting"
    parser.add_argument("--challenge", default=default, metavar="N|gentle", help=told)


def add_route_option(parser: argparse.ArgumentParser) -> None:
    """Add `--route`, whose ids `Content.route_of` reads."""
    told = "take this region at its fork; may be repeated"
    parser.add_argument("--route", action="append", default=[], metavar="REGION", help=told)


def _add_adventure_options(parser: argparse.ArgumentParser, default: str | None) -> None:
    add = partial(parser.add_argument, default=default)
    add("--adventure", metavar="ID", help="go straight into it: a mod's id, or its path")
    add("--level", metavar="ID", help="start the adventure at this level")


def add_mod_option(parser: argparse.ArgumentParser, dest: str = "mods") -> None:
    """Add `--mod PATH`. Run the command within `using_home` for it to count."""
    about = "add a mod from a folder or a zip, without installing it; may be repeated"
    parser.add_argument(
        "--mod", dest=dest, type=Path, action="append", default=[], metavar="PATH", help=about
    )


def _checked(read: Callable[..., object], *arguments: object) -> object:
    """Read an option's value. argparse would hide the cause of a plain ValueError."""
    try:
        return read(*arguments)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _seed(text: str) -> object:
    from roguelike.base.rng import MAX_SEED

    return _checked(parse_number, text, "a seed", 0, MAX_SEED)


def _range(text: str) -> object:
    from roguelike.base.rng import MAX_SEED

    return _checked(parse_range, text, "the range", MAX_SEED)


def _jobs(text: str) -> object:
    return _checked(parse_number, text, "the number of jobs", 1, MAX_JOBS)


def _orientation(text: str) -> str:
    from roguelike.maps.orientation import ORIENTATIONS

    if text not in (names := [orientation.name for orientation in ORIENTATIONS]):
        raise argparse.ArgumentTypeError(unknown("orientation", text, names))
    return text
