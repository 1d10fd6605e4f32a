"""Buying and selling."""

from functools import partial
from typing import ClassVar

from roguelike.base.geometry import Cell
from roguelike.engine.input import Input, Key
from roguelike.engine.state import Transition
from roguelike.model.commands import Buy, Command, Sell
from roguelike.model.item import Item
from roguelike.rules.trade import asking_price, offer
from roguelike.ui.app import App
from roguelike.ui.keys import MOVES
from roguelike.ui.menus import Entry, ListScreen
from roguelike.ui.states.inventory import item_entry


def _price_tag(item: Item, price: int) -> str:
    return f"{price} gold{' each' if item.count > 1 else '':5}"


class Shop(ListScreen):
    width: ClassVar[int] = 62
    about_lines: ClassVar[int] = 3
    cell: Cell
    selling: bool = False
    reply: str = ""

    def heading(self, app: App) -> str:
        name = app.world.level.terrain.at(self.cell).name
        return f"The {name}: {'selling' if self.selling else 'buying'}"

    def intro(self, app: App) -> str:
        return (
            f"You have {app.world.hero.gold} gold.\n{self.reply or 'Choose an item to trade one.'}"
        )

    def hints(self) -> list[tuple[str, str]]:
        this, other = ("sell", "buy") if self.selling else ("buy", "sell")
        return [("Enter", f"{this} one"), ("Tab", f"{other} instead"), ("Esc", "leave")]

    def entries(self, app: App) -> list[Entry]:
        hero, rows = app.world.hero, []
        if self.selling:
            for item in hero.pack:
                entry = item_entry(item, partial(self._trade, app, Sell(self.cell, item.letter)))
                note = entry.note if item.worn else _price_tag(item, offer(app.world, item))
                rows.append(
                    entry._replace(note=note, muted=item.worn or not offer(app.world, item))
                )
        else:
            for index, item in enumerate(app.world.level.shops[self.cell]):
                entry = item_entry(item, partial(self._trade, app, Buy(self.cell, index)))
                price = asking_price(item)
                rows.append(entry._replace(note=_price_tag(item, price), muted=price > hero.gold))
        return [*rows, Entry("Buy instead" if self.selling else "Sell instead", self._switch)]

    def input(self, app: App, event: Input) -> Transition | None:
        if isinstance(event, Key) and (event.name == "tab" or MOVES.get(event.name) in ("e", "w")):
            self._switch()
            return None
        return super().input(app, event)

    def _switch(self) -> None:
        self.selling, self.cursor, self.reply = not self.selling, 0, ""

    def _trade(self, app: App, command: Command) -> None:
        app.game.play(command)
        self.reply = app.world.log[-1].text
