"""Making a hero."""

from typing import ClassVar

from tcod.console import Console

from roguelike.base.grammar import counted
from roguelike.content.kinds import HeroClass
from roguelike.engine.input import Input, Key
from roguelike.engine.state import Replace, Transition
from roguelike.loop.game import Game
from roguelike.loop.new_game import DEFAULT_NAME, new_world, random_seed
from roguelike.storage.vaults import own_vaults
from roguelike.ui.app import App, Run
from roguelike.ui.menus import Entry, ListScreen
from roguelike.ui.pictures import draw_glow
from roguelike.ui.states.play import Play

NAME_LENGTH = 24


class Create(ListScreen):
    overlay: ClassVar[bool] = False
    width: ClassVar[int] = 62
    about_lines: ClassVar[int] = 7
    typed: str = ""
    class_index: int = 0

    def enter(self, app: App) -> None:
        self.cursor = 2  # On Begin, so that Enter starts at once.

    def heading(self, app: App) -> str:
        return "Who goes down?"

    def hints(self) -> list[tuple[str, str]]:
        return [("Type", "a name"), ("←→", "class"), ("Enter", "choose"), ("Esc", "back")]

    def entries(self, app: App) -> list[Entry]:
        chosen = self._class(app)
        kit = ", ".join(counted(chosen.kit.count(k), k.name) for k in dict.fromkeys(chosen.kit))
        about = (
            f"{chosen.about}\n\nHealth {chosen.hp} · Speed {chosen.speed} · Gold {chosen.gold}\n"
            f"Carries {kit}."
        )
        name = f"{self.typed}_" if self.typed else DEFAULT_NAME
        return [
            Entry("Name", lambda: self.enter(app), note=name, about=about),
            Entry("Class", lambda: self._turn(1), note=f"◄ {chosen.name} ►", about=about),
            Entry("Begin", lambda: self._begin(app), about=about),
        ]

    def input(self, app: App, event: Input) -> Transition | None:
        match event:
            case Key("left" | "kp4"):
                self._turn(-1)
            case Key("right" | "kp6" | "tab"):
                self._turn(1)
            case Key("backspace"):
                self.typed = self.typed[:-1]
            case Key(letter) if len(letter) == 1:
                if letter.isprintable():
                    self.typed = (self.typed + letter).lstrip()[:NAME_LENGTH]
            case _:
                return super().input(app, event)
        return None

    def draw(self, app: App, console: Console) -> None:
        draw_glow(console, console.width // 2, console.height // 2, 34, (190, 105, 35))
        super().draw(app, console)

    def _turn(self, step: int) -> None:
        self.class_index += step

    def _class(self, app: App) -> HeroClass:
        classes = list(app.content.classes.values())
        return classes[self.class_index % len(classes)]

    def _begin(self, app: App) -> Transition:
        seed = random_seed() if app.seed is None else app.seed
        name = self.typed.strip() or DEFAULT_NAME
        vaults = own_vaults(app.home, app.content)
        app.current = Run(Game(new_world(app.content, seed, name, self._class(app), vaults=vaults)))
        return Replace(Play())
