"""The instruments. Each is a sum of sine waves that die away."""

from functools import cache
from random import Random
from typing import TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from roguelike.engine.audio import RATE

ROW = 256
HIGHEST = 0.45 * RATE  # Anything above this would fold back as a false note.
GOLDEN = 0.6180339887  # Its multiples spread evenly, and never fall into a pattern.


# Its ratio to the note's frequency, its strength, and the seconds in which it falls to a third.
Partial: TypeAlias = tuple[float, float, float]


class Voice(Struct, frozen=True):
    attack: float  # Seconds.
    release: float  # Seconds for which it rings on after its written length.
    partials: tuple[Partial, ...]
    strum: float = 0  # Seconds between the notes of a chord.


def _held(*strengths: float, waver: float) -> tuple[Partial, ...]:
    """Harmonics, each with a weaker twin a little out of tune, so that the sound breathes."""
    return tuple(
        (harmonic * tuning, strength * share, 20)
        for harmonic, strength in enumerate(strengths, 1)
        for tuning, share in ((1, 1), (1 + waver, 0.35))
    )


def _noise(octaves: float, life: float) -> tuple[Partial, ...]:
    """So many unrelated partials that no pitch is heard."""
    chance = Random(1)
    places = [chance.uniform(-0.5, 0.5) for _ in range(64)]
    return tuple((2 ** (octaves * at), 0.6 - at, life) for at in places)


VOICES = {
    "harp": Voice(0.008, 2, (
        (1, 1, 1.2), (2, 0.35, 0.7), (3, 0.12, 0.4), (4, 0.05, 0.2),
    ), 0.05),
    "lute": Voice(0.006, 0.7, (
        (1, 1, 0.8), (2, 0.6, 0.5), (3, 0.35, 0.3), (4, 0.15, 0.2), (5, 0.08, 0.1),
    ), 0.03),
    "wood": Voice(0.004, 0.5, ((1, 1, 0.25), (4, 0.18, 0.06), (9.2, 0.03, 0.02))),
    "chime": Voice(0.004, 2, ((1, 1, 0.9), (2, 0.15, 0.5), (4.01, 0.07, 0.2)), 0.07),
    "glass": Voice(0.012, 3, ((1, 1, 1.3), (1.003, 0.4, 1.6), (3, 0.06, 0.5)), 0.11),
    "bell": Voice(0.008, 4, (
        (0.5, 0.4, 2.8), (1, 1, 2.2), (1.19, 0.22, 1.2), (1.5, 0.15, 1), (2, 0.4, 1.1),
        (3, 0.1, 0.4),
    )),
    "iron": Voice(0.003, 0.4, ((1, 1, 0.2), (2.76, 0.4, 0.12), (5.4, 0.12, 0.05))),
    "ping": Voice(0.004, 0.2, ((1, 1, 0.14), (2, 0.2, 0.08))),
    "drum": Voice(0.004, 0.3, (
        (1, 1, 0.1), (1.59, 0.6, 0.06), (2.14, 0.4, 0.04), (2.65, 0.25, 0.03),
    )),
    "pad": Voice(1.8, 2.5, _held(1, 0.4, 0.15, 0.05, waver=0.003)),
    "choir": Voice(1.2, 1.8, _held(1, 0.5, 0.4, 0.08, waver=0.005)),
    "flute": Voice(0.14, 0.45, _held(1, 0.15, 0.06, waver=0.002)),
    "horn": Voice(0.09, 0.25, _held(1, 0.7, 0.4, 0.2, 0.08, waver=0.002)),
    "tap": Voice(0.003, 0.08, _noise(2.5, 0.03)),
    "crash": Voice(0.005, 0.5, _noise(3.5, 0.2)),
    "breath": Voice(0.06, 0.14, _noise(1.5, 1)),
}  # fmt: skip


def tone(voice: Voice, pitch: int, seconds: float) -> NDArray[np.float32]:
    """One note, which starts and ends at nothing and peaks at 1 or less. Pitch 69 is 440 Hz."""
    ratios, strengths, lives = np.array(voice.partials).T
    hertz = 440 * 2 ** ((pitch - 69) / 12) * ratios
    held = min(max(seconds, voice.attack), 5 * lives.max())
    rows = int((held + voice.release) * RATE) // ROW + 1
    # A dying sine is exp(rate * t). Splitting t into a row's start and a place within the row
    # turns a sine for every sample into one small product of matrices.
    rates = (2j * np.pi * hertz - 1 / lives) / RATE
    phases = 2j * np.pi * GOLDEN * np.arange(len(rates)) ** 2
    starts = np.exp(np.outer(np.arange(rows) * ROW, rates) + phases) * strengths * (hertz < HIGHEST)
    starts[np.abs(starts) < 1e-9] = 0  # Tiny floats are slow.
    within = np.exp(np.outer(rates, np.arange(ROW)))
    left = np.hstack([starts.real, starts.imag], dtype=np.float32)
    right = np.vstack([within.imag, within.real], dtype=np.float32)
    wave: NDArray[np.float32] = np.einsum("rp,ps->rs", left, right).ravel()  # `@` starts threads.
    wave /= max(wave.max(), -wave.min(), 1e-9)
    rise, fall = _swell(voice.attack), _swell(voice.release)
    wave[: len(rise)] *= rise
    wave[-len(fall) :] *= fall[::-1]
    return wave


@cache
def _swell(seconds: float) -> NDArray[np.float32]:
    return np.sin(np.linspace(0, np.pi / 2, int(seconds * RATE), dtype=np.float32)) ** 2
