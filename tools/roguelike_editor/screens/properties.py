"""The properties of what is on a cell: the options of its line in the legend."""

import re
from functools import partial
from typing import ClassVar

from roguelike.content.kinds import ActorKind, ItemKind
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Push, Transition
from roguelike.maps import legend_parser
from roguelike.maps.legend import STANCES
from roguelike.maps.legend_parser import PROSE_OPTIONS
from roguelike.maps.words import Words, quoted
from roguelike.ui.app import App
from roguelike_editor import adventure, painting
from roguelike_editor.meanings import Thing, choices_of, fault_of, things_in, with_things
from roguelike_editor.mods import loaded_content
from roguelike_editor.screens import levels
from roguelike_editor.screens.common import Choose, closing_entry
from roguelike_editor.screens.forms import Field, Form
from roguelike_editor.screens.palette import BrushPalette
from roguelike_editor.screens.texts import TextEditor
from roguelike_editor.state import EditorState, state_of

USUAL, SCOPE, THIS_CELL = "usual", "Change", "this cell"
FIRST = (*PROSE_OPTIONS, "as")
FREE_TEXT = (*PROSE_OPTIONS, "as", "channel", "relic", "status", "talent", "to")


class Properties(Form):
    """Edits the options of the things under the cursor."""

    width: ClassVar[int] = 66

    def heading(self, app: App) -> str:
        state = state_of(app)
        return "Properties of {},{}".format(*state.cursor)

    def intro(self, app: App) -> str:
        state = state_of(app)
        line = f"{state.doc.glyphs[state.cursor[::-1]]} = {state.doc.meaning_at(*state.cursor)}"
        return (self.fault or line)[:240]

    def fields(self, app: App) -> list[Field]:
        state = state_of(app)
        fields = [field for _, _, field in _rows(state)]
        if fields and (alike := painting.cells_like(state.doc, state.cursor)) > 1:
            fields.append(Field(SCOPE, THIS_CELL, (THIS_CELL, f"all {alike}")))
        return fields

    def entries(self, app: App) -> list[MenuEntry]:
        state = state_of(app)
        meaning = state.doc.meaning_at(*state.cursor)
        as_text = BrushPalette(cell=state.cursor, typed=meaning)
        more = [
            closing_entry(app, "Edit as text…", partial(Push, as_text)),
            self._after_applying(app, "Add an event for it…", partial(_add_event, state)),
        ]
        if adventure.way_of(meaning) and adventure.level_of(state.path):
            more.append(
                self._after_applying(app, "Follow the stairs", lambda: levels.follow(0, app, state))
            )
        return super().entries(app) + more

    def _after_applying(self, app: App, label: str, action: Choose) -> MenuEntry:
        def choose() -> Transition | None:
            closing = self.submit(app)
            app.stack.apply(closing)
            return closing and action()

        return MenuEntry(label, choose)

    def apply(self, app: App) -> None:
        state, changed = state_of(app), dict[int, Thing]()
        for thing, key, field in _rows(state):
            if (value := self.values[field.label]) != field.value:
                changed[thing.start] = _with(changed.get(thing.start, thing), key, value.strip())
        if not changed:
            return
        doc, cursor = state.doc, state.cursor
        meaning = with_things(doc.meaning_at(*cursor), list(changed.values()))
        if fault := fault_of(meaning):
            raise ValueError(fault)
        if self.values.get(SCOPE, THIS_CELL) == THIS_CELL:
            state.commit(painting.with_meaning_at(doc, cursor, meaning))
        else:
            state.commit(painting.redefined(doc, str(doc.glyphs[cursor[::-1]]), meaning))


def _rows(state: EditorState) -> list[tuple[Thing, str, Field]]:
    """Each thing's options. Where several things have some, a label says whose it is."""
    things, level = things_in(state.doc.meaning_at(*state.cursor)), adventure.level_of(state.path)
    owners = [(thing, fields) for thing in things if (fields := _fields_of(thing, level))]
    rows = []
    for number, (thing, fields) in enumerate(owners, start=1):
        whose = f"{number}. {thing.kind.id}: " if len(owners) > 1 else ""
        rows += [(thing, f.label, f._replace(label=whose + f.label)) for f in fields]
    return rows


def _fields_of(thing: Thing, level: str) -> list[Field]:
    """A field for each option that the legend would accept on it."""
    kind, given, fields = thing.kind, thing.options, []

    def accepts(*options: str) -> bool:
        return not fault_of(" ".join([kind.id, *options]))

    if stances := [stance for stance in STANCES if accepts(stance)]:
        fields.append(
            Field("stance", next((s for s in stances if s in given), USUAL), (USUAL, *stances))
        )
    allowed = _options_of(thing)
    for key in allowed:
        value, offered = given.get(key, ""), _offered(key, level)
        if allowed[key] and accepts(f"{key}=2"):
            usual = getattr(kind, key, None) or int(key == "count")
            fields.append(Field(key, value or str(usual or ""), number=True))
        elif offered := [each for each in offered if accepts(f"{key}={each}")]:
            choices = dict.fromkeys([USUAL, *offered, value.lower() or USUAL])
            fields.append(Field(key, value.lower() or USUAL, [*choices]))
        elif key in PROSE_OPTIONS and accepts(f'{key}="x"'):
            fields.append(Field(key, value and Words(value).text()))
        elif key in FREE_TEXT and (key in ("relic", "status", "talent") or accepts(f"{key}=xx")):
            fields.append(Field(key, value))
        elif key not in STANCES and (key in given or accepts(key)) and not allowed[key]:
            fields.append(Field(key, "yes" if key in given else "no", ("no", "yes")))
    return sorted(fields, key=lambda field: field.label not in FIRST)


def _options_of(thing: Thing) -> legend_parser.Options:
    if isinstance(thing.kind, ActorKind):
        is_hero = thing.kind.id == "hero"
        return legend_parser.HERO_OPTIONS if is_hero else legend_parser.MONSTER_OPTIONS
    is_item = isinstance(thing.kind, ItemKind)
    return legend_parser.ITEM_OPTIONS if is_item else legend_parser.TERRAIN_OPTIONS


def _offered(key: str, level: str) -> list[str]:
    content = loaded_content()
    others = (
        [name for name in content.adventure.levels if name != level] if content.adventure else []
    )
    table = {"class": "classes", "rune": "runes", "mutation": "mutations"}.get(key, "")
    return others if key == "to" else [*content.tables.get(table, ())]


def _with(thing: Thing, key: str, value: str) -> Thing:
    if key == "stance":
        for stance in STANCES:
            thing = thing.with_option(stance, "" if stance == value else None)
        return thing
    if key not in PROSE_OPTIONS and not re.fullmatch(r"[\w:.-]*", value):
        raise ValueError(f"{key} must be one word or number, not {value!r}")
    if key in FREE_TEXT and key != "to":
        return thing.with_option(
            key, (quoted(value) if key in PROSE_OPTIONS else value) if value else None
        )
    return thing.with_option(
        key, None if value in ("", USUAL, "no") else "" if value == "yes" else value
    )


def _add_event(state: EditorState) -> Transition:
    """Start a line with the trigger that suits the cell."""
    (x, y), doc = state.cursor, state.doc
    contents = choices_of(doc.meaning_at(x, y))[0][0]
    actor, terrain = contents.actor, contents.terrain
    if actor and not actor.is_hero:
        talks = actor.kind.peaceful or "peaceful" in actor.options
        trigger = f"{'talk' if talks else 'death'} {actor.label or doc.glyphs[y, x]}"
    elif actor or contents.items:
        trigger = "start" if actor else f"take {contents.items[-1].kind.id}"
    elif contents.channel:
        trigger = f"signal {contents.channel}"
    else:
        verb = "read" if contents.text else "open" if terrain and terrain.opens_to else "enter"
        trigger = f"{verb} {x},{y}"
    lines = (*doc.lines("events"), f"on {trigger}: ")
    state.commit(doc.with_lines("events", lines))
    return Push(TextEditor("events", len(lines) - 1, len(lines[-1])))
