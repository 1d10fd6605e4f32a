"""Saving the whole stack, and bringing it back."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, get_origin

from msgspec import convert, msgpack

from roguelike.base.files import write_atomically
from roguelike.engine.screens import Details
from roguelike.engine.state import Push, Restore, State, state_types


def encode_states(states: list[State[Any]], enc_hook: Callable[[Any], Any] | None = None) -> bytes:
    """Return a stack as MessagePack. The hook is msgspec's, for fields of your own types."""
    return msgpack.encode(states, enc_hook=enc_hook)


def decode_states(data: bytes, dec_hook: Callable[[Any, Any], Any] | None = None) -> Restore:
    """Return the transition that brings back an encoded stack, or raise `ValueError`."""
    types = state_types()

    def from_plain(wanted: Any, plain: Any) -> object:
        if get_origin(wanted) is not State and dec_hook:
            return dec_hook(wanted, plain)
        tag = convert(plain, dict[str, Any]).get("type")
        if not isinstance(tag, str) or tag not in types:
            raise ValueError(f"unknown screen {tag!r}")
        return convert(plain, types[tag], dec_hook=from_plain)

    return Restore(msgpack.decode(data, type=list[State[Any]], dec_hook=from_plain))


def save_stack(states: list[State[Any]], path: Path) -> Push | None:
    """Write a stack in place of any earlier save. If that fails, return a screen that says why."""
    try:
        write_atomically(path, encode_states(states), force=True)
    except OSError as error:
        return Push(Details("Cannot save", f"{path}: {error.strerror}"))
    return None


def load_stack(path: Path) -> Restore | Push:
    """Return the transition to a saved stack, or to a screen that says why it cannot be read."""
    try:
        return decode_states(path.read_bytes())
    except OSError as error:
        return Push(Details("Cannot load", f"{path}: {error.strerror}"))
    except (ValueError, RecursionError) as error:
        return Push(Details("Cannot load", f"{path} is damaged: {error}"))
