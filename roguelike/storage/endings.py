"""Ending a run once, whenever the process may die: its score, record and morgue file.

The score is written first, and that one write is the end: a save that has a score is never
loaded. The rest follows, and can be done again from the score.
"""

import textwrap
from collections.abc import Sequence
from contextlib import suppress

from msgspec import structs

from roguelike.base.errors import InputError
from roguelike.base.files import FileChangedError, remove_file, write_atomically
from roguelike.base.geometry import Cell
from roguelike.base.grammar import capitalised
from roguelike.base.text import printable_lines
from roguelike.describe.challenges import rung_mark
from roguelike.describe.ending import epilogue, story_ending
from roguelike.describe.hero import route_text
from roguelike.describe.offers import in_a_line
from roguelike.describe.stat_changes import Gain, at_rest
from roguelike.model.actor import Actor
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules.perception import seen_at, visible_monsters
from roguelike.storage.home import Home
from roguelike.storage.record import Entry, write_entry
from roguelike.storage.runs import Run
from roguelike.storage.scores import Score, is_scored, read_score, write_score

LAST_MESSAGES = 20
STORY_WIDTH = 76
MAP_REACH = (30, 10)  # Cells on each side of the hero.


def end_run(home: Home, run: Run) -> None:
    """Score a run that is over, write its morgue file, and remove its save."""
    score, scored = Score.of(run.game.world, run.name), home.score_of(run.name).exists()
    score.origin = run.origin or run.name
    if run.mode == "classic" and not scored and is_scored(home, score.origin):
        run.mode = "custom"  # A copy of it has ended since this one was loaded.
    score.morgue = morgue_text(run.game.world, score, run.mode)
    if run.mode == "classic" and not scored:
        write_score(home, score)
    _clean_up(home, run.name, Entry(score, run.mode))


def finish_interrupted(home: Home) -> None:
    """Complete any ending that a crash cut short. What fails is tried again next time."""
    for name in {path.stem for path in (*home.saves.glob("*.save"), *home.recovery.glob("*"))}:
        with suppress(InputError, OSError):
            if (path := home.score_of(name)).exists():
                _clean_up(home, name, Entry(read_score(path)))


def _clean_up(home: Home, run_name: str, entry: Entry) -> None:
    with suppress(FileChangedError):  # It was written before a crash, and has been edited since.
        write_atomically(home.morgue_of(run_name), entry.score.morgue.encode())
    with suppress(InputError):  # A damaged one is left as it is, and the record says so.
        write_entry(home, entry)
    for path in (home.save_of(run_name), home.journal_of(run_name), home.spare_of(run_name)):
        remove_file(path)


def morgue_text(world: World, score: Score, mode: str) -> str:
    """The story of a finished run, in plain text."""
    hero, scored = world.hero, mode == "classic"
    mods = [*score.mods, *(f"{name} vault" for name, _ in world.vaults)]
    facts = {
        "Ending": capitalised(score.fate),
        "Score": score.points if scored else "not scored",
        "Mode": ", ".join(filter(None, (capitalised(mode), rung_mark(world.challenge)))),
        "Seed": score.seed,
        "Mods": ", ".join(mods) or "none",
        "Ended": score.ended,
        "Turns": score.turns,
        "Deepest": world.deepest,
        **({"Route": route} if (route := route_text(world)) else {}),
        "Health": f"{max(hero.hp, 0)} of {hero.max_hp}",
        "Gold": hero.gold,
        "Statuses": ", ".join(status.name for status in hero.statuses) or "none",
    }
    slain = sorted(world.slain.items(), key=lambda pair: (-pair[1], pair[0].name))
    last_words, story, ending = world.last_words, epilogue(world), story_ending(world)
    closing = (
        {ending.name: textwrap.wrap(" ".join(ending.text.split()), STORY_WIDTH)} if ending else {}
    )
    feats = [feat.name for name in world.feats if (feat := world.content.feats.get(name))]
    rules = [f"{capitalised(each.name)}: {each.rule}" for each in world.level.challenges]
    sections = {
        f"Tallowdeep: {score.title}": [f"{key:9}{value}" for key, value in facts.items()],
        **({"The end": last_words.split("\n")} if last_words else {}),
        **closing,
        **({"The story": textwrap.wrap(story, STORY_WIDTH)} if story else {}),
        "Last messages": [
            message.text + (f" (×{message.repeats})" if message.repeats > 1 else "")
            for message in world.log[-LAST_MESSAGES:]
        ],
        "Surroundings": _surroundings(world),
        "Pack": [f"{item.letter}  {_true_name(item)}" for item in hero.pack],
        **({"Rules": rules} if rules else {}),
        **({"Path": _told(hero, [hero.path])} if hero.path else {}),
        "Talents": _told(hero, hero.talents),
        **({"Relics": _told(hero, hero.relics)} if hero.relics else {}),
        **({"Feats": feats} if feats and scored else {}),
        f"Kills ({score.kills})": [f"{count:4}  {kind.name}" for kind, count in slain],
    }
    text = "\n".join(
        f"{heading}\n\n" + textwrap.indent("\n".join(lines or ["none"]), "  ") + "\n"
        for heading, lines in sections.items()
    )
    return printable_lines(text)


def _told(hero: Actor, gains: Sequence[Gain]) -> list[str]:
    return [in_a_line(at_rest(hero), each) for each in gains]


def _true_name(item: Item) -> str:
    use = " (in use)" if item.worn else ""
    charges = f" (charges: {item.charges})" if item.kind.charges else ""
    return structs.replace(item, veiled=False).name + use + charges


def _surroundings(world: World) -> list[str]:
    """As the hero knew them."""
    grid = world.level.grid
    (x, y), (across, down) = grid.xy(world.hero.cell), MAP_REACH
    columns = range(max(x - across, 0), min(x + across + 1, grid.width))
    rows = [
        "".join(_glyph(world, grid.cell(column, row)) for column in columns).rstrip()
        for row in range(max(y - down, 0), min(y + down + 1, grid.height))
    ]
    key = dict.fromkeys(f"{m.kind.glyph}  {m.label}" for m in visible_monsters(world))
    picture = textwrap.dedent("\n".join(rows)).strip("\n").splitlines()
    return [*picture, "", f"{world.hero.kind.glyph}  {world.hero_name}", *key]


def _glyph(world: World, cell: Cell) -> str:
    level = world.level
    if actor := world.hero if cell == world.hero.cell else seen_at(world, cell):
        return actor.kind.glyph
    if kind := level.remembered_items.get(cell):
        return world.apparent_kind(kind).glyph
    return level.memory.at(cell).glyph if level.known.flat[cell] else " "
