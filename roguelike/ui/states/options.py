"""Options, from the title or from play, and the screens that rebind keys."""

from collections.abc import Sequence
from functools import partial
from typing import Any, get_args

from roguelike.base.grammar import capitalised
from roguelike.engine import widgets
from roguelike.engine.font import FONT_SIZES
from roguelike.engine.input import Click, Input, Key, is_key, key_label
from roguelike.engine.lists import MenuEntry
from roguelike.engine.pad_layout import PadLayout
from roguelike.engine.state import Pop, Push, Replace, Transition
from roguelike.storage.settings import Colours
from roguelike.ui.animation.pauses import PACE
from roguelike.ui.app import App
from roguelike.ui.keys import ACTIONS, RESERVED, listed_actions
from roguelike.ui.layout import MOST_ZOOM
from roguelike.ui.lists import ListScreen

VOLUMES = range(0, 101, 10)
OPTIONS: list[tuple[str, str, Sequence[Any], str]] = [
    ("text_size", "Text size", (0, *FONT_SIZES), "In pixels, as far as the window allows."),
    ("fullscreen", "Full screen", (False, True), ""),
    ("animation", "Animation", tuple(PACE), "No key ever waits for an animation."),
    ("motion", "Motion", (False, True), "Whether steps slide, blows lunge and the camera glides."),
    ("flashes", "Flashes", (False, True), "Whether victims flash, and effects burst."),
    ("flicker", "Flicker", (False, True), "Whether flames and water move while you think."),
    ("pickup", "Pick up supplies", (False, True), "As you walk over them, if no foe is in view."),
    ("tiles", "Tiles", (False, True), "Pictures in place of glyphs, on the map and off it."),
    ("glyph_zoom", "Zoom in glyphs", range(5), "The map's size, apart from the text's."),
    ("tile_zoom", "Zoom in tiles", range(MOST_ZOOM + 1), "The map's size, apart from the text's."),
    ("colours", "Colours", get_args(Colours), "All but the standard ones turn on danger marks."),
    ("marks", "Danger marks", (False, True), "A sign on every hazard, not just lava and gas."),
    ("tips", "Tips", (False, True), "Advice as you first meet each thing, given once."),
    ("music_volume", "Music", VOLUMES, ""),
    ("effects_volume", "Sound effects", VOLUMES, "They tell you nothing that the screen does not."),
]
WITHOUT_A_KEY = "An action with no key is still under Every action, in the menu."


class Options(ListScreen):
    key_hints = [("←→", "change"), ("Esc", "back")]
    width = 62
    about_lines = 1

    def intro(self, app: App) -> str:
        fault = widgets.clipped(app.settings_fault, 280)
        return f"{fault}\nUntil you mend or delete it, nothing here is saved." if fault else ""

    def entries(self, app: App) -> list[MenuEntry]:
        rows = [
            MenuEntry(
                label, partial(_cycle, app, row, 1), note=f"◄ {_shown(app, key)} ►", about=about
            )
            for row, (key, label, _, about) in enumerate(OPTIONS)
        ]
        return [
            *rows,
            MenuEntry(
                "Reset tips",
                lambda: _reset_tips(app),
                note=f"{len(app.settings.tips_seen)} given",
                about="Each tip will be given once more.",
            ),
            MenuEntry("Keys", lambda: Push(Controls()), about="Change any key of the keyboard."),
            MenuEntry("Back", Pop),
        ]

    def input(self, app: App, event: Input) -> Transition | None:
        way = app.direction(event.name) if isinstance(event, Key) else None
        if way in ("e", "w") and self.cursor < len(OPTIONS):
            _cycle(app, self.cursor, 1 if way == "e" else -1)
            return None
        if isinstance(event, Click) and (row := self.left_arrow_at(app, event)) is not None:
            _cycle(app, row, -1)
            return None
        return super().input(app, event)


def _reset_tips(app: App) -> None:
    app.settings.tips, app.settings.tips_seen = True, ()


def _cycle(app: App, row: int, step: int) -> None:
    key, _, values, _ = OPTIONS[row]
    value = getattr(app.settings, key)
    index = values.index(value) if value in values else 0
    setattr(app.settings, key, values[(index + step) % len(values)])


def _shown(app: App, key: str) -> str:
    value = getattr(app.settings, key)
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value or "fit the window")


def _label(action: str) -> str:
    return capitalised(ACTIONS[action].label)


class Controls(ListScreen):
    """The list of actions, with their keys."""

    caption = "Keys"
    key_hints = [("Enter", "change"), ("PgUp/Dn", "page"), ("Esc", "back")]
    width = 74

    def intro(self, app: App) -> str:
        lacking = sum(not app.keys.of(action) for action in ACTIONS)
        return f"Actions with no key: {lacking}." if lacking else "Choose an action to change."

    def entries(self, app: App) -> list[MenuEntry]:
        rows = [
            MenuEntry(
                _label(action.name),
                partial(Push, Binding(action.name)),
                note="  ".join(map(key_label, app.keys.of(action.name)[:3])) or "(no key)",
                group=action.group,
            )
            for action in listed_actions()
        ]
        return [*rows, MenuEntry("Reset every key", lambda: Push(ResetKeys()), group="All")]


class Binding(ListScreen):
    """One action's keys."""

    width = 50
    action: str

    def heading(self, app: App) -> str:
        return _label(self.action)

    def intro(self, app: App) -> str:
        if self.action == "menu":
            return "Esc always opens the menu."
        return "" if app.keys.of(self.action) else WITHOUT_A_KEY

    def entries(self, app: App) -> list[MenuEntry]:
        keys = [key for key in app.keys.of(self.action) if key not in RESERVED]
        return [
            *(
                MenuEntry(f"Change {key_label(k)}", partial(Push, NewKey(self.action, k)))
                for k in keys
            ),
            MenuEntry("Add a key", partial(Push, NewKey(self.action))),
            *(MenuEntry(f"Remove {key_label(k)}", partial(app.keys.remove, k)) for k in keys),
            MenuEntry("Back", Pop),
        ]


class NewKey(ListScreen):
    """Waits for the key to bind."""

    key_hints = [("Esc", "cancel")]
    width = 50
    takes_every_key = True
    action: str
    old: str = ""  # The key that it replaces, if any.
    refusal: str = ""

    def heading(self, app: App) -> str:
        return _label(self.action)

    def intro(self, app: App) -> str:
        return f"{self.refusal}Press the new key{' on a keyboard' if app.keys.pad else ''}."

    def pad_layout(self, app: App) -> PadLayout:
        """A pad sends keys, which must not be taken for the new one."""
        return PadLayout({"b": "escape", "start": "escape"}, steering={})

    def entries(self, app: App) -> list[MenuEntry]:
        return []

    def input(self, app: App, event: Input) -> Transition | None:
        if not isinstance(event, Key) or event.name == "escape":
            return super().input(app, event)
        if event.repeat:
            return None
        if event.name in RESERVED or not is_key(event.name):
            self.refusal = "That key cannot be changed. "
            return None
        if app.keys.action(event.name) not in ("", self.action):
            return Replace(Conflict(self.action, event.name, self.old))
        app.keys.bind(self.action, event.name, self.old)
        return Pop()


class Conflict(ListScreen):
    """Asks what to do about a key that is already in use."""

    width = 72
    about_lines = 2
    action: str
    key: str
    old: str

    def heading(self, app: App) -> str:
        return f"{key_label(self.key)} is in use"

    def intro(self, app: App) -> str:
        now, wanted = _label(app.keys.action(self.key)), _label(self.action)
        return f"It is the key for: {now}\nYou want it for:   {wanted}"

    def entries(self, app: App) -> list[MenuEntry]:
        owner = app.keys.action(self.key)
        left = ", ".join(key_label(key) for key in app.keys.of(owner) if key != self.key)
        fate = f"keeps {left}." if left else f"is left with no key.\n{WITHOUT_A_KEY}"
        gain = f"'{_label(owner)}' gets {key_label(self.old)} instead."
        swap = MenuEntry("Swap the keys", lambda: self._rebind(app, swap=True), about=gain)
        others = [
            MenuEntry("Take it", lambda: self._rebind(app), about=f"'{_label(owner)}' {fate}"),
            MenuEntry("Cancel", Pop, about="Nothing changes."),
        ]
        return [swap, *others] if self.old else others

    def _rebind(self, app: App, swap: bool = False) -> Transition:
        if swap:
            app.keys.bind(app.keys.action(self.key), self.old, self.key)
        app.keys.bind(self.action, self.key, self.old)
        return Pop()


class ResetKeys(ListScreen):
    caption = "Reset every key?"

    def entries(self, app: App) -> list[MenuEntry]:
        return [MenuEntry("Keep my keys", Pop), MenuEntry("Reset them", lambda: self._reset(app))]

    def _reset(self, app: App) -> Transition:
        app.settings.keys = {}
        return Pop()
