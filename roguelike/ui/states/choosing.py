"""Choosing a talent, or an item to enchant or identify."""

from functools import partial

from roguelike.base.grammar import capitalised, lines
from roguelike.describe.items import enchantment, sorted_pack
from roguelike.describe.traits import talent_about
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Transition
from roguelike.model.commands import Choose
from roguelike.rules.choices import options, pending
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.inventory import item_entry

HEADINGS = {"talent": "Choose a talent", "enchant": "Enchant what?", "identify": "Identify what?"}


class Choosing(ListScreen):
    width = 74
    about_lines = 5
    lettered = True

    def heading(self, app: App) -> str:
        choice = pending(app.world)
        return HEADINGS[choice.what] if choice else "Nothing to choose"

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "choose"), ("?", "details"), ("Esc", "decide later")]

    def entries(self, app: App) -> list[MenuEntry]:
        world, rows = app.world, []
        if (choice := pending(world)) is None:
            return []
        offered = options(world, choice)
        if choice.what == "talent":
            # Digits, so that a key still held for walking picks nothing.
            for number, name in enumerate(offered, 1):
                talent, learn = world.content.talents[name], partial(self._choose, app, name)
                label = capitalised(talent.name)
                rows.append(MenuEntry(label, learn, str(number), about=talent_about(talent)))
            return rows
        for item in sorted_pack(world):
            if item.letter in offered:
                entry = item_entry(
                    world, item, partial(self._choose, app, item.letter), item.letter
                )
                if choice.what == "enchant":
                    about = lines(capitalised(enchantment(item)), item.kind.about)
                    entry = entry._replace(about=about)
                rows.append(entry)
        return rows

    def _choose(self, app: App, option: str) -> Transition | None:
        app.control.play(Choose(option))
        self.cursor = 0
        return None if pending(app.world) and not app.world.ending else Pop()
