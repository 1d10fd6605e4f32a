"""The pack, and what can be done with one thing in it."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from roguelike.base.grammar import capitalised
from roguelike.engine.state import Pop, Replace, Transition
from roguelike.model.actor import PACK_LETTERS
from roguelike.model.commands import Drop, Use
from roguelike.model.item import Item
from roguelike.ui.app import App
from roguelike.ui.descriptions import item_about, item_label, item_note
from roguelike.ui.menus import Entry, ListScreen
from roguelike.ui.states.targeting import Targeting

OFFERED: dict[str, Callable[[Item], object]] = {
    "use": lambda item: item.kind.slot or item.kind.fuel or item.kind.effects,
    "zap": lambda item: item.kind.aimed,
}


def item_entry(item: Item, choose: Callable[[], Transition | None], key: str = "") -> Entry:
    glyph = (item.kind.glyph, item.kind.colour)
    return Entry(item_label(item), choose, key, item_note(item), item_about(item), glyph)


def _throwing_order(item: Item) -> tuple[bool, ...]:
    """Flasks, then darts, then torches; and last of all, what is in use."""
    kind = item.kind
    flask, missile = kind.shatters and not kind.effects, kind.thrown.low and not kind.slot
    return item.worn, not flask, not missile, kind.fuel > 0


class Inventory(ListScreen):
    width: ClassVar[int] = 62
    about_lines: ClassVar[int] = 3
    purpose: str = "pack"  # Or the action that the chosen item is for.
    chosen: str = ""  # The letter of the item whose actions are on offer.

    def heading(self, app: App) -> str:
        hero = app.world.hero
        if item := hero.item(self.chosen):
            return capitalised(item_label(item))
        if self.purpose == "pack":
            return f"Your pack ({len(hero.pack)}/{len(PACK_LETTERS)})"
        return f"{self.purpose.capitalize()} what?"

    def intro(self, app: App) -> str:
        if self._offered(app):
            return ""
        return "It is empty." if self.purpose == "pack" else f"You have nothing to {self.purpose}."

    def entries(self, app: App) -> list[Entry]:
        if item := app.world.hero.item(self.chosen):
            return self._actions(app, item)
        return [
            item_entry(item, partial(self._act, app, item, self.purpose), item.letter)
            for item in self._offered(app)
        ]

    def cancel(self, app: App) -> Transition | None:
        if not self.chosen:
            return Pop()
        self.cursor = [item.letter for item in app.world.hero.pack].index(self.chosen)
        self.chosen = ""
        return None

    def _offered(self, app: App) -> list[Item]:
        items = list(filter(OFFERED.get(self.purpose), app.world.hero.pack))
        return sorted(items, key=_throwing_order) if self.purpose == "throw" else items

    def _actions(self, app: App, item: Item) -> list[Entry]:
        verb = "put away" if item.worn else item.kind.verb
        if item.kind.fuel:
            verb = "douse" if item.lit else "light"
        actions = [("use", verb, "a"), ("throw", "throw", "t"), ("drop", "drop", "d")]
        return [
            Entry(
                label.capitalize(), partial(self._act, app, item, action), key, "", item_about(item)
            )
            for action, label, key in actions[0 if OFFERED["use"](item) else 1 :]
        ]

    def _act(self, app: App, item: Item, action: str) -> Transition | None:
        if action == "pack":
            self.chosen, self.cursor = item.letter, 0
            return None
        if action == "throw" or (action != "drop" and item.kind.aimed and item.charges):
            return Replace(Targeting.of(app.world, item, throwing=action == "throw"))
        app.game.submit(Drop(item.letter) if action == "drop" else Use(item.letter))
        return Pop()
