"""Random streams that give the same numbers on every machine and in every version."""

import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, TypeVar

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

T = TypeVar("T")
MAX_SEED = 2**63 - 1
MAX_AMOUNT = 10**6  # Of any number in a definition, so that sums of them fit an array or a save.
Natural = Annotated[int, Meta(ge=0)]
Count = Annotated[int, Meta(ge=1)]


class Stream(Struct, dict=True):
    """Numbers for one purpose, so that drawing from one stream never shifts another.

    Only PCG64's raw output is used: numpy promises that, but not what `Generator` makes of it.
    """

    seed: Natural
    purpose: str
    drawn: Natural = 0

    @cached_property
    def _bits(self) -> "np.random.PCG64":
        return np.random.PCG64([self.seed, zlib.crc32(self.purpose.encode())]).advance(self.drawn)

    def below(self, limit: int) -> int:
        """A number from 0 up to, but not including, `limit`."""
        raw = self._bits.random_raw()
        self.drawn += 1
        return (raw * limit) >> 64

    def between(self, low: int, high: int) -> int:
        """A number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def chance(self, percent: int) -> bool:
        """True, so many times in a hundred."""
        return self.below(100) < percent

    def choice(self, options: Sequence[T]) -> T:
        """One of the options."""
        return options[self.below(len(options))]

    def weighted(self, options: Sequence[tuple[T, int]]) -> T:
        """One of the options, each as often as its weight says."""
        ticket = self.below(sum(weight for _, weight in options))
        for option, weight in options:
            ticket -= weight
            if ticket < 0:
                return option
        raise ValueError("no option has any weight")

    def picks(self, weights: Sequence[int], count: int) -> NDArray[np.intp]:
        """So many weighted choices at once, as indexes. A choice of one draws nothing."""
        if len(weights) == 1:
            return np.zeros(count, np.intp)
        ends = np.cumsum(weights, dtype=np.uint64)
        tickets = self._bits.random_raw(count) % ends[-1]
        self.drawn += count
        return np.asarray(np.searchsorted(ends, tickets, side="right"))

    def take(self, options: list[T]) -> T:
        """Remove a random element, and return it."""
        return options.pop(self.below(len(options)))

    def lucky(self, cells: NDArray[np.intp], chance: NDArray[np.int32] | int) -> NDArray[np.intp]:
        """Those of the cells that make their percentage chance."""
        return cells[self.percents((len(cells),)) < chance]

    def percents(self, shape: tuple[int, ...]) -> NDArray[np.int32]:
        """An array of numbers from 0 to 99."""
        raw = self._bits.random_raw(shape)
        self.drawn += raw.size
        return (raw % 100).astype(np.int32)


class Dice(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """An even spread of results, written `[low, high]` in data files."""

    low: Natural
    high: Annotated[int, Meta(ge=0, le=MAX_AMOUNT)]

    def __post_init__(self) -> None:
        if self.low > self.high:
            raise ValueError("the first number must not be above the second")

    def __str__(self) -> str:
        return f"{self.low}-{self.high}" if self.low < self.high else str(self.low)

    def plus(self, bonus: int) -> "Dice":
        """The same, with both ends raised."""
        return Dice(self.low + bonus, self.high + bonus)

    def roll(self, stream: Stream) -> int:
        """One result."""
        return stream.between(self.low, self.high)
