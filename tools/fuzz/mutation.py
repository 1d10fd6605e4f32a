"""Small random damage to bytes, to text and to decoded structures."""

import re
from collections.abc import Sequence
from random import Random
from typing import Any

NUMBERS = (
    0, 0, 1, 1, 2, -1, -70, 61, 255, 256, 1025, 2159, 2160, 10**5, 10**9, 2**31, 2**63 - 1,
    -(2**63), 2**64 - 1,
)  # fmt: skip
TEXTS = ("", " ", "\0", "\n", "{0}%s", "字\x1b[2J", "../../x", "²", "W" * 3000)
STRAYS: tuple[Any, ...] = (None, True, 0.5, 1e300, float("nan"), [], {}, [[]], 0, "")


def damaged_bytes(rng: Random, data: bytes) -> bytes:
    start = rng.randrange(len(data) + 1) if rng.random() < 0.7 else rng.randrange(24)
    end = start + rng.choice((0, 1, 1, 1, 4, 40, len(data)))
    patch = rng.choice((b"", rng.randbytes(1), rng.randbytes(4), b"\xff" * 4, b"\0" * 4))
    return data[:start] + patch + data[end:]


def damaged_text(rng: Random, text: str, vocabulary: Sequence[str]) -> str:
    luck = rng.random()
    parts = text.splitlines(keepends=True) if luck < 0.25 else re.findall(r"\w+|\W", text)
    numbers = [index for index, part in enumerate(parts) if part.isdigit()]
    words = [index for index, part in enumerate(parts) if part.isidentifier()]
    if not parts:
        return rng.choice(TEXTS)
    if luck > 0.75 and numbers:
        parts[rng.choice(numbers)] = rng.choice((*map(str, NUMBERS), "9" * 5000, "²", "1e9"))
    elif luck > 0.55 and words:
        parts[rng.choice(words)] = rng.choice(vocabulary)
    else:
        index, other = rng.randrange(len(parts)), rng.choice(parts)
        parts[index] = rng.choice(("", other, other, parts[index] * 2, rng.choice(TEXTS)))
    return "".join(parts)


def damaged_tree(rng: Random, tree: Any) -> Any:
    """A copy with one change, at the end of a random walk down through lists and tables."""
    if not (isinstance(tree, list | tuple | dict) and tree):
        return _damaged_leaf(rng, tree)
    keys = list(tree) if isinstance(tree, dict) else list(range(len(tree)))
    copy: Any = dict(tree) if isinstance(tree, dict) else list(tree)
    weights = [4 if isinstance(tree[k], list | tuple | dict) and tree[k] else 1 for k in keys]
    (key,), luck = rng.choices(keys, weights), rng.random()
    if luck < 0.85:
        copy[key] = damaged_tree(rng, tree[key])
    elif luck < 0.89:
        del copy[key]
    elif luck < 0.96:
        copy[key] = tree[rng.choice(keys)] if luck < 0.94 else rng.choice(STRAYS)
    elif isinstance(tree, dict):
        copy[rng.choice(NUMBERS if isinstance(key, int) else TEXTS)] = tree[key]
    else:
        copy.append(tree[key])
    return copy


def _damaged_leaf(rng: Random, leaf: Any) -> Any:
    match leaf:
        case bool():
            return not leaf
        case int() | float() | None if rng.random() < 0.9:
            return rng.choice(NUMBERS)
        case str():
            return rng.choice(TEXTS)
        case bytes():
            return damaged_bytes(rng, leaf)
        case [] | {} if rng.random() < 0.8:
            number = rng.choice(NUMBERS)
            return {number: rng.choice(([], 1, "torch"))} if leaf == {} else [number]
    return rng.choice(STRAYS)
