"""The mixer, and what SDL's disk driver receives from it and from the whole game."""

import os
import subprocess
import sys
import threading
from itertools import repeat

import numpy as np
import pytest

from roguelike.engine import audio
from roguelike.engine.audio import BLOCK, RATE, CrossFade

DISK_RATE = 44100
UNTIL_WRITTEN = """
import os, pathlib
def written(seconds):
    out = pathlib.Path(os.environ["SDL_AUDIO_DISK_OUTPUT_FILE"])
    return out.exists() and out.stat().st_size > seconds * 44100 * 4
"""
DIN = """
import itertools, time, numpy as np
from roguelike.engine import audio
def sine(hertz, start, count):
    wave = np.sin(2 * np.pi * hertz * (start + np.arange(count)) / audio.RATE)
    return np.array([wave, wave], np.float32)
class Sines:
    def tune(self, name):
        return (sine(300, n, audio.BLOCK) for n in itertools.count(0, audio.BLOCK))
    def effect(self, name):
        return sine(1000, 0, audio.RATE)
audio.FADE, audio.STAGGER = 0.1, 0
mixer = audio.Mixer(Sines())
mixer.set_music("any", 1)
mixer.play(["any"] * 20, {effects})
while not written(0.8):
    time.sleep(0.01)
mixer.close()
"""
# The real command, closed at the title once a second has been played or the mixer has given up.
GAME = """
import threading
from roguelike.cli import main
from roguelike.ui.app import App
after_frame = App.after_frame
def watch(app):
    after_frame(app)
    if app.stack.states[-1].name != "loader":
        workers = [each for each in threading.enumerate() if each.name == "audio"]
        while any(each.is_alive() for each in workers) and not written(1):
            workers[0].join(0.01)
        raise KeyboardInterrupt
App.after_frame = watch
raise SystemExit(main([]))
"""


@pytest.fixture
def output(tmp_path):
    """Runs a program, and returns the left ear of what it played, or None if it opened nothing."""

    def run(program, driver="disk"):
        out = tmp_path / "out.raw"
        env = os.environ | {
            "SDL_AUDIO_DRIVER": driver,
            "SDL_AUDIO_DISK_OUTPUT_FILE": str(out),
            "SDL_VIDEO_DRIVER": "dummy",
        }
        command = [sys.executable, "-c", UNTIL_WRITTEN + program]
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
        assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
        return np.fromfile(out, np.int16)[::2] / 2**15 if out.exists() else None

    return run


def strength(samples, hertz):
    middle = samples[len(samples) // 2 :][: DISK_RATE // 10]
    return np.abs(np.fft.rfft(middle))[hertz // 10] * 2 / len(middle)


class Levels:
    def tune(self, name):
        return repeat(np.full((2, BLOCK), float(name), np.float32))


def test_fades_and_changes_of_volume_are_smooth_and_end_in_silence():
    fade = CrossFade(Levels())
    wishes = [("1", 1)] * 20 + [("-1", 1)] * 5 + [("0.9", 1), ("1", 0.5)] * 3 + [("-1", 0.5)] * 20
    wave = np.hstack([fade.block(*wish) for wish in wishes] + [fade.block("", 0)])[0]
    assert (wave[0], wave.max(), wave[-BLOCK]) == (0, 1, -0.5)
    assert np.abs(np.diff(wave, append=0)).max() < 5 / RATE
    assert fade.block("", 0) is None


def test_everything_at_once_is_heard_and_does_not_clip(output):
    samples = output(DIN.format(effects=1))
    assert strength(samples, 300) > audio.MUSIC_SHARE / 2
    assert strength(samples, 1000) > 0.01
    assert np.abs(samples).max() < 0.97
    assert audio.MUSIC_SHARE + audio.EFFECT_SHARE * audio.EFFECT_CHANNELS < 0.97


def test_effects_have_their_own_volume(output):
    samples = output(DIN.format(effects=0))
    assert strength(samples, 300) > audio.MUSIC_SHARE / 2
    assert strength(samples, 1000) < 0.005


def test_the_title_plays_its_opening_chord(output):
    spectrum = np.abs(np.fft.rfft(output(GAME), 2 * DISK_RATE))
    assert spectrum.max() > 1
    assert min(abs(spectrum.argmax() / 2 - hertz) for hertz in (110, 165)) < 2


def test_sdls_audio_is_started_once_and_on_the_main_thread(monkeypatch):
    threads = []

    def start(subsystem):
        threads.append(threading.current_thread())
        raise RuntimeError("no device")

    monkeypatch.setattr("tcod.sdl.sys.init", start)
    mixer = audio.Mixer(Levels())
    mixer.set_music("1", 1)
    mixer.play(["any"], 1)
    mixer.close()
    assert threads == [threading.main_thread()]


def test_with_no_device_the_game_runs(output):
    assert output(GAME, driver="absent") is None


def test_a_muted_game_opens_no_device(output, home):
    home.settings.parent.mkdir(parents=True, exist_ok=True)
    home.settings.write_text('{"music_volume": 0, "effects_volume": 0}')
    assert output(GAME) is None
