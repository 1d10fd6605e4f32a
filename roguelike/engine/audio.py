"""The mixer: one tune at a time, cross-faded, and a few effects above it.

The game only posts requests. A worker thread opens the device, asks for samples and queues them,
so that none of this comes between a key and its frame. Only SDL's audio subsystem is started on the
main thread, as SDL requires.
"""

import ctypes
import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import cache
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray
from tcod.sdl.audio import AudioDevice, AudioStream, get_default_playback

Samples: TypeAlias = NDArray[np.float32]  # A row for each ear, within -1 to 1.

RATE = 22050
BLOCK = 4096  # Samples in each piece of a tune.
LEAD = 0.25  # Seconds of music in hand when more is made.
FADE = 2.5  # Seconds.
# The shares of full scale add up to less than 1, so nothing can clip.
MUSIC_SHARE, EFFECT_SHARE, EFFECT_CHANNELS = 0.3, 0.16, 4
STAGGER = 0.08  # Seconds between effects that are asked for together.
LATEST = 0.3  # An effect that would wait longer than this for a channel is dropped.
_IGNORE = ctypes.CFUNCTYPE(None)(lambda: None)


class Library(Protocol):
    """Where the mixer gets its samples."""

    def tune(self, name: str) -> Iterator[Samples]:
        """Yield a tune's blocks, without end."""

    def effect(self, name: str) -> Samples:
        """Return the whole of a sound effect."""


class CrossFade:
    """Mixes tunes. The wanted one rises as the others fall, so their sum is never louder."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._playing: dict[str, tuple[Iterator[Samples], float]] = {}
        self._volume = 0.0

    @property
    def sounding(self) -> bool:
        """Whether any tune is still playing or fading."""
        return bool(self._playing)

    def block(self, wanted: str, volume: float) -> Samples | None:
        """Return the next piece of music, or None once all is silent."""
        if wanted and volume and wanted not in self._playing:
            self._playing[wanted] = (self._library.tune(wanted), 0)
        if not self.sounding:
            return None
        mixed, step = np.zeros((2, BLOCK), np.float32), BLOCK / RATE / FADE
        for name, (blocks, before) in list(self._playing.items()):
            after = min(before + step, 1) if name == wanted else max(before - step, 0)
            mixed += next(blocks) * _ramp(before * self._volume, after * volume)
            self._playing[name] = (blocks, after)
            if not after * volume:
                del self._playing[name]
        self._volume = volume
        return mixed


class Mixer:
    """Plays music and effects. It opens a device only when needed, and can do without one."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._music = ("", 0.0)
        self._closed = False
        self._requests: SimpleQueue[tuple[Sequence[str], float]] = SimpleQueue()
        self._started = False
        self._worker: Thread | None = None

    def set_music(self, name: str, volume: float) -> None:
        """Fade to a tune, or to silence if the name is empty. Volumes run from 0 to 1."""
        music = (name if volume else "", volume)
        if music != self._music:
            self._music = music
            if music[0] or self._started:
                self._post((), 0)

    def play(self, effects: Sequence[str], volume: float) -> None:
        """Play these effects, each just after the one before."""
        if effects and volume:
            self._post(effects, volume)

    def close(self) -> None:
        """Fade out, and close the device."""
        self._closed = True
        if self._worker:
            self._post((), 0)
            self._worker.join(timeout=2)  # A stuck driver must not keep the game open.

    def _post(self, effects: Sequence[str], volume: float) -> None:
        if not self._started:
            self._start()
        if self._worker and self._worker.is_alive():
            self._requests.put((effects, volume))

    def _start(self) -> None:
        self._started = True
        _silence_alsa()
        try:
            playback = get_default_playback()  # This starts the subsystem.
        except RuntimeError as error:
            logging.getLogger(__name__).info("playing without sound: %s", error)
            return
        self._worker = Thread(target=self._work, args=(playback,), name="audio", daemon=True)
        self._worker.start()

    def _work(self, playback: AudioDevice) -> None:
        try:
            with ExitStack() as opened:
                device = opened.enter_context(closing(playback.open()))
                music, *channels = (
                    opened.enter_context(closing(device.new_stream(np.float32, 2, RATE)))
                    for _ in range(1 + EFFECT_CHANNELS)
                )
                self._feed(music, channels)
                for gain in np.linspace(1, 0, 16):  # Stopping dead would click.
                    device.gain = float(gain) ** 2
                    time.sleep(0.008)
        except RuntimeError as error:
            logging.getLogger(__name__).info("playing without sound: %s", error)

    def _feed(self, music: AudioStream, channels: list[AudioStream]) -> None:
        fade = CrossFade(self._library)
        while not self._closed:
            while music.queued_samples < LEAD * RATE + BLOCK:
                if (block := fade.block(*self._music)) is None:
                    break
                music.queue_audio(block.T * MUSIC_SHARE)
            spare = max(music.queued_samples / RATE - LEAD, 0) if fade.sounding else None
            with suppress(Empty):
                self._sound(channels, *self._requests.get(timeout=spare))

    def _sound(self, channels: list[AudioStream], effects: Sequence[str], volume: float) -> None:
        for place, name in enumerate(effects):
            samples = self._library.effect(name) * (volume * EFFECT_SHARE)
            channel = min(channels, key=lambda each: each.queued_samples)
            if (busy := channel.queued_samples) <= LATEST * RATE:
                pause = max(round(place * STAGGER * RATE) - busy, 0)
                channel.queue_audio(np.pad(samples, ((0, 0), (pause, 1))).T)
                channel.flush()


def _ramp(start: float, end: float) -> Samples | float:
    return start if start == end else np.linspace(start, end, BLOCK, False, dtype=np.float32)


@cache
def _silence_alsa() -> None:
    """Stop ALSA from printing to the terminal."""
    with suppress(OSError, AttributeError):  # Other systems have no such library.
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_IGNORE)
