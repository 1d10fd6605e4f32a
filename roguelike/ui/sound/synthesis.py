"""From a score to samples, a block at a time. A tune is never held whole, and has no seam."""

import heapq
import itertools
from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from roguelike.engine.audio import BLOCK, RATE, Samples
from roguelike.ui.sound.scores import MusicScore, Part
from roguelike.ui.sound.voices import tone

ECHO_BLOCKS = 12  # About two seconds.
KNEE = 0.8  # The limiter leaves anything quieter alone.
LIGHTEST_TOUCH = 0.8
MOST_RINGING = 48  # Notes at once. Each is held whole, so any more are dropped.


class _TimedNote(Struct, frozen=True):
    start: int  # In samples.
    pitch: int
    seconds: float
    part: Part


def tune(score: MusicScore) -> Iterator[Samples]:
    """Synthesise a tune without end. Each part repeats when it runs out, whatever the rest do."""
    return map(limited, _in_room(_dry(score, repeat=True), score.room / 100))


def effect(score: MusicScore) -> Samples:
    """Synthesise a score once through, with no echo."""
    samples = np.hstack([np.zeros((2, 1), np.float32), *_dry(score, repeat=False)])
    return limited(samples[:, : 2 + np.flatnonzero(samples.any(axis=0)).max(initial=0)])


def limited(samples: Samples) -> Samples:
    """Round off peaks, so that even a careless score stays within -1 to 1."""
    size = np.abs(samples)
    if size.max() <= KNEE:
        return samples
    rounded = KNEE + (1 - KNEE) * np.tanh((size - KNEE) / (1 - KNEE))
    return np.where(size > KNEE, np.copysign(rounded, samples), samples)


def _timed_notes(part: Part, tempo: float, repeat: bool) -> Iterator[_TimedNote]:
    beat = 60 / tempo
    for lap in itertools.count() if repeat else [0]:
        for note in part.phrase.notes:
            begins = (lap * part.phrase.beats + note.beat) * beat
            strum = min(part.voice.strum, note.beats * beat / len(note.pitches))
            for place, pitch in enumerate(note.pitches):
                yield _TimedNote(
                    round((begins + place * strum) * RATE), pitch, note.beats * beat, part
                )


def _dry(score: MusicScore, repeat: bool) -> Iterator[Samples]:
    parts = (_timed_notes(part, score.tempo, repeat) for part in score.parts)
    notes = heapq.merge(*parts, key=lambda note: note.start)
    coming, touch = next(notes, None), Random(0)
    ringing: list[tuple[int, NDArray[np.float32], Samples]] = []  # Start, wave, each ear's gain.
    for now in itertools.count(0, BLOCK):
        while coming and coming.start < now + BLOCK:
            part = coming.part
            strength = part.loudness * (touch.uniform(LIGHTEST_TOUCH, 1) if repeat else 1)
            ears = np.array([[min(1 - part.pan, 1)], [min(1 + part.pan, 1)]], np.float32)
            if len(ringing) < MOST_RINGING:
                wave = tone(part.voice, coming.pitch, coming.seconds)
                ringing.append((coming.start, wave, ears * strength))
            coming = next(notes, None)
        if not (ringing or coming or repeat):
            return
        block = np.zeros((2, BLOCK), np.float32)
        for start, wave, ears in ringing:
            piece, at = wave[max(now - start, 0) : now + BLOCK - start], max(start - now, 0)
            block[:, at : at + len(piece)] += ears * piece
        ringing = [each for each in ringing if each[0] + len(each[1]) > now + BLOCK]
        yield block


def _in_room(blocks: Iterator[Samples], wetness: float) -> Iterator[Samples]:
    """Reverberation, by partitioned convolution: each block adds its echo to those to come."""
    echo = _echo()
    due = np.zeros_like(echo)
    overlap = np.zeros((2, BLOCK), np.float32)
    for count, block in enumerate(blocks):
        if block.any():
            spectrum = np.fft.rfft((block[0] + block[1]) * (wetness / 2), 2 * BLOCK)
            for later, piece in enumerate(echo):
                due[(count + later) % ECHO_BLOCKS] += piece * spectrum
        wet = np.fft.irfft(due[count % ECHO_BLOCKS]).astype(np.float32, copy=False)
        due[count % ECHO_BLOCKS] = 0
        yield block + wet[:, :BLOCK] + overlap
        overlap = wet[:, BLOCK:]


@cache
def _echo() -> NDArray[np.complex64]:
    """What the room makes of a click: dying noise, different in each ear. A spectrum to a block."""
    age = np.linspace(0, 1, ECHO_BLOCKS * BLOCK, dtype=np.float32)
    noise = np.random.default_rng(2).standard_normal((2, len(age)), np.float32)
    noise *= np.exp(-5 * age) * (1 - age) * np.minimum(age * 40, 1)
    noise[:, 1:] += noise[:, :-1]  # Stone dulls the high notes.
    noise /= np.sqrt(2 * np.square(noise).sum(axis=1, keepdims=True))
    pieces = noise.reshape(2, ECHO_BLOCKS, BLOCK).swapaxes(0, 1)
    return np.ascontiguousarray(np.fft.rfft(pieces, 2 * BLOCK), np.complex64)
