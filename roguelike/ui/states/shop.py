"""Buying, selling, and paying to have an item identified, unbound or recharged."""

from functools import partial
from typing import get_args

from roguelike.base.geometry import Cell
from roguelike.describe.events import text_of
from roguelike.describe.items import sorted_pack
from roguelike.engine.input import Input, Key
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Transition
from roguelike.model.commands import Buy, Command, Hire, Sell, Service
from roguelike.model.item import Item
from roguelike.rules.trade import asking_price, fee, offer
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.inventory import item_entry

# Each page's name, and the entry that leads to it.
PAGES = {"buying": "Buy instead", "selling": "Sell instead", "services": "Services"}
SERVICES = "Items are identified, freed of curses and recharged here."
NO_SERVICES = "You have nothing to identify, unbind or recharge."


def _price_tag(item: Item, price: int) -> str:
    return f"{price} gold{' each' if item.count > 1 else '':5}"


class Shop(ListScreen):
    width = 74
    about_lines = 4
    cell: Cell
    page: str = "buying"
    reply: str = ""

    def heading(self, app: App) -> str:
        return f"The {app.world.level.terrain.at(self.cell).name}: {self.page}"

    def intro(self, app: App) -> str:
        advice = "Choose an item to trade one."
        if self.page == "services":
            advice = SERVICES if self._services(app) else NO_SERVICES
        return f"You have {app.world.hero.gold} gold.\n{self.reply or advice}"

    def hints(self) -> list[tuple[str, str]]:
        verb = {"buying": "buy one", "selling": "sell one"}.get(self.page, "pay")
        return [("Enter", verb), ("Tab", self._beside(1)), ("?", "details"), ("Esc", "leave")]

    def entries(self, app: App) -> list[MenuEntry]:
        rows = {"buying": self._stock, "selling": self._sellable}.get(self.page, self._services)(
            app
        )
        others = (self._beside(1), self._beside(2))
        return rows + [MenuEntry(PAGES[page], partial(self._turn_to, page)) for page in others]

    def input(self, app: App, event: Input) -> Transition | None:
        match event:
            case Key(name) if name == "tab" or app.direction(name) in ("e", "w"):
                self._turn_to(self._beside(-1 if app.direction(name) == "w" else 1))
                return None
        return super().input(app, event)

    def _stock(self, app: App) -> list[MenuEntry]:
        """A shop labels its goods truly."""
        world, rows = app.world, []
        for index, item in enumerate(world.level.shops[self.cell]):
            entry = item_entry(world, item, partial(self._trade, app, Buy(self.cell, index)))
            price = asking_price(item)
            dear = price > world.hero.gold
            rows.append(entry._replace(note=_price_tag(item, price), muted=dear, group=""))
        return rows

    def _sellable(self, app: App) -> list[MenuEntry]:
        world, rows = app.world, []
        for item in sorted_pack(world):
            entry = item_entry(world, item, partial(self._trade, app, Sell(self.cell, item.letter)))
            price = offer(world, item)
            note = entry.note if item.worn else _price_tag(item, price)
            rows.append(entry._replace(note=note, muted=item.worn or not price))
        return rows

    def _services(self, app: App) -> list[MenuEntry]:
        world, rows = app.world, []
        for service in get_args(Service):
            for item in world.hero.pack:
                if (price := fee(world, service, item)) is not None:
                    hire = partial(self._trade, app, Hire(self.cell, service, item.letter))
                    entry = item_entry(world, world.apparent(item), hire)
                    label, dear = f"{service.capitalize()} {entry.label}", price > world.hero.gold
                    note = f"{price} gold"
                    rows.append(entry._replace(label=label, note=note, muted=dear, group=""))
        return rows

    def _beside(self, step: int) -> str:
        names = list(PAGES)
        return names[(names.index(self.page) + step) % len(names)]

    def _turn_to(self, page: str) -> None:
        self.page, self.cursor, self.reply = page, 0, ""

    def _trade(self, app: App, command: Command) -> None:
        self.reply = text_of(app.control.play(command)[-1])
