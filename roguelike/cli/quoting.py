"""Writing commands for the player to type."""

import os
import shlex
import subprocess


def as_typed(word: str) -> str:
    """A word for a command line, in quotes if the shell needs them."""
    return subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word)
