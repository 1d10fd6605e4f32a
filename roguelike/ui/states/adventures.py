"""Choosing an adventure, and beginning it."""

from functools import partial
from typing import TypeVar

from msgspec import Struct

from roguelike.base.errors import InputError
from roguelike.base.text import printable_lines
from roguelike.content.adventures import TUTORIAL, Adventure
from roguelike.content.kinds import HeroClass
from roguelike.content.regions import LevelId
from roguelike.engine.input import Click, Input, Key
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Push, Transition
from roguelike.loop.adventures import fixed_class, level_title, levels_in_order
from roguelike.loop.game import Game
from roguelike.loop.new_game import random_seed
from roguelike.storage.mods import adventures, distinct_names
from roguelike.storage.runs import EXPLORER, Run, mode_for, players_world
from roguelike.storage.scores import read_table
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.dialogs import Notice
from roguelike.ui.states.play import Play

T = TypeVar("T")


class AdventureRow(Struct):
    id: str
    name: str
    about: str
    won: bool


class Adventures(ListScreen):
    """The list of them."""

    width = 62
    about_lines = 4
    listed: list[AdventureRow] = []

    def enter(self, app: App) -> None:
        scores = read_table(app.home).scores if app.home else []
        won = {score.adventure for score in scores if score.won}
        try:
            offered = adventures(app.mod_home)
            self.listed = [
                AdventureRow(name, title, printable_lines(offered[name].about.about), name in won)
                for name, title in distinct_names(offered).items()
            ]
        except InputError:  # The Mods screen says why.
            self.listed = []

    def uncover(self, app: App) -> None:
        self.enter(app)  # One may have been installed.

    def entries(self, app: App) -> list[MenuEntry]:
        rows = [
            MenuEntry(
                row.name,
                partial(open_adventure, app, row.id),
                note="won" if row.won else "",
                about=row.about,
            )
            for row in self.listed
        ]
        return [*rows, MenuEntry("Close", Pop)]


def open_adventure(app: App, name: str) -> Transition:
    """Show an adventure's opening, or say why it cannot be played."""
    try:
        app.adventure_content(name, afresh=True)
    except InputError as error:
        return Push(Notice("This adventure cannot be played", str(error)))
    return Push(Opening(name))


class Tutorial(Play):
    """Play, as begun from the title's entry for newcomers. Scenarios know it by this name."""


def open_tutorial(app: App) -> Transition:
    """Go straight into the tutorial, with nothing to choose first."""
    try:
        world = players_world(app.home, app.adventure_content(TUTORIAL, afresh=True), _seed(app))
    except InputError as error:
        return Push(Notice("The tutorial cannot be played", str(error)))
    app.begin(Run(Game(world), mode=mode_for(world, explorer=False)))
    return Push(Tutorial())


def _seed(app: App) -> int:
    return random_seed() if app.seed is None else app.seed


class Opening(ListScreen):
    """An adventure's opening words, and whatever it leaves for the player to choose."""

    key_hints = [("Enter", "choose"), ("←→", "change"), ("Esc", "back")]
    width = 70
    about_lines = 2
    id: str
    turns: dict[str, int] = {}  # How far each choice has been turned.

    def heading(self, app: App) -> str:
        return self._adventure(app).name

    def intro(self, app: App) -> str:
        return self._adventure(app).rules.opening

    def entries(self, app: App) -> list[MenuEntry]:
        content, rules = app.adventure_content(self.id), self._adventure(app).rules
        level, hero_class, choices = self._level(app), self._class(app), {}
        if rules.choose_level:
            choices["Level"] = level_title(content, level), "Only a run from the first is scored."
        if not fixed_class(content, level):
            choices["Class"] = hero_class.name, hero_class.about
        death = (
            "A death begins the level again." if rules.death == "restarts" else "Death is final."
        )
        choices["Mode"] = self._turned("Mode", [("Classic", death), ("Explorer", EXPLORER)])
        return [
            MenuEntry("Begin", lambda: self._begin(app)),
            *(
                MenuEntry(name, partial(self._turn, name, 1), note=f"◄ {value} ►", about=about)
                for name, (value, about) in choices.items()
            ),
        ]

    def input(self, app: App, event: Input) -> Transition | None:
        entries = self.entries(app)
        if isinstance(event, Click) and (index := self.left_arrow_at(app, event)) is not None:
            self._turn(entries[index].label, -1)
        elif isinstance(event, Key) and (way := app.direction(event.name)) in ("w", "e"):
            self._turn(entries[self.selected(entries) or 1].label, -1 if way == "w" else 1)
        else:
            return super().input(app, event)
        return None

    def _turn(self, choice: str, step: int) -> None:
        self.turns[choice] = self.turns.get(choice, 0) + step

    def _turned(self, choice: str, options: list[T]) -> T:
        return options[self.turns.get(choice, 0) % len(options)]

    def _adventure(self, app: App) -> Adventure:
        adventure = app.adventure_content(self.id).adventure
        assert adventure
        return adventure

    def _level(self, app: App) -> LevelId:
        return self._turned("Level", levels_in_order(app.adventure_content(self.id)))

    def _class(self, app: App) -> HeroClass:
        return self._turned("Class", list(app.adventure_content(self.id).classes.values()))

    def _begin(self, app: App) -> Transition | None:
        content, seed = app.adventure_content(self.id), _seed(app)
        try:
            world = players_world(app.home, content, seed, "", self._class(app), self._level(app))
        except InputError as error:
            return Push(Notice("This game cannot begin", str(error)))
        app.stack.apply(Pop(len(app.stack.states) - 1))  # A run lies directly on the title.
        app.begin(Run(Game(world), mode=mode_for(world, self._turned("Mode", [False, True]))))
        return Push(Play())
