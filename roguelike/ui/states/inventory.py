"""The pack, and what can be done with one thing in it."""

from collections.abc import Callable
from functools import partial

from roguelike.base.grammar import capitalised
from roguelike.control.forecast import PlannedAction, plan_to_drop, plan_to_throw, plan_to_use
from roguelike.describe.items import item_about, item_label, item_note, sort_of, sorted_pack
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Replace, Transition
from roguelike.model.actor import PACK_LETTERS
from roguelike.model.commands import Drop, Use
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.targeting import Targeting

OFFERED: dict[str, Callable[[Item], object]] = {
    "use": lambda item: item.kind.usable,
    "zap": lambda item: item.kind.aimed,
}


def item_entry(
    world: World, item: Item, choose: Callable[[], Transition | None], key: str = ""
) -> MenuEntry:
    kind = item.kind
    entry = MenuEntry(
        item_label(item), choose, key, item_note(item), glyph=(kind.glyph, kind.colour)
    )
    return entry._replace(group=sort_of(kind), explain=partial(item_about, item, world.hero))


def _throwing_order(item: Item) -> tuple[bool, ...]:
    """Flasks, then darts, then torches; and last of all, what is in use."""
    kind = item.kind
    flask, missile = kind.shatters and not kind.effects, kind.thrown.low and not kind.slot
    return item.worn, not flask, not missile, kind.fuel > 0


def _plan(world: World, item: Item, action: str) -> PlannedAction:
    if action == "drop":
        return plan_to_drop(item)
    usable = action != "throw" and item.kind.usable
    return (plan_to_use if usable else plan_to_throw)(world, item)


class Inventory(ListScreen):
    width = 74
    about_lines = 4
    lettered = True
    purpose: str = "pack"  # Or the action that the chosen item is for.
    chosen: str = ""  # The letter of the item whose actions are on offer.

    def heading(self, app: App) -> str:
        hero = app.world.hero
        if item := hero.item(self.chosen):
            return capitalised(item_label(app.world.apparent(item)))
        if self.purpose == "pack":
            return f"Your pack ({len(hero.pack)}/{len(PACK_LETTERS)})"
        return f"{self.purpose.capitalize()} what?"

    def intro(self, app: App) -> str:
        if any(map(OFFERED.get(self.purpose, bool), map(app.world.apparent, app.world.hero.pack))):
            return ""
        return "It is empty." if self.purpose == "pack" else f"You have nothing to {self.purpose}."

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "choose"), ("↑↓", "move"), ("?", "details"), ("Esc", "back")]

    def subject(self, app: App, entries: list[MenuEntry]) -> str:
        return self.heading(app) if self.chosen else super().subject(app, entries)

    def about_height(self) -> int:
        return 12 if self.chosen else self.about_lines

    def entries(self, app: App) -> list[MenuEntry]:
        world, rows = app.world, []
        if item := world.hero.item(self.chosen):
            return self._actions(app, world.apparent(item))
        for item in self._offered(world):
            entry = item_entry(
                world, item, partial(self._act, app, item, self.purpose), item.letter
            )
            group = "" if self.purpose == "throw" else entry.group
            rows.append(entry._replace(data=_plan(world, item, self.purpose), group=group))
        return rows

    def cancel(self, app: App) -> Transition | None:
        if not self.chosen:
            return Pop()
        self.cursor = [item.letter for item in self._offered(app.world)].index(self.chosen)
        self.chosen = ""
        return None

    def _offered(self, world: World) -> list[Item]:
        items = list(filter(OFFERED.get(self.purpose), sorted_pack(world)))
        return sorted(items, key=_throwing_order) if self.purpose == "throw" else items

    def _actions(self, app: App, item: Item) -> list[MenuEntry]:
        verb = "put away" if item.worn else item.kind.verb
        if item.kind.fuel:
            verb = "douse" if item.lit else "light"
        actions = [("use", verb, "a"), ("throw", "throw", "t"), ("drop", "drop", "d")]
        return [
            MenuEntry(
                label.capitalize(),
                partial(self._act, app, item, action),
                key,
                explain=partial(item_about, item, app.world.hero),
                data=_plan(app.world, item, action),
            )
            for action, label, key in actions[0 if item.kind.usable else 1 :]
        ]

    def _act(self, app: App, item: Item, action: str) -> Transition | None:
        if action == "pack":
            self.chosen, self.cursor = item.letter, 0
            return None
        if action == "throw":
            return Replace(Targeting.of(app.world, "throw", item.letter))
        if action != "drop" and item.kind.aimed and (item.charges or not item.kind.charges):
            return Replace(Targeting.of(app.world, "zap", item.letter))
        app.control.start(Drop(item.letter) if action == "drop" else Use(item.letter))
        return Pop()
