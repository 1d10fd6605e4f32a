"""Reading scores. docs/sound.md has the format."""

import re
from pathlib import Path

from msgspec import Struct

from roguelike.base.errors import InputError, unknown
from roguelike.ui.sound.voices import VOICES, Voice

SETTINGS = {"tempo": (20, 6000), "room": (0, 100)}
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11, "#": 1, "b": -1, "": 0}
LOWEST_PITCH, HIGHEST_PITCH = 24, 119  # C1 and B8.
MOST_NOTES, LONGEST_NOTE = 5000, 32
NAME = r"[a-z][a-z0-9_]*"
PITCH = re.compile(r"([A-G])([#b]?)(\d)")
PHRASE = re.compile(rf"({NAME})(?:\^(-?\d\d?))?(?:\*(\d\d?))?")


class Note(Struct, frozen=True):
    beat: float
    beats: float
    pitches: tuple[int, ...]


class Phrase(Struct, frozen=True):
    """A run of notes, which a score may name and reuse."""

    notes: list[Note]
    beats: float


class Part(Struct, frozen=True):
    """A phrase, and the voice that plays it."""

    voice: Voice
    loudness: float  # From 0 to 1.
    pan: float  # From -1, on the left, to 1.
    phrase: Phrase


class MusicScore(Struct):
    tempo: float = 60
    room: float = 0
    parts: list[Part] = []


def parse_scores(text: str, path: Path) -> dict[str, MusicScore]:
    """Read a score for each `[heading]`. What comes before any takes the file's name."""
    score = MusicScore()
    scores, phrases = {path.stem.lower(): score}, dict[str, Phrase]()
    for number, line in enumerate(text.split("\n"), 1):
        try:
            match re.sub(r"(^|\s)#.*", "", line).split():
                case []:
                    pass
                case [heading] if re.fullmatch(rf"\[{NAME}\]", heading):
                    if heading[1:-1] in scores:
                        raise ValueError(f"there is already a score called {heading}")
                    score = scores[heading[1:-1]] = MusicScore(score.tempo, score.room)
                case [setting, value] if setting in SETTINGS:
                    setattr(score, setting, _number(setting, value, *SETTINGS[setting]))
                case [name, "=", *words] if re.fullmatch(NAME, name):
                    phrases[name] = _phrase(words, phrases)
                case [voice, loudness, pan, ":", *words]:
                    score.parts.append(_part(voice, loudness, pan, _phrase(words, phrases)))
                case _:
                    raise ValueError(
                        "expected 'tempo N', 'room N', 'name = NOTES', "
                        "'VOICE LOUDNESS PAN : NOTES' or '[name]'"
                    )
        except ValueError as error:
            raise InputError(f"{path}:{number}: {error}") from error
    return scores


def _part(voice: str, loudness: str, pan: str, phrase: Phrase) -> Part:
    if voice not in VOICES:
        raise ValueError(unknown("voice", voice, VOICES))
    if not phrase.notes:
        raise ValueError("this part has no notes")
    strength, side = _number("loudness", loudness, 0, 100), _number("pan", pan, -100, 100)
    return Part(VOICES[voice], strength / 100, side / 100, phrase)


def _phrase(words: list[str], phrases: dict[str, Phrase]) -> Phrase:
    notes: list[Note] = []
    beat = 0.0
    for word in words:
        if word.startswith("@"):
            beat = _number(f"the beat after @, at beat {beat:g},", word[1:], beat - 1e-6, 9999)
        elif found := PHRASE.fullmatch(word):
            if found[1] not in phrases:
                raise ValueError(unknown("phrase", found[1], phrases))
            inner, shift = phrases[found[1]], int(found[2] or 0)
            for _ in range(int(found[3] or 1)):
                notes += [_moved(note, beat, shift) for note in inner.notes]
                beat += inner.beats
        elif word != "|":
            chord, colon, length = word.partition(":")
            beats = _number(f"the length of {chord}", length, 0.1, LONGEST_NOTE) if colon else 1
            if chord != "-":
                notes.append(Note(beat, beats, tuple(map(_pitch, chord.split("+")))))
            beat += beats
        if len(notes) > MOST_NOTES:
            raise ValueError(f"this line has over {MOST_NOTES} notes")
    return Phrase(notes, beat)


def _moved(note: Note, beats: float, semitones: int) -> Note:
    pitches = tuple(_playable(p + semitones) for p in note.pitches) if semitones else note.pitches
    return Note(note.beat + beats, note.beats, pitches)


def _pitch(word: str) -> int:
    if not (found := PITCH.fullmatch(word)):
        raise ValueError(f"{word!r} is not a note, such as C4, F#3 or Bb5")
    return _playable(SEMITONES[found[1]] + SEMITONES[found[2]] + 12 * (int(found[3]) + 1))


def _playable(pitch: int) -> int:
    if not LOWEST_PITCH <= pitch <= HIGHEST_PITCH:
        raise ValueError("a note must lie between C1 and B8")
    return pitch


def _number(what: str, word: str, low: float, high: float) -> float:
    if not re.fullmatch(r"-?\d*\.?\d+", word) or not low <= float(word) <= high:
        raise ValueError(f"{what} must be a number from {low:g} to {high:g}, not {word!r}")
    return float(word)
