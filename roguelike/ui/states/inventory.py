"""The lettered lists of what the hero has or may choose: the pack, abilities and talents."""

from collections.abc import Callable
from functools import partial

from roguelike.base.grammar import capitalised
from roguelike.content.abilities import Ability
from roguelike.control import plans
from roguelike.control.intents import HandleItem, Stop
from roguelike.control.preview import preview_of
from roguelike.describe.events import text_of
from roguelike.describe.glossary import ability_about
from roguelike.describe.hero import readiness
from roguelike.describe.items import (
    item_about,
    item_for_hero,
    item_label,
    item_note,
    sort_of,
    sorted_pack,
)
from roguelike.describe.strength import you
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Replace, Transition
from roguelike.model.actor import PACK_LETTERS
from roguelike.model.commands import Drop, Invoke, Use
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules.abilities import why_unusable
from roguelike.ui.app import App
from roguelike.ui.icons import icon_name
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.targeting import Targeting


def item_entry(
    world: World, item: Item, choose: Callable[[], Transition | None], key: str = ""
) -> MenuEntry:
    """Return a menu's row for an item."""
    kind = item.kind
    return MenuEntry(
        item_label(item),
        choose,
        key,
        item_note(item),
        glyph=(kind.glyph, kind.colour),
        group=sort_of(kind),
        explain=partial(item_for_hero, world, item),
        icon=icon_name(kind),
        flavour=kind.about,
    )


def _throwing_order(item: Item) -> tuple[bool, ...]:
    """Flasks, then darts, then torches; and last of all, what is in use."""
    kind = item.kind
    flask, missile = kind.shatters and not kind.effects, kind.thrown.low and not kind.slot
    return item.worn, not flask, not missile, kind.fuel > 0


def _plan(world: World, item: Item, action: str) -> plans.PlannedAction:
    if action == "drop":
        return plans.plan_to_drop(item)
    usable = action != "throw" and item.kind.usable
    return (plans.plan_to_use if usable else plans.plan_to_throw)(world, item)


class Inventory(ListScreen):
    """The pack, and what can be done with one thing in it."""

    key_hints = [("Enter", "choose"), ("↑↓", "move"), ("?", "details"), ("Esc", "back")]
    width = 74
    about_lines = 4
    lettered = True
    purpose: str = "pack"  # Or the action that the chosen item is for.
    chosen: str = ""  # The letter of the item whose actions are on offer.
    warning: str = ""

    def heading(self, app: App) -> str:
        hero = app.world.hero
        if item := hero.item(self.chosen):
            return capitalised(item_label(app.world.apparent(item)))
        if self.purpose == "pack":
            return f"Your pack ({len(hero.pack)}/{len(PACK_LETTERS)})"
        return f"{self.purpose.capitalize()} what?"

    def intro(self, app: App) -> str:
        if any(self._suits(app.world.apparent(item)) for item in app.world.hero.pack):
            return self.warning
        return "It is empty." if self.purpose == "pack" else f"You have nothing to {self.purpose}."

    def subject(self, app: App, entries: list[MenuEntry]) -> str:
        return self.heading(app) if self.chosen else super().subject(app, entries)

    def about_height(self) -> int:
        return 12 if self.chosen else self.about_lines

    def entries(self, app: App) -> list[MenuEntry]:
        world, rows = app.world, []
        if item := world.hero.item(self.chosen):
            return self._actions(app, world.apparent(item))
        for item in self._offered(world):
            act = partial(self._act, app, item, self.purpose)
            entry = item_entry(world, item, act, item.letter)
            group = "" if self.purpose == "throw" else entry.group
            if item.kind.relic:
                entry = entry._replace(note="not yet taken up")
            rows.append(entry._replace(data=_plan(world, item, self.purpose), group=group))
        return rows

    def cancel(self, app: App) -> Transition | None:
        if not self.chosen:
            return Pop()
        self.cursor = [item.letter for item in self._offered(app.world)].index(self.chosen)
        self.chosen = ""
        return None

    def _suits(self, item: Item) -> bool:
        if item.lit and item.kind.homeward:
            return self.purpose == "pack"
        if self.purpose == "use":
            return bool(item.kind.usable)
        return self.purpose != "zap" or bool(item.kind.aimed)

    def _offered(self, world: World) -> list[Item]:
        items = [item for item in sorted_pack(world) if self._suits(item)]
        return sorted(items, key=_throwing_order) if self.purpose == "throw" else items

    def _actions(self, app: App, item: Item) -> list[MenuEntry]:
        verb = "put away" if item.worn else item.kind.verb
        if item.kind.fuel:
            verb = "douse" if item.lit else "light"
        if item.kind.fuel and (prize := app.world.hero.ember):
            verb = "feed to the Ember"
            if item.letter == prize.letter:
                about = partial(item_about, item)
                return [MenuEntry("Keep hold of it", Pop, explain=about, icon=icon_name(item.kind))]
        actions = [("use", verb, "a"), ("throw", "throw", "t"), ("drop", "drop", "d")]
        return [
            MenuEntry(
                label.capitalize(),
                partial(self._act, app, item, action),
                key,
                explain=partial(item_for_hero, app.world, item),
                data=_plan(app.world, item, action),
                icon=icon_name(item.kind),
                flavour=item.kind.about,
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
        command = Drop(item.letter) if action == "drop" else Use(item.letter)
        if isinstance(reply := app.control.start(HandleItem(command)), Stop):
            self.warning = reply.reason
            return None
        return Pop()


class Abilities(ListScreen):
    key_hints = [("Enter", "use"), ("?", "details"), ("Esc", "back")]
    width = 74
    about_lines = 4
    lettered = True
    reply: str = ""

    def intro(self, app: App) -> str:
        return self.reply if app.world.hero.abilities else "You have no abilities."

    def entries(self, app: App) -> list[MenuEntry]:
        world, abilities = app.world, dict.fromkeys(app.world.hero.abilities)
        return [
            MenuEntry(
                capitalised(ability.name),
                partial(self._invoke, app, ability),
                letter,
                readiness(world, ability),
                ability_about(ability, you(world.hero)),
                muted=bool(why_unusable(world, world.hero, ability)),
                data=plans.plan_to_invoke(ability),
                flavour=ability.about,
            )
            for letter, ability in zip(PACK_LETTERS, abilities, strict=False)
        ]

    def _invoke(self, app: App, ability: Ability) -> Transition | None:
        world = app.world
        self.reply = text_of(why_unusable(world, world.hero, ability))
        if self.reply:
            return None
        if ability.aim != "self" or preview_of(world, Invoke(ability.id)).endangered:
            return Replace(Targeting.of(world, "invoke", ability.id))
        app.control.start(Invoke(ability.id))
        return Pop()
