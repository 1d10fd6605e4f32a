"""A mod's sprites and music, which are then drawn and synthesised."""

from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

from fuzz.harness import Case, patience, works_or_names
from fuzz.monkey import Monkey
from fuzz.mutation import damaged_text
from fuzz.scratch_content import content_having
from roguelike.base.errors import Faults
from roguelike.engine.screenshots import frame_pixels
from roguelike.engine.tiles import sprite_files
from roguelike.engine.tiles.palette import COLOURS, INKS, TINTS
from roguelike.loop.new_game import world_of_map
from roguelike.maps.reading import parse_map
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.map.art import art_of
from roguelike.ui.mod_media import check_media
from roguelike.ui.sound import synthesis
from roguelike.ui.sound.scores import EFFECTS, parse_scores
from roguelike.ui.sound.voices import VOICES

SCENE = """-- map --
#########
#.@g.~~.#
#t.,,~+*#
#########
-- legend --
@ = hero class=warden status=burning:9
g = goblin
t = dagger
, = grass
~ = shallow_water
* = sconce
"""
SHOWN = {
    "terrain": ("floor", "wall", "door", "grass", "shallow_water", "sconce", "floor@undercroft"),
    "monsters": ("goblin",), "heroes": ("warden", "hero"), "items": ("dagger", "torch"),
    "held": ("torch", "mace", "sword"),
}  # fmt: skip


@cache
def _names(group: str) -> list[str]:
    return [name for each, name in sprite_files.load_sprites() if each == group]


@cache
def _terrain_in(*styles: str) -> list[str]:
    sprites = sprite_files.load_sprites()
    return [name for name in _names("terrain") if sprites["terrain", name].style in styles]


def _sprite(rng: Random, group: str, name: str) -> str:
    style = rng.choice([*filter(None, sprite_files.OPTIONS)]) if group == "terrain" else ""
    words = [style]
    for key in (key for key in sprite_files.OPTIONS[style] if rng.random() < 0.3):
        if key in sprite_files.INK_OPTIONS:
            words.append(f"{key}={rng.choice([*COLOURS, '-'])}")
        elif key in sprite_files.SPRITE_OPTIONS:
            bases = rng.choice((["floor", "shallow_water"], _terrain_in("patch", "floor")))
            words.append(
                f"{key}={rng.choice(bases if key == 'on' else _terrain_in('decal', 'prop'))}"
            )
        else:
            words.append(key)
    sides = (16,) if style in sprite_files.WHOLE_CELL else (1, 2, 7, 15, 16, 16 if style else 32)
    width, height, frames = rng.choice(sides), rng.choice(sides), rng.choice((1, 1, 2, 3, 8))
    inks = rng.choice((".", "-", "." * 40 + "k", INKS.replace(TINTS, "") if style else INKS))
    rows = [
        " ".join("".join(rng.choices(inks, k=width)) for _ in range(frames)) for _ in range(height)
    ]
    return "\n".join([f"== {name} [{' '.join(words)}]", *rows, ""])


def sprites(case: Case) -> None:
    rng, files, marks = case.rng, [], case.rng.sample(_names("marks"), 6)
    for group in sprite_files.GROUPS:
        names = (
            rng.sample(SHOWN[group], rng.randint(1, len(SHOWN[group]))) if group in SHOWN else marks
        )
        files.append((f"sprites/{group}.txt", "".join(_sprite(rng, group, n) for n in names[:3])))
    if rng.random() < 0.3:
        path, text = files.pop(rng.randrange(len(files)))
        files.append((path, damaged_text(rng, text, ["on", "wall", "patch", "moves", "floor"])))
    with content_having(sprite_files=tuple(files)) as content, patience():
        with works_or_names(case, ".txt", with_line=True):
            check_media(content, faults := Faults())
            faults.raise_any()
        # A run that is under way is drawn even with sprites that are at fault.
        launch.start(app := App(), world_of_map(parse_map(SCENE, "scene", content), 1))
        app.settings.tiles = True
        app.stack.settle()
        (monkey := Monkey(case.uncounted(), app)).draw()
        frame_pixels(monkey.console, 16)
        for name in marks:
            art_of(content).mark(name)
        monkey.play(3)


def _notes(rng: Random, phrases: list[str]) -> str:
    words = []
    for _ in range(rng.randint(1, 4)):
        if phrases and rng.random() < 0.5:
            shift, times = rng.choice(("", "", "", "^1")), rng.choice(("", "*0", "*2", "*9", "*99"))
            words.append(rng.choice(phrases) + shift + times)
        else:
            chord = "+".join(
                rng.choices(("C1", "F#4", "Bb8"), k=rng.choice((1,) * 20 + (3, 8, 900)))
            )
            words.append(
                rng.choice((chord, chord, "-")) + rng.choice(("", ":.1", ":.1", ":2", ":32"))
            )
    return " ".join(words) + rng.choice(("",) * 12 + (" @9999",))


def music(case: Case) -> None:
    rng, phrases = case.rng, list[str]()
    lines = [f"tempo {rng.choice((20, 90, 600, 6000))}", f"room {rng.choice((0, 100))}"]
    for name in "abc"[: rng.randrange(4)]:
        lines.append(f"{name} = {_notes(rng, phrases)}")
        phrases.append(name)
    for _ in range(rng.randint(1, 3)):
        place = f"{rng.choice((0, 50, 100))} {rng.choice((-100, 0, 100))}"
        lines.append(f"{rng.choice(list(VOICES))} {place} : C4:.1 {_notes(rng, phrases)}")
    text, path = "\n".join(lines), Path(f"{rng.choice((EFFECTS, 'tune', 'tune'))}.score")
    text = damaged_text(rng, text, [*VOICES, "tempo"]) if rng.random() < 0.2 else text
    with works_or_names(case, path, with_line=True), patience():
        for score in parse_scores(text, path).values():
            blocks = [synthesis.effect(score)] if path.stem == EFFECTS else synthesis.tune(score)
            assert all(np.abs(block).max() <= 1 for block in islice(blocks, 3))
