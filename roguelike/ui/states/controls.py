"""Rebinding keys: the list of actions, one action's keys, the new key, and any conflict."""

from functools import partial

from roguelike.base.grammar import capitalised
from roguelike.engine.input import Input, Key, is_key, key_label
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Push, Replace, Transition
from roguelike.ui.app import App
from roguelike.ui.keys import ACTIONS, RESERVED, listed_actions
from roguelike.ui.lists import ListScreen

WITHOUT_A_KEY = "An action with no key is still under Every action, in the menu."


def _label(action: str) -> str:
    return capitalised(ACTIONS[action].label)


class Controls(ListScreen):
    width = 74

    def heading(self, app: App) -> str:
        return "Keys"

    def intro(self, app: App) -> str:
        lacking = sum(not app.keys.of(action) for action in ACTIONS)
        return f"Actions with no key: {lacking}." if lacking else "Choose an action to change."

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "change"), ("PgUp/Dn", "page"), ("Esc", "back")]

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
    width = 50
    takes_every_key = True
    action: str
    old: str = ""  # The key that it replaces, if any.
    refusal: str = ""

    def heading(self, app: App) -> str:
        return _label(self.action)

    def intro(self, app: App) -> str:
        return f"{self.refusal}Press the new key."

    def hints(self) -> list[tuple[str, str]]:
        return [("Esc", "cancel")]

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
        swap = MenuEntry("Swap the keys", lambda: self._settle(app, swap=True), about=gain)
        return [
            *[swap] * bool(self.old),
            MenuEntry("Take it", lambda: self._settle(app), about=f"'{_label(owner)}' {fate}"),
            MenuEntry("Cancel", Pop, about="Nothing changes."),
        ]

    def _settle(self, app: App, swap: bool = False) -> Transition:
        if swap:
            app.keys.bind(app.keys.action(self.key), self.old, self.key)
        app.keys.bind(self.action, self.key, self.old)
        return Pop()


class ResetKeys(ListScreen):
    def heading(self, app: App) -> str:
        return "Reset every key?"

    def entries(self, app: App) -> list[MenuEntry]:
        return [MenuEntry("Keep my keys", Pop), MenuEntry("Reset them", lambda: self._reset(app))]

    def _reset(self, app: App) -> Transition:
        app.settings.keys = {}
        return Pop()
