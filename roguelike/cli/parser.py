"""The argument parser of the game's and the editor's commands."""

import argparse
import re
from typing import NoReturn

from roguelike.cli.status import UNUSABLE
from roguelike.text.output import complain, say

COLOURS = re.compile(r"\x1b\[[\d;]*m")  # Python 3.14 adds them on a terminal.


class Parser(argparse.ArgumentParser):
    """argparse's own printing would hide a full disk, and repeat a file name's escape codes."""

    def print_help(self, file: object = None) -> None:
        """Write the help to standard output."""
        say(COLOURS.sub("", self.format_help()).rstrip())

    def error(self, message: str) -> NoReturn:
        """Refuse the arguments, and exit."""
        complain(f"{COLOURS.sub('', self.format_usage())}{self.prog}: error: {message}")
        raise SystemExit(UNUSABLE)
