"""Screens of a few fields: the header, a new size, and a new map."""

import re
from collections.abc import Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from roguelike.base.errors import InputError
from roguelike.base.rng import MAX_SEED
from roguelike.engine.input import Click, Input, Key
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Transition
from roguelike.mapgen.generate import GENERATORS, generate_level, generator_at
from roguelike.maps.document import MAX_SIDE, parse_number, parse_range
from roguelike.maps.writing import level_text
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike_editor.mods import loaded_content
from roguelike_editor.screens.common import edited
from roguelike_editor.state import EditorState, state_of, switch_to
from roguelike_editor.turning import resized


class Field(NamedTuple):
    """A row of a form: text, a number, or one of some choices."""

    label: str
    value: str
    choices: Sequence[str] = ()
    number: bool = False


class Form(ListScreen, kw_only=True):
    """A list of fields to fill in, and then apply all at once."""

    width: ClassVar[int] = 60
    about: ClassVar[str] = ""
    values: dict[str, str] = {}
    typed_in: list[str] = []
    fault: str = ""

    def fields(self, app: App) -> list[Field]:
        """The fields, with their starting values."""
        raise NotImplementedError

    def apply(self, app: App) -> None:
        """Act on the values. Raises `ValueError` or `InputError`, having changed nothing."""
        raise NotImplementedError

    def done(self, app: App) -> Transition | None:
        """Leave, once the values have been applied."""
        return Pop()

    def enter(self, app: App) -> None:
        self.values = {field.label: field.value for field in self.fields(app)}

    def intro(self, app: App) -> str:
        return self.fault or self.about

    def hints(self) -> list[tuple[str, str]]:
        return [("Type or ←→", "change"), ("Enter", "apply"), ("Esc", "cancel")]

    def entries(self, app: App) -> list[MenuEntry]:
        rows = []
        for field in self.fields(app):
            value = self.values[field.label]
            note = f"◄ {value:^10} ►" if field.choices or field.number else f"{value[-40:]}_"
            rows.append(MenuEntry(field.label, partial(self._step, field, 1), note=note))
        return [*rows, MenuEntry("Apply", lambda: self.submit(app))]

    def wants_text(self) -> bool:
        return True

    def input(self, app: App, event: Input) -> Transition | None:
        fields = self.fields(app)
        rows, first = self.rows(app, self.entries(app))
        if isinstance(event, Click) and not event.right and rows.contains(event.x, event.y):
            self.cursor = first + event.y - rows.y
            if self.cursor < len(fields) and event.x < rows.x + rows.width - 8:
                on_left_arrow = event.x > rows.x + rows.width - 18
                return self._step(fields[self.cursor], -1 if on_left_arrow else 0)
        if event == Key("enter") and self.cursor <= len(fields):
            return self.submit(app)
        if self.cursor < len(fields):
            field = fields[self.cursor]
            if event == Key("tab"):
                return super().input(app, Key("down"))
            if isinstance(event, Key) and event.name in ("left", "right"):
                return self._step(field, 1 if event.name == "right" else -1)
            if (
                isinstance(event, Key)
                and field.choices
                and event.name.isalpha()
                and len(event.name) == 1
            ):
                starting = (each for each in field.choices if each.startswith(event.name.lower()))
                self.values[field.label] = next(starting, self.values[field.label])
                return None
            # The first digit typed replaces a number, as it would in a spreadsheet.
            fresh = field.number and field.label not in self.typed_in
            text = edited("" if fresh else self.values[field.label], event)
            if text is not None and not field.choices:
                self.values[field.label] = text
                self.typed_in = [field.label]
                return None
        return super().input(app, event)

    def _step(self, field: Field, step: int) -> Transition | None:
        value = self.values[field.label]
        if field.choices:
            value = field.choices[(field.choices.index(value) + step) % len(field.choices)]
        elif field.number and re.fullmatch(r"(-?[0-9]{1,20})?", value) and step:
            value = str(int(value or 0) + step)
        self.values[field.label] = value
        return None

    def submit(self, app: App) -> Transition | None:
        """Apply the values and leave, or else stay and say what is wrong with them."""
        try:
            self.apply(app)
        except (ValueError, InputError) as error:
            self.fault = str(error)
            return None
        return self.done(app)


class Header(Form):
    """Edits the map's title and light, and whether it is a vault."""

    about: ClassVar[str] = "A vault is set into generated levels, at its depths."

    def fields(self, app: App) -> list[Field]:
        header = state_of(app).doc.header
        depths = parse_range(header.get("depths", "1..4"), "depths")
        return [
            Field("Title", header.get("title", "")),
            Field("Light", header.get("light", "lit").lower(), ("lit", "dark")),
            Field("Use", "vault" if "depths" in header else "level", ("level", "vault")),
            Field("First depth", str(depths[0]), number=True),
            Field("Last depth", str(depths[-1]), number=True),
            Field("Weight", header.get("weight", "1" if "depths" in header else "10"), number=True),
        ]

    def apply(self, app: App) -> None:
        state, values = state_of(app), self.values
        before = {field.label: field.value for field in self.fields(app)}
        changed = {label for label, value in values.items() if value != before[label]}
        header = {k.lower(): values[k].strip() for k in ("Title", "Light") if k in changed}
        if changed & {"Use", "First depth", "Last depth", "Weight"}:
            header |= {"depths": "", "weight": ""}
            if values["Use"] == "vault" or "Use" not in changed:
                deepest = loaded_content().deepest
                first = parse_number(values["First depth"], "the first depth", 1, deepest)
                last = parse_number(values["Last depth"], "the last depth", first)
                weight = parse_number(values["Weight"], "the weight")
                header |= {"depths": f"{first}..{last}", "weight": str(weight)}
        state.commit(state.doc.with_header(**header))


class Resize(Form):
    """Grows or cuts the map at each side."""

    about: ClassVar[str] = "Cells to add on each side. A negative number cuts."

    def fields(self, app: App) -> list[Field]:
        return [Field(side, "0", number=True) for side in ("Left", "Right", "Top", "Bottom")]

    def apply(self, app: App) -> None:
        state = state_of(app)
        sides = [parse_number(n, side, -MAX_SIDE, MAX_SIDE) for side, n in self.values.items()]
        state.commit(resized(state.doc, *sides))
        state.move_to((state.cursor[0] + sides[0], state.cursor[1] + sides[2]))


class New(Form):
    """Starts another map."""

    about: ClassVar[str] = "An empty room has the size given. A generator has its own."

    def fields(self, app: App) -> list[Field]:
        return [
            Field("Start from", "a room", ("a room", *GENERATORS)),
            Field("Width", "24", number=True),
            Field("Height", "14", number=True),
            Field("Seed", "1", number=True),
        ]

    def apply(self, app: App) -> None:
        values, content = self.values, loaded_content()
        if values["Start from"] == "a room":
            size = (parse_number(values[side], side, 2, MAX_SIDE) for side in ("Width", "Height"))
            switch_to(app, EditorState.blank(*size))
            return
        seed, name = parse_number(values["Seed"], "the seed", high=MAX_SEED), values["Start from"]
        places = (place for place in content.every_place() if not place.climb)
        place = next((p for p in places if generator_at(content, seed, p) == name), None)
        if place is None:
            raise ValueError(f"no region uses the {name} generator")
        level = generate_level(content, seed, place.depth, route=[place.region])
        switch_to(app, EditorState.of(level_text(level, level.title), name))
