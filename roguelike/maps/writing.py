"""Writing a level out in the text format."""

import itertools
import string
from collections.abc import Container, Iterator

from roguelike.base.geometry import Cell
from roguelike.content.mutations import mutation_of
from roguelike.maps.clauses import ACTIONS, CONDITIONS, TRIGGERS
from roguelike.maps.legend import DEFAULT_LEGEND, OUTSIDE, STANCES
from roguelike.maps.words import quoted
from roguelike.model.actor import HERO_ID, Actor
from roguelike.model.item import Item
from roguelike.model.level import Level
from roguelike.model.wiring import Clause, EventLine, Point, Wiring

# No '-', with which a row could be mistaken for a section's marker.
SPARE_GLYPHS = string.ascii_letters + string.digits + "!$%&()*,/:;=?[\\]^_`{|}"


def level_text(level: Level, title: str) -> str:
    """A whole map file. Its `X,Y` are the level's own, so the level's outer wall is in it."""
    writer = LevelWriter(level.terrain.wall.id, level.terrain.floor.id)
    rows = writer.grid(level, trim=0)
    header = [f"title: {title}", "light: dark", ""]
    events = ["-- events --", *lines] if (lines := event_lines(level)) else []
    return "\n".join([*header, "-- map --", *rows, "-- legend --", *writer.legend(), *events, ""])


class LevelWriter:
    """Writes any number of grids against one legend."""

    def __init__(self, wall: str = "wall", floor: str = "floor") -> None:
        legend = DEFAULT_LEGEND | {"#": wall, ".": floor}
        if floor != "floor":
            legend |= {glyph: f"{floor}, {legend[glyph]}" for glyph in '"~'}
        self._glyphs = {meaning: glyph for glyph, meaning in legend.items()}

    def grid(self, level: Level, trim: int = 1) -> list[str]:
        """A level's rows, by default without its border, as reading a map adds one."""
        grid, rows = level.grid, []
        for y in range(trim, grid.height - trim):
            cells = range(grid.cell(trim, y), grid.cell(grid.width - trim, y))
            row = "".join(self._glyph(level, cell) for cell in cells)
            # A blank line is skipped on reading, and trailing spaces would narrow the map.
            rows.append(row if row[-1] != OUTSIDE else row[:-1] + self._claim("rock ", ":"))
        return rows

    def legend(self) -> list[str]:
        """The legend's lines for the grids written so far."""
        return [
            f"{glyph} = {meaning.strip()}"
            for meaning, glyph in self._glyphs.items()
            if DEFAULT_LEGEND.get(glyph) != meaning
        ]

    def _glyph(self, level: Level, cell: Cell) -> str:
        stack = level.terrain.stack_at(cell)
        bare = len(stack) == 1 and cell not in level.items and cell not in level.occupants
        things = [(kind.id, kind.glyph) for kind in stack if bare or kind.id != "floor"]
        if cell in level.signs or level.wirings:
            things = [(text + _terrain_options(level, cell, text), glyph) for text, glyph in things]
        things += [(item_text(item), item.kind.glyph) for item in level.items.get(cell, ())]
        if actor := level.occupants.get(cell):
            # People are drawn as the hero is, whose glyph they must not take.
            glyph = actor.kind.id[0].upper() if actor.kind.peaceful else actor.kind.glyph
            things.append((_actor_text(level, actor, _label_of(level, actor)), glyph))
        return self._claim(", ".join(text for text, _ in things), things[-1][1])

    def _claim(self, meaning: str, wanted: str) -> str:
        if meaning not in self._glyphs:
            if wanted == "@" and self._glyphs.get("hero") == "@":
                del self._glyphs["hero"]
            self._glyphs[meaning] = free_glyph(wanted, set(self._glyphs.values()))
        return self._glyphs[meaning]


def spare_glyphs() -> Iterator[str]:
    """Every glyph that a new meaning may be given, the plainest first."""
    return itertools.chain(SPARE_GLYPHS, filter(str.isalpha, map(chr, itertools.count(0xC0))))


def free_glyph(wanted: str, taken: Container[str]) -> str:
    """The first of `wanted` that is free, or else any other."""
    return next(g for g in itertools.chain(wanted, spare_glyphs()) if g not in taken and g != "-")


def item_text(item: Item) -> str:
    """An item as a legend has it: its id and options."""
    kind = item.kind
    options = {
        "lit": item.lit,
        f"fuel={item.fuel}": item.fuel != kind.fuel,
        f"count={item.count}": item.count > 1,
        f"charges={item.charges}": item.charges != kind.charges,
        f"bonus={item.bonus}": item.bonus > 0,
        f"rune={item.rune and item.rune.id}": item.rune is not None,
        "veiled": item.veiled,
    }
    return " ".join([kind.id, *(option for option, applies in options.items() if applies)])


def _actor_text(level: Level, actor: Actor, label: str) -> str:
    kind, mutation = actor.kind, mutation_of(actor.kind)
    squads = sorted({0, actor.squad, *(monster.squad for monster in level.monsters)})
    options = {
        f"mutation={mutation and mutation.id}": mutation,
        f"hp={max(actor.hp, 1)}": actor.hp != kind.hp,
        f"speed={actor.base_speed}": actor.base_speed != kind.speed,
        f"squad={squads.index(actor.squad)}": actor.squad,
        "invulnerable": actor.invulnerable,
        f"name={quoted(actor.name)}": actor.name and actor.name != kind.one,
        f"as={label}": label,
        actor.mind.value: actor.mind.value in STANCES and not actor.ally,
        "ally": actor.ally and actor.id != HERO_ID,
        **{f"status={status.id}:{turns}": True for status, turns in actor.statuses.items()},
    }
    return " ".join([kind.id, *(option for option, applies in options.items() if applies)])


def _terrain_options(level: Level, cell: Cell, terrain_id: str) -> str:
    kind, wiring = level.terrain.content.terrain[terrain_id], level.wiring_at(cell)
    if wiring and (kind.signals or kind.signals_to):
        return f" channel={_own_name(level, wiring, wiring.channels[cell])}"
    is_sign = kind.can_bear_text and cell in level.signs
    return f" text={quoted(level.signs[cell])}" if is_sign else ""


def _own_name(level: Level, wiring: Wiring, name: str) -> str:
    """A channel or a label, kept apart from those of the level's other maps."""
    return f"v{level.wirings.index(wiring) + 1}_{name}"[:40] if wiring.is_vault else name


def _label(level: Level, wiring: Wiring, who: str) -> str:
    """What to call an actor in a file whose glyphs are dealt afresh."""
    if not who or who in level.terrain.content.monsters:
        return who
    return _own_name(level, wiring, f"glyph{ord(who)}" if len(who) == 1 else who)


def _label_of(level: Level, actor: Actor) -> str:
    for wiring in level.wirings:
        if wiring.lines and actor.id in wiring.roles:
            return _label(level, wiring, wiring.roles[actor.id][0])
    return ""


def event_lines(level: Level) -> list[str]:
    """The events of a level's maps that can still fire, with the level's own `X,Y`."""
    lines = []
    for wiring in level.wirings:
        spawned = (c.who for c in wiring.clauses if c.actor)
        cast = {*spawned, *(label for label, _ in wiring.roles.values()), ""}
        cast |= level.terrain.content.monsters.keys()
        for index, line in enumerate(wiring.lines):
            # A file may not name somebody who is gone, or whom a random choice left out.
            if index not in wiring.fired and all(c.who in cast for _, c in line.clauses):
                lines += [_line_text(level, wiring, each) for each in (line, *line.answers)]
    return lines


def _line_text(level: Level, wiring: Wiring, line: EventLine) -> str:
    def text(clause: Clause, forms: dict[str, str]) -> str:
        arguments = (_argument(level, wiring, clause, each) for each in forms[clause.verb].split())
        return " ".join(filter(None, ["not" if clause.negated else "", clause.verb, *arguments]))

    if line.trigger.verb == "answer":
        head = f"    answer {quoted(line.trigger.text)}"
    else:
        head = f"{'every' if line.repeats else 'on'} {text(line.trigger, TRIGGERS)}"
    if line.conditions:
        head += " if " + " and ".join(text(each, CONDITIONS) for each in line.conditions)
    return f"{head}: {'; '.join(text(each, ACTIONS) for each in line.actions)}".rstrip()


def _argument(level: Level, wiring: Wiring, clause: Clause, form: str) -> str:
    """One argument of a clause, or nothing if it was left out."""

    def place(point: Point | None) -> str:
        return "{},{}".format(*level.grid.xy(wiring.frame.cell(point))) if point else ""

    who, kind = _label(level, wiring, clause.who), clause.terrain or clause.status
    match form.strip("[]"):
        case "N":
            return str(clause.number or "")
        case "X,Y" | "AREA":
            return "..".join(filter(None, map(place, (clause.point, clause.corner))))
        case "WHO" | "SIGHT" | "TERRAIN" | "STATUS":
            return kind.id if kind else who
        case "TEXT":
            return clause.text and quoted(clause.text)
        case "TEXTS":
            return " or ".join(map(quoted, (clause.text, *clause.others)))
        case "TITLE":
            return quoted(clause.name)
        case "HINT":
            return quoted(clause.text) + (clause.typed and f" or {quoted(clause.typed)}")
        case "CHANNEL":
            return _own_name(level, wiring, clause.name)
        case "THING" if clause.actor:
            return f"{_actor_text(level, clause.actor, who)} at {place(clause.point)}"
        case "ITEM" | "THING" if clause.item:
            return item_text(clause.item) + (f" at {place(clause.point)}" if clause.point else "")
    return clause.name
