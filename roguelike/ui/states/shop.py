"""Buying, selling, paying for services, and having a smith move an enchantment."""

from functools import partial
from typing import get_args

from roguelike.base.geometry import Cell
from roguelike.describe.events import text_of
from roguelike.describe.gear import reforging_offer
from roguelike.describe.items import item_label, sorted_pack
from roguelike.engine.input import Input, Key
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Transition
from roguelike.model.commands import Buy, Command, Hire, Reforge, Sell, Service
from roguelike.model.events import Enchanted, Refused
from roguelike.model.item import Item
from roguelike.rules.trade import asking_price, fee, is_smithy, offer, points_moved, reforge_fee
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.inventory import item_entry

# Each page's name, and the entry that leads to it.
PAGES = {
    "buying": "Buy instead",
    "selling": "Sell instead",
    "services": "Services",
    "reforging": "Move an enchantment",
}
SERVICES = "Items are identified, freed of curses and recharged here."
REFORGING = "Two thirds of the gap moves to a lesser item. Take from what?"
NO_REFORGING = "You have no enchantment that could move to a lesser item."
NO_SERVICES = "You have nothing to identify, unbind or recharge."


def _price_tag(item: Item, price: int) -> str:
    return f"{price} gold{' each' if item.count > 1 else '':5}"


class Shop(ListScreen):
    width = 74
    about_lines = 6
    cell: Cell
    page: str = "buying"
    reply: str = ""
    source: str = ""  # The letter of the item that is to give up its enchantment.
    smith: bool = False

    def enter(self, app: App) -> None:
        self.smith = is_smithy(app.world, self.cell)

    def heading(self, app: App) -> str:
        return f"The {app.world.level.terrain.at(self.cell).name}: {self.page}"

    def intro(self, app: App) -> str:
        advice = "Choose an item to trade one."
        if self.page == "services":
            advice = SERVICES if self._services(app) else NO_SERVICES
        elif self.page == "reforging":
            advice = REFORGING if self._sources(app) else NO_REFORGING
            if source := app.world.hero.item(self.source):
                advice = f"From your {item_label(app.world.apparent(source))}, to what?"
        return f"You have {app.world.hero.gold} gold.\n{self.reply or advice}"

    def hints(self) -> list[tuple[str, str]]:
        verb = {"buying": "buy one", "selling": "sell one"}.get(self.page, "pay")
        verb = "choose" if self.page == "reforging" and not self.source else verb
        return [
            ("Enter", verb),
            ("Tab", self._beside(1)),
            ("?", "details"),
            ("Esc", "back" if self.source else "leave"),
        ]

    def entries(self, app: App) -> list[MenuEntry]:
        if source := app.world.hero.item(self.source):
            return self._targets(app, source)
        pages = {"buying": self._stock, "selling": self._sellable, "reforging": self._sources}
        rows = pages.get(self.page, self._services)(app)
        others = map(self._beside, range(1, len(self._pages())))
        return rows + [MenuEntry(PAGES[page], partial(self._turn_to, page)) for page in others]

    def input(self, app: App, event: Input) -> Transition | None:
        match event:
            case Key(name) if name == "tab" or app.direction(name) in ("e", "w"):
                self._turn_to(self._beside(-1 if app.direction(name) == "w" else 1))
                return None
            case Key("escape") if self.source:
                self._turn_to(self.page)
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

    def _sources(self, app: App) -> list[MenuEntry]:
        pack = sorted_pack(app.world)
        return [
            item_entry(app.world, item, partial(self._take_from, item.letter))._replace(group="")
            for item in pack
            if any(points_moved(item, other) for other in pack)
        ]

    def _targets(self, app: App, source: Item) -> list[MenuEntry]:
        """The way back comes first, so that a doubled key spends nothing."""
        world, rows = (
            app.world,
            [MenuEntry("Take from something else", partial(self._take_from, ""))],
        )
        for item in (item for item in sorted_pack(world) if points_moved(source, item)):
            work = Reforge(self.cell, source.letter, item.letter)
            entry = item_entry(world, item, partial(self._reforge, app, work))
            price, about = reforge_fee(source, item), reforging_offer(world, source, item)
            note = f"to +{item.bonus + points_moved(source, item)}, {price} gold"
            note = f"{entry.note}, {note}" if item.worn else note
            rows.append(
                entry._replace(note=note, about=about, muted=price > world.hero.gold, group="")
            )
        return rows

    def _take_from(self, letter: str) -> None:
        self.source, self.cursor, self.reply = letter, 0, ""

    def _reforge(self, app: App, work: Reforge) -> None:
        events = app.control.play(work)
        if not isinstance(events[-1], Refused):
            self._turn_to(self.page)
        self.reply = text_of(next(e for e in events if isinstance(e, Enchanted | Refused)))

    def _pages(self) -> list[str]:
        return [page for page in PAGES if self.smith or page != "reforging"]

    def _beside(self, step: int) -> str:
        names = self._pages()
        return names[(names.index(self.page) + step) % len(names)]

    def _turn_to(self, page: str) -> None:
        self.page, self.cursor, self.reply, self.source = page, 0, "", ""

    def _trade(self, app: App, command: Command) -> None:
        self.reply = text_of(app.control.play(command)[-1])
