"""Starting a new game: loading the mods, making a hero, and choosing the mode and the seed."""

import logging

from tcod.console import Console

from roguelike.base.errors import InputError
from roguelike.base.grammar import counted
from roguelike.base.rng import MAX_SEED
from roguelike.content.kinds import HeroClass
from roguelike.describe.challenges import rung_about, rung_name
from roguelike.describe.offers import paths_hint
from roguelike.engine import widgets
from roguelike.engine.input import Click, Input, Key
from roguelike.engine.keypad import DIGITS, LETTERS, Keypad
from roguelike.engine.lists import MenuEntry
from roguelike.engine.pad_layout import TYPE, PadLayout
from roguelike.engine.state import Pop, Push, Replace, Transition
from roguelike.engine.widgets import Rect
from roguelike.loop.game import Game
from roguelike.loop.new_game import DEFAULT_NAME, daily_seed, random_seed
from roguelike.storage.ladder import open_rungs
from roguelike.storage.record import draw_on_record
from roguelike.storage.runs import CLASSIC, EXPLORER, NAME_LENGTH, Mode, Run, players_world
from roguelike.ui import theme
from roguelike.ui.app import App
from roguelike.ui.icons import icon_of
from roguelike.ui.lists import ListScreen
from roguelike.ui.pictures import draw_glow
from roguelike.ui.states.actions import toggle_tiles
from roguelike.ui.states.dialogs import Notice
from roguelike.ui.states.ladder import Ladder, chosen_rung
from roguelike.ui.states.play import Play
from roguelike.ui.states.view_choice import draw_preview, preview_world, view_entry

VIEW, NAME, CLASS, CHALLENGE, MODE, SEED, BEGIN = range(7)
PREVIEW_ROWS = 10  # At most.
HERO_ROWS, MOST_CARDS = 3, 6  # The pictures of the classes, beside the panel.
RANDOM, DAILY, TYPED = range(3)
SEEDS = (
    "A new dungeon. For a particular one, type its seed.",
    "The same dungeon for everyone today. It changes at midnight UTC.",
    f"Type a whole number, up to {MAX_SEED}. The same seed gives the same dungeon.",
)
NONE_DAILY = "A daily run has no challenge, so that it is the same for everyone."


class Create(ListScreen):
    """Character creation."""

    caption = "Who goes down?"
    overlay = False
    width = 62
    about_lines = 8
    typed: str = ""
    class_index: int = 0
    explorer: bool = False
    seeding: int = RANDOM
    digits: str = ""
    opened: list[int] = []  # The rungs of the ladder that may be chosen.

    def enter(self, app: App) -> None:
        self.cursor = BEGIN  # So that Enter starts at once.
        self.opened = open_rungs(app.home, app.content)

    def intro(self, app: App) -> str:
        return f"Mods: {', '.join(app.content.mods)}"[:110] if app.content.mods else ""

    def hints(self) -> list[tuple[str, str]]:
        typing = ("Type", "a seed" if self.cursor == SEED else "a name")
        turns = {VIEW: "view", CHALLENGE: "rung", MODE: "mode", SEED: "seed"}
        turning = ("←→", turns.get(self.cursor, "class"))
        return [typing, turning, ("↑↓", "row"), ("Enter", "choose"), ("Esc", "back")]

    def entries(self, app: App) -> list[MenuEntry]:
        chosen = self._class(app)
        kit = ", ".join(counted(chosen.kit.count(k), k.name) for k in dict.fromkeys(chosen.kit))
        about = (
            f"{chosen.about}\n\nHealth {chosen.hp} · Speed {chosen.speed} · Gold {chosen.gold}\n"
            f"Carries {kit}.\n{paths_hint(chosen)}"
        )
        name = f"{self.typed}_" if self.typed else DEFAULT_NAME
        mode, meaning = ("Explorer", EXPLORER) if self.explorer else ("Classic", CLASSIC)
        seed = ("Random", f"Daily: {daily_seed()}", f"Typed: {self.digits}_")[self.seeding]
        return [
            view_entry(app),
            MenuEntry("Name", lambda: self.enter(app), note=name, about=about),
            MenuEntry("Class", lambda: self._turn(app), note=f"◄ {chosen.name} ►", about=about),
            self._challenge_entry(app),
            MenuEntry("Mode", lambda: self._turn(app), note=f"◄ {mode} ►", about=meaning),
            MenuEntry(
                "Seed",
                lambda: self._choose_seed(app),
                note=f"◄ {seed} ►",
                about=SEEDS[self.seeding],
            ),
            MenuEntry("Begin", lambda: self._begin(app), about=about),
        ]

    def _challenge_entry(self, app: App) -> MenuEntry:
        if self.seeding == DAILY:
            return MenuEntry("Challenge", lambda: None, note="None", about=NONE_DAILY, muted=True)
        content, rung = app.content, self._rung(app)
        return MenuEntry(
            "Challenge",
            lambda: Push(Ladder(opened=self.opened)),
            note=f"◄ {rung_name(content, rung)} ►",
            about=f"{rung_about(content, rung)}\n\nChoose this row to see Gentle and the ladder.",
        )

    def _rung(self, app: App) -> int:
        return 0 if self.seeding == DAILY else chosen_rung(app, self.opened)

    def wants_text(self) -> bool:
        return True

    def pad_layout(self, app: App) -> PadLayout:
        layout = super().pad_layout(app).with_buttons(y=TYPE)
        return layout.with_buttons(a=TYPE) if self.cursor in (NAME, SEED) else layout

    def input(self, app: App, event: Input) -> Transition | None:
        on_seed = self.cursor == SEED
        match event:
            case Key(key) if key == TYPE:
                return self._keypad(app)
            case Key(key) if on_seed and self.seeding == TYPED and key[:2] == "kp":
                self._type_seed(self.digits + key[-1])
            case Key("left" | "kp4"):
                self._turn(app, -1)
            case Key("right" | "kp6" | "tab"):
                self._turn(app, 1)
            case Key("backspace") if on_seed:
                self.digits = self.digits[:-1]
            case Key("backspace"):
                self.typed = self.typed[:-1]
            case Key(digit) if on_seed and len(digit) == 1:
                if digit in DIGITS[0]:
                    self._type_seed(self.digits + digit)
            case Key(letter) if len(letter) == 1:
                if letter.isprintable():
                    self.typed = (self.typed + letter).lstrip()[:NAME_LENGTH]
            case Click(right=False):
                return self._click(app, event)
            case _:
                return super().input(app, event)
        return None

    def draw(self, app: App, console: Console) -> None:
        draw_glow(console, console.width // 2, console.height // 2, 34, (190, 105, 35))
        super().draw(app, console)
        if (area := self._preview_area(app)).height:
            draw_preview(app, console, area, self._class(app))
        for hero_class, card in self._hero_cards(app).items():
            colour = theme.FUEL if hero_class is self._class(app) else theme.CARD
            picture = icon_of(world := preview_world(app.content, hero_class), world.hero.kind)
            widgets.card(console, card.x, card.y, picture, HERO_ROWS, colour)

    def draw_about(self, app: App, console: Console, area: Rect, entry: MenuEntry) -> None:
        if not isinstance(app.stack.states[-1], Keypad):  # It would show round the edges.
            super().draw_about(app, console, area, entry)

    def margins(self, app: App) -> tuple[int, int]:
        above, below = super().margins(app)
        return above + self._picture_rows(app), below

    def _picture_rows(self, app: App) -> int:
        """Those that the list leaves, for the preview and a gap. Either view gets as many."""
        spare = app.size[1] - sum(super().margins(app)) - (BEGIN + 1)
        return min(spare, PREVIEW_ROWS + 1) if spare > HERO_ROWS else 0

    def _preview_area(self, app: App) -> Rect:
        rows, height = self.rows(app, self.entries(app))[0], self._picture_rows(app)
        return Rect(rows.x, rows.y - height, rows.width, max(height - 1, 0))

    def _hero_cards(self, app: App) -> dict[HeroClass, Rect]:
        """In tiles, the heroes to choose from. Of very many, it is the page with the chosen one."""
        if not app.settings.tiles:
            return {}
        classes, rows = list(app.content.classes.values()), self.rows(app, self.entries(app))[0]
        first = self.class_index % len(classes) // MOST_CARDS * MOST_CARDS
        x, y, width = rows.x + rows.width + 3, self._preview_area(app).y, 2 * HERO_ROWS
        return {
            each: Rect(x, y + number * (HERO_ROWS + 1), width, HERO_ROWS)
            for number, each in enumerate(classes[first : first + MOST_CARDS])
        }

    def _click(self, app: App, click: Click) -> Transition | None:
        for hero_class, card in self._hero_cards(app).items():
            if card.contains(click.x, click.y):
                self.class_index = list(app.content.classes.values()).index(hero_class)
        rows, _ = self.rows(app, self.entries(app))
        if not rows.contains(click.x, click.y):
            return None
        self.cursor = click.y - rows.y
        if self.cursor in (NAME, BEGIN):
            return self._keypad(app) if self.cursor == NAME else self._begin(app)
        on_arrow = self.left_arrow_at(app, click) is not None or click.x >= rows.x + rows.width - 3
        if self.cursor == CHALLENGE and not on_arrow:
            return self._challenge_entry(app).choose()
        self._turn(app, 1 if self.left_arrow_at(app, click) is None else -1)
        return self._keypad(app) if (self.cursor, self.seeding) == (SEED, TYPED) else None

    def _keypad(self, app: App) -> Transition:
        """Under the list, for the seed if the cursor is on it, and else for the name."""
        rows, _ = self.rows(app, self.entries(app))
        below = rows.y + rows.height - app.size[1] // 2
        return Push(Keypad(DIGITS if self.cursor == SEED else LETTERS, below))

    def _turn(self, app: App, step: int = 1) -> None:
        if self.cursor == VIEW:
            toggle_tiles(app)
        elif self.cursor == CHALLENGE:
            if self.seeding != DAILY:
                place = self.opened.index(self._rung(app)) + step
                app.settings.challenge = self.opened[place % len(self.opened)]
        elif self.cursor == MODE:
            self.explorer = not self.explorer
        elif self.cursor == SEED:
            self.seeding = (self.seeding + step) % len(SEEDS)
        else:
            self.class_index += step

    def _choose_seed(self, app: App) -> None:
        if self.seeding == TYPED and self.digits:
            self.cursor = BEGIN
        else:
            self._turn(app)

    def _type_seed(self, digits: str) -> None:
        self.seeding, self.digits = TYPED, digits[: len(str(MAX_SEED)) + 1]

    def _class(self, app: App) -> HeroClass:
        classes = list(app.content.classes.values())
        return classes[self.class_index % len(classes)]

    def _begin(self, app: App) -> Transition | None:
        if self.seeding == TYPED and not (self.digits and int(self.digits) <= MAX_SEED):
            self.cursor = SEED  # Which says what a seed is.
            return None
        chance = random_seed() if app.seed is None else app.seed
        seed = (chance, daily_seed(), int(self.digits or 0))[self.seeding]
        name = self.typed.strip() or DEFAULT_NAME
        try:
            world = players_world(
                app.home, app.content, seed, name, self._class(app), challenge=self._rung(app)
            )
        except InputError as error:
            return Push(Notice("This game cannot begin", str(error)))
        mode: Mode = "explorer" if self.explorer else "classic"
        draw_on_record(app.home, world, mode, shared_seed=self.seeding != RANDOM)
        app.begin(Run(Game(world), mode=mode))
        return Replace(Play())


class BrokenMod(Notice):
    """Says why a mod cannot be used, and offers a game without it."""

    def entries(self, app: App) -> list[MenuEntry]:
        return [MenuEntry("Close", Pop), MenuEntry("Play without mods", lambda: Replace(Create()))]


def load_new_game_content(app: App) -> None:
    """Load the content with the installed mods, or note their fault and load it without them."""
    try:
        app.offered, app.mod_fault = app.modded(), ""
    except InputError as error:
        app.offered = app.modded(())  # A fault in the game's own data is raised again here.
        if app.mod_fault != str(error):
            logging.getLogger(__name__).error("%s", error)
        app.mod_fault = str(error)


def new_game(app: App, like: Run | None = None) -> Transition:
    """Open character creation, filled in `like` an earlier run, or say why a mod cannot be used."""
    load_new_game_content(app)  # Mods may have been added or mended since.
    if app.mod_fault:
        return Push(BrokenMod("A mod cannot be used", app.mod_fault))
    if like is None:
        return Push(Create())
    world, classes = like.game.world, list(app.content.classes)
    played = world.hero_class.id if world.hero_class else ""
    index = classes.index(played) if played in classes else 0
    name = "" if world.hero_name == DEFAULT_NAME else world.hero_name
    app.settings.challenge = world.challenge
    return Push(Create(typed=name, class_index=index, explorer=like.mode == "explorer"))
