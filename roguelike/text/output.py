"""Writing to standard output and standard error, which may be closed, full or a terminal."""

import errno
import os
import sys
from typing import TextIO

from roguelike.base.text import printable_lines, readable


class OutputError(OSError):
    """Standard output cannot be written."""

    @property
    def reader_left(self) -> bool:
        """Whether the reader has gone: `| head` (EINVAL on Windows), or a terminal's hang-up."""
        return self.errno in (errno.EPIPE, errno.EINVAL, errno.EIO)


def say(text: str) -> None:
    """Print with no escape codes, since the text may hold a mod's words or a file's name."""
    if sys.stdout is None:
        raise OutputError(errno.EBADF, "it is closed")
    try:
        sys.stdout.write(printable_lines(readable(text)) + "\n")
        sys.stdout.flush()
    except OSError as error:
        raise OutputError(error.errno, error.strerror) from error


def complain(fault: object) -> None:
    """As `say`, but to standard error. If that fails there is nobody left to tell."""
    try:
        sys.stderr.write(printable_lines(readable(str(fault))) + "\n")
        sys.stderr.flush()
    except OSError:
        discard(sys.stderr)


def discard(stream: TextIO | None) -> None:
    """Throw away a broken stream's text, or Python would try to flush it again on its way out."""
    if stream:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
