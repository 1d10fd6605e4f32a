"""Lines in and lines out, and the signals that end a session."""

import codecs
import importlib
import io
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from roguelike.base.text import printable
from roguelike.text.output import say

LONGEST_LINE = 200
ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class Terminal:
    """Standard input and output, and Ctrl-C."""

    def __init__(self) -> None:
        self._holding = self._interactive = self.interrupted = False

    def attach(self) -> None:
        """Take over the process's signals, and turn on line editing if someone is typing."""
        for each in ENDING_SIGNALS:
            signal.signal(each, self._interrupt)
        if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":  # Only once.
            # The C locale claims only ASCII, and what else arrives under it is nearly always UTF-8.
            plain = codecs.lookup(sys.stdin.encoding).name == "ascii"
            sys.stdin.reconfigure(
                encoding="utf-8" if plain else None, errors="replace", newline=None
            )
        self._interactive = all(each and each.isatty() for each in (sys.stdin, sys.stdout))
        if self._interactive:
            with suppress(ImportError):
                importlib.import_module("readline")  # Importing it is what makes input() use it.

    def ignore_signals(self) -> None:
        """Stop answering signals, on the way out, when they could only spoil the save."""
        for each in ENDING_SIGNALS:
            signal.signal(each, signal.SIG_IGN)

    def say(self, text: str) -> None:
        """Print lines unwrapped, since a screen reader pauses at the end of each."""
        for line in filter(None, text.split("\n")):
            say(line)

    def read(self) -> str:
        """The next line. Raises EOFError at the end of input, or if the connection is lost."""
        if not sys.stdin:
            raise EOFError
        try:
            return printable(input("> " if self._interactive else "")[:LONGEST_LINE]).strip()
        except (EOFError, KeyboardInterrupt):
            if self._interactive:
                say("")
            raise
        except OSError as error:
            raise EOFError from error

    @contextmanager
    def uninterrupted(self) -> Iterator[None]:
        """Hold Ctrl-C until the block is over, so that it never cuts a turn or a save in two."""
        self._holding = True
        try:
            yield
        finally:
            self._holding = False
        if self.interrupted:
            raise KeyboardInterrupt

    def _interrupt(self, *_: object) -> None:
        # Only the first counts: a hang-up often comes twice, and the second would stop the save.
        self.ignore_signals()
        self.interrupted = True
        if not self._holding:
            raise KeyboardInterrupt
