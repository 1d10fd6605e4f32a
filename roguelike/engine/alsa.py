"""Linux's sound library prints its troubles itself, such as that there is no sound card."""

import ctypes
from contextlib import suppress
from functools import cache

_IGNORE = ctypes.CFUNCTYPE(None)(lambda: None)


@cache
def hush_alsa() -> None:
    """Stop ALSA from printing to the terminal."""
    with suppress(OSError, AttributeError):  # Other systems have no such library.
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_IGNORE)
