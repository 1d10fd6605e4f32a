"""Seeded, so that a failure can be run again."""

import random
import re
from pathlib import Path

import pytest
from editor.designer import ROOM, VAULT

from roguelike.base.files import data_folder
from roguelike.engine.input import KEY_NAMES, Click, Hover, Key, Release, Scroll
from roguelike_editor import files
from roguelike_editor.actions import BY_KEY
from roguelike_editor.screens import browser

FULL = """\
# Before the header.
title: A test
# Inside the header.
seeds: 1..2

-- legend --
# Before an entry.
g  =  goblin   asleep
x = torch

-- map --
 #####
##@.g##
#..~

#######
-- script --
# Inside the script.
wait 2
expect alive g
"""
GRID = ROOM.removeprefix("-- map --\n")
TEXTS = {
    "comments and a script": FULL,
    "CRLF": FULL.replace("\n", "\r\n"),
    "a BOM": "\ufeff" + FULL,
    "an indent": "".join("    " + line for line in FULL.splitlines(keepends=True)),
    "no final newline": ROOM.rstrip(),
    "no final newline in the legend": VAULT.rstrip(),
    "a bare grid": GRID,
    "a bare grid with no final newline": GRID.rstrip(),
}
BRUSHES = [
    *("wall", "floor", "outside", "outside", "grass", "door", "hero", "goblin asleep"),
    *("torch lit", "2*goblin | floor", "shallow_water, goblin"),
]


def edit_at_random(designer, rng):
    def point():
        return rng.randrange(designer.state.doc.width), rng.randrange(designer.state.doc.height)

    match rng.randrange(9):
        case 0:
            designer.keys("s")
            designer.drag(point(), point())
            designer.keys(rng.choice(["ctrl+x", "ctrl+c", "t", "h", "v", "delete"]))
        case 1:
            designer.keys("ctrl+v", rng.choice("thv"))
            designer.drag(point())
        case 2:
            designer.keys("ctrl+r")
            designer.fill_in(**{side: rng.randint(-1, 2) for side in designer.labels[:4]})
        case 3:
            designer.keys("m")
            designer.fill_in(**rng.choice([{"Title": "Den"}, {"Title": ""}, {"Weight": 3}]))
        case 4:
            designer.keys("e", *["down"] * rng.randrange(5), "enter")
            if designer.stack[-1] == "palette":
                designer.keys("delete", *rng.choice(BRUSHES), "enter")
        case 5:
            designer.keys(rng.choice(["ctrl+z", "ctrl+y", "t"]))
        case _:
            designer.brush(rng.choice(BRUSHES))
            designer.keys(rng.choice("clroi"))
            designer.drag(point(), point(), point())
    while designer.stack != ["editor"]:
        designer.keys("escape")


def meanings(doc):
    return [[doc.meanings[glyph] for glyph in row] for row in doc.glyphs]


def prose(text):
    """Comments, and the script."""
    lines = [line.strip() for line in text.lstrip("\ufeff").splitlines()]
    script = lines.index("-- script --") if "-- script --" in lines else len(lines)
    return [line for line in lines if re.match(r"# [A-Za-z]{2,}\b", line)] + lines[script:]


def check_edits(designer, home, text, rng, edits):
    start = designer.state.doc
    assert designer.saved() == text.encode()
    for _ in range(edits):
        edit_at_random(designer, rng)
    end, written = designer.state.doc, designer.saved().decode()
    reopened = files.open_map(home, designer.path).doc
    assert (meanings(reopened), reopened.header) == (meanings(end), end.header)
    assert [line for line in prose(text) if line not in written] == []
    steps = len(designer.state.history.past)
    designer.keys(*["ctrl+z"] * steps)
    assert designer.state.doc == start
    assert designer.saved() == text.encode()
    designer.keys(*["ctrl+y"] * steps)
    assert designer.state.doc == end
    designer.keys(*["ctrl+z"] * steps)


@pytest.mark.parametrize("name", TEXTS)
def test_edits_read_back_and_undos_restore_the_bytes(edit, home, name):
    designer = edit(TEXTS[name])
    for seed in range(12):
        check_edits(designer, home, TEXTS[name], random.Random(f"{name} {seed}"), 1 + seed)


@pytest.mark.parametrize("path", sorted(data_folder().glob("vaults/*.map")), ids=lambda p: p.stem)
def test_so_they_do_in_every_vault(edit, home, path):
    text = path.read_bytes().decode()
    check_edits(edit(text), home, text, random.Random(path.stem), 4)


@pytest.fixture
def fenced(monkeypatch, tmp_path, home):
    """Random keys could type any path, so the file browser acts only in the test's folders."""
    choose = browser.Browser._choose

    def choose_inside(screen, app, path):
        inside = any(
            Path(path).resolve().is_relative_to(f.resolve()) for f in (tmp_path, home.data)
        )
        return choose(screen, app, path) if inside else None

    monkeypatch.setattr(browser.Browser, "_choose", choose_inside)


def random_input(rng, size):
    def place():
        if rng.random() < 0.6:  # Near the middle, where the map and the menus are.
            return size[0] // 2 + rng.randint(-26, 8), size[1] // 2 + rng.randint(-8, 6)
        return rng.randint(-1, size[0]), rng.randint(-1, size[1])

    keys = rng.choice(
        [list(BY_KEY), KEY_NAMES, ["enter", "down", "up", " ", "escape"], "019-*|,=#~/.é²g"]
    )
    return rng.choice(
        [
            *[[Key(rng.choice(keys))]] * 6,
            [Click(*place(), right=rng.random() < 0.3), Release()],
            [Click(*place()), Hover(*place()), Key(rng.choice(keys)), Hover(*place()), Release()],
            [Click(*place()), Hover(*place()), Release()],
            [Scroll(rng.randint(-3, 3))],
        ]
    )


OPENERS = [
    "c",
    "-",
    "w",
    "p",
    "b",
    "e",
    "f",
    "m",
    "ctrl+r",
    "f5",
    "f6",
    "ctrl+o",
    "ctrl+n",
    "escape",
]


@pytest.mark.usefixtures("fenced")
@pytest.mark.parametrize("opener", OPENERS)
def test_random_input_never_crashes(edit, opener):
    rng = random.Random(opener)
    for text in (FULL, VAULT):
        designer = edit(text)
        designer.keys(opener)
        for _ in range(45):
            if rng.random() < 0.1:
                designer.app.size = rng.choice([(80, 28), (81, 29), (130, 36), (201, 61)])
            for event in random_input(rng, designer.app.size):
                designer.send(event)
                designer.app.stack.update(0.05)
            if not designer.stack:
                break
            assert designer.draw().ch.any()
            assert designer.state.doc.contains(*designer.state.cursor)
