"""Reading scores. docs/art.md has the format."""

import re
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from roguelike.base.errors import InputError, unknown
from roguelike.ui.sound.voices import VOICES, Voice

SETTINGS = {"tempo": (20, 6000), "room": (0, 100)}
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11, "#": 1, "b": -1, "": 0}
LOWEST_PITCH, HIGHEST_PITCH = 24, 119  # C1 and B8.
EFFECTS = "effects"  # The file whose scores are played once, and are held whole.
MOST_NOTES, MOST_BEATS = 5000, 9999  # In a line.
MOST_NOTES_IN_A_FILE = 50_000
LONGEST_NOTE, LARGEST_CHORD, MOST_PARTS = 32, 12, 32
MOST_NOTES_A_SECOND, LONGEST_EFFECT = 200, 10
NAME = r"[a-z][a-z0-9_]*"
PITCH = re.compile(r"([A-G])([#b]?)(\d)")
PHRASE = re.compile(rf"({NAME})(?:\^(-?\d\d?))?(?:\*(\d\d?))?")


class Note(Struct, frozen=True):
    beat: float
    beats: float
    pitches: tuple[int, ...]


class Phrase(Struct, frozen=True, dict=True):
    """A run of notes, which a score may name and reuse."""

    notes: list[Note]
    beats: float

    @cached_property
    def pitches(self) -> int:
        """How many it sounds, counting each of a chord."""
        return sum(len(note.pitches) for note in self.notes)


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
    is_effects, notes = path.stem.lower() == EFFECTS, 0
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            match re.sub(r"(^|\s)#.*", "", line).split():
                case []:
                    continue
                case [heading] if re.fullmatch(rf"\[{NAME}\]", heading):
                    if heading[1:-1] in scores:
                        raise ValueError(f"there is already a score called {heading}")
                    score = scores[heading[1:-1]] = MusicScore(score.tempo, score.room)
                case [setting, value] if setting in SETTINGS:
                    setattr(score, setting, _number(setting, value, *SETTINGS[setting]))
                case [name, "=", *words] if re.fullmatch(NAME, name):
                    phrases[name] = _phrase(words, phrases)
                    notes += len(phrases[name].notes)
                case [voice, loudness, pan, ":", *words]:
                    score.parts.append(_part(voice, loudness, pan, _phrase(words, phrases)))
                    notes += len(score.parts[-1].phrase.notes)
                case _:
                    raise ValueError(
                        "expected 'tempo N', 'room N', 'name = NOTES', "
                        "'VOICE LOUDNESS PAN : NOTES' or '[name]'"
                    )
            if notes > MOST_NOTES_IN_A_FILE:
                raise ValueError(f"the file is over the limit of {MOST_NOTES_IN_A_FILE:,} notes")
            _check_size(score, is_effects)
        except ValueError as error:
            raise InputError(f"{path}:{number}: {error}") from error
    return scores


def _check_size(score: MusicScore, is_effect: bool) -> None:
    """Refuse what could not be synthesised as fast as it is played."""
    if len(score.parts) > MOST_PARTS:
        raise ValueError(f"a score can have at most {MOST_PARTS} parts")
    phrases, beats_a_second = [part.phrase for part in score.parts], score.tempo / 60
    if is_effect and any(each.beats > LONGEST_EFFECT * beats_a_second for each in phrases):
        raise ValueError(f"an effect can last at most {LONGEST_EFFECT} seconds")
    if sum(each.pitches / each.beats for each in phrases) * beats_a_second > MOST_NOTES_A_SECOND:
        raise ValueError(f"the score is over the limit of {MOST_NOTES_A_SECOND} notes a second")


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
            beat = _number(
                f"the beat after @, at beat {beat:g},", word[1:], beat - 1e-6, MOST_BEATS
            )
        elif found := PHRASE.fullmatch(word):
            if found[1] not in phrases:
                raise ValueError(unknown("phrase", found[1], phrases))
            inner, shift = phrases[found[1]], int(found[2] or 0)
            for _ in range(int(found[3] or 1)):
                if len(notes) > MOST_NOTES:
                    break
                notes += [_moved(note, beat, shift) for note in inner.notes]
                beat += inner.beats
        elif word != "|":
            chord, colon, length = word.partition(":")
            beats = _number(f"the length of {chord}", length, 0.1, LONGEST_NOTE) if colon else 1
            if chord.count("+") >= LARGEST_CHORD:
                raise ValueError(f"a chord can have at most {LARGEST_CHORD} notes")
            if chord != "-":
                notes.append(Note(beat, beats, tuple(map(_pitch, chord.split("+")))))
            beat += beats
        if len(notes) > MOST_NOTES:
            raise ValueError(f"this line has over {MOST_NOTES} notes")
        if beat > MOST_BEATS:
            raise ValueError(f"this line has over {MOST_BEATS} beats")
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
