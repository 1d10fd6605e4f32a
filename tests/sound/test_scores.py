import re
from itertools import islice

import numpy as np
import pytest

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder, read_text
from roguelike.engine.audio import BLOCK, RATE
from roguelike.ui.sound import synthesis
from roguelike.ui.sound.library import ScoreLibrary, music_folder
from roguelike.ui.sound.scores import Note, Phrase, parse_scores
from roguelike.ui.sound.speaker import SOUNDS, URGENT

TUNES = {path.stem for path in music_folder().glob("*.score")} - {"effects"}


def read_scores(path):
    return parse_scores(read_text(path), path)


@pytest.fixture
def score_of(tmp_path):
    def read(text):
        (tmp_path / "air.score").write_text(text)
        return read_scores(tmp_path / "air.score")["air"]

    return read


def played(score, seconds):
    return np.hstack(list(islice(synthesis.tune(score), int(seconds * RATE / BLOCK))))


def test_a_burst_of_notes_is_not_all_held_at_once(score_of, monkeypatch):
    made, tone = [], synthesis.tone
    monkeypatch.setattr(synthesis, "tone", lambda *note: made.append(note) or tone(*note))
    next(synthesis.tune(score_of("tempo 6000\na = C4:.1\nping 9 0 : a*99 @999")))
    assert len(made) == synthesis.MOST_RINGING


def test_phrases_repeat_transpose_and_rest(score_of):
    (part,) = score_of("a = C4+F#4:2 - # A remark.\nharp 50 0 : a*2 | a^-12 @16").parts
    notes = [Note(0, 2, (60, 66)), Note(3, 2, (60, 66)), Note(6, 2, (48, 54))]
    assert part.phrase == Phrase(notes, 16)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hrap 50 0 : C4", "did you mean 'harp'"),
        ("harp 50 0 : H4", "not a note"),
        ("harp 50 0 : C0", "between C1 and B8"),
        ("harp 50 0 : C4:0", "the length of C4"),
        ("harp 50 0 : C4:8 @4", "at beat 8"),
        ("harp 50 0 : verse", "unknown phrase"),
        ("harp 50 0 : -", "no notes"),
        ("harp 50 0 : a*99 a*99", "over 5000 notes"),
        ("b = @9999 -", "over 9999 beats"),
        ("b = C4" + "+C4" * 12, "at most 12 notes"),
        ("harp loud 0 : C4", "loudness must be"),
        ("tempo nan", "tempo must be"),
        ("[air]", "already a score"),
        ("harp C4", "expected"),
    ],
)
def test_a_fault_is_given_with_its_line(score_of, line, cause):
    with pytest.raises(InputError, match=rf"air\.score:2: .*{cause}"):
        score_of(f"a = {'C4 ' * 30}\n{line}")


def test_a_broken_score_is_reported_and_silent(tmp_path, caplog):
    (tmp_path / "air.score").write_text("harp")
    assert not next(ScoreLibrary(tmp_path).tune("air")).any()
    assert "air.score:1" in caplog.text


def test_a_note_has_its_pitch_time_and_side_on_every_lap(score_of):
    left, right = played(score_of("tempo 120\nping 50 -100 : - A4 @4"), 4)
    assert not right.any()
    for lap in (left[: 2 * RATE], left[2 * RATE :]):
        assert np.flatnonzero(lap)[0] / RATE == pytest.approx(0.5, abs=0.001)
        assert np.abs(np.fft.rfft(lap, RATE)).argmax() == 440


def test_a_room_rings_on(score_of):
    dry, wet = (played(score_of(f"room {n}\nping 50 0 : A4 @8"), 2)[:, -BLOCK:] for n in (0, 80))
    assert not dry.any()
    assert np.abs(wet).max() > 1e-5


def test_a_careless_score_cannot_clip(score_of):
    assert 0.99 < np.abs(played(score_of("horn 100 0 : C4+E4+G4\n" * 5), 1)).max() <= 1


@pytest.mark.parametrize("name", sorted(TUNES))
def test_a_tune_is_gentle_and_has_no_clicks_through_its_repeat(name):
    score = read_scores(music_folder() / f"{name}.score")[name]
    seconds = max(part.phrase.beats for part in score.parts) * 60 / score.tempo
    samples = played(score, seconds + 3)
    assert seconds > 60
    assert 0.2 < np.abs(samples).max() < 0.9
    # A click has every frequency in it. The tunes have next to nothing at the very top.
    assert np.abs(np.diff(samples[0], 16)).max() / 2**16 < 0.002


def test_every_cue_and_region_has_a_score(content):
    library = ScoreLibrary(music_folder())
    for name in {*SOUNDS, *URGENT, "heal", "zap", "sealed", "flight", "bolt", "burst"}:
        samples = np.abs(library.effect(name))
        assert 0.05 < samples.max() < 0.95, name
        assert samples[:, [0, 1, -1]].max() < 0.001, name
    assert {*content.regions, "title", "boss", "victory"} <= TUNES


def test_the_manuals_example_plays(score_of):
    manual = (data_folder().parent / "docs" / "art.md").read_text()
    assert played(score_of(re.search(r"```text\n(.*?)```", manual, re.S)[1]), 1).any()
