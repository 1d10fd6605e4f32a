"""The morgue file: the story of a finished run, in plain text."""

import textwrap
from collections.abc import Sequence

from msgspec import structs

from roguelike.base.geometry import Cell
from roguelike.base.grammar import capitalised
from roguelike.base.text import printable_lines
from roguelike.describe.challenges import rung_mark
from roguelike.describe.ending import epilogue, story_ending
from roguelike.describe.gear import at_rest
from roguelike.describe.hero import route_text
from roguelike.describe.log import message_text
from roguelike.describe.offers import in_a_line
from roguelike.describe.stat_changes import Gain
from roguelike.model.actor import Actor
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules.perception import seen_at, visible_monsters
from roguelike.storage.scores import Score

LAST_MESSAGES = 20
STORY_WIDTH = 76
MAP_REACH = (30, 10)  # Cells on each side of the hero.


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
    feats = [feat.name for name in world.feats if (feat := world.content.feats.get(name))]
    rules = [f"{capitalised(each.name)}: {each.rule}" for each in world.level.challenges]
    sections = {f"Tallowdeep: {score.title}": [f"{key:9}{value}" for key, value in facts.items()]}
    if last_words:
        sections["The end"] = last_words.split("\n")
    if ending:
        sections[ending.name] = textwrap.wrap(" ".join(ending.text.split()), STORY_WIDTH)
    if story:
        sections["The story"] = textwrap.wrap(story, STORY_WIDTH)
    sections["Last messages"] = [message_text(each) for each in world.log[-LAST_MESSAGES:]]
    sections["Surroundings"] = _surroundings(world)
    sections["Pack"] = [f"{item.letter}  {_true_name(item)}" for item in hero.pack]
    if rules:
        sections["Rules"] = rules
    if hero.path:
        sections["Path"] = _told(hero, [hero.path])
    sections["Talents"] = _told(hero, hero.talents)
    if hero.relics:
        sections["Relics"] = _told(hero, hero.relics)
    if feats and scored:
        sections["Feats"] = feats
    sections[f"Kills ({score.kills})"] = [f"{count:4}  {kind.name}" for kind, count in slain]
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
