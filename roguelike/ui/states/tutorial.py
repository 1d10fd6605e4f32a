"""The tutorial: play on small maps, with one prompt at a time. Any stairs lead to the next."""

from tcod.console import Console

from roguelike.engine.input import Hover, Input
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Push, Replace, Transition
from roguelike.loop.game import Game
from roguelike.loop.new_game import world_of_map
from roguelike.maps.building import MAP_DEPTH
from roguelike.maps.reading import read_map
from roguelike.rules.perception import visible_foes
from roguelike.rules.sight import reveal
from roguelike.storage.runs import Run
from roguelike.ui.advice import Advice
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.create import new_game
from roguelike.ui.states.dialogs import Notice
from roguelike.ui.states.help import Help
from roguelike.ui.states.menu import Menu
from roguelike.ui.states.options import Options
from roguelike.ui.states.play import Play
from roguelike.ui.teaching.conditions import StepContext, holds
from roguelike.ui.teaching.scripts import Prompt, lessons, tutorial_folder

SEED = 1
TRY_AGAIN = "You died. Here, you may try again."
LAST_WORDS = (
    "That is all you need. The First Ember lies twenty depths down, and from here on a death is "
    "final, unless you choose Explorer mode.\n\nTips will explain the rest as you meet it."
)


class Tutorial(Play):
    lesson: int = 0
    prompt: int = 0
    origin: int = 0  # Where the hero stood when the prompt was given,
    began: int = 0  # how many turns they had taken,
    opened: list[str] = []  # and the screens that they have opened since.

    def enter(self, app: App) -> None:
        name, lesson = list(lessons().items())[self.lesson]
        world = world_of_map(read_map(tutorial_folder() / f"{name}.map", app.modded(())), SEED)
        world.hero.hp = max(world.hero.hp - lesson.wounds, 1)
        if lesson.mapped:
            reveal(world.level)
        app.begin(Run(Game(world), mode="custom", kept=False))
        self._give_prompt(app, 0)

    def input(self, app: App, event: Input) -> Transition | None:
        transition = super().input(app, event)
        if isinstance(event, Hover) and self.pointer in [f.cell for f in visible_foes(app.world)]:
            self._note("look")
        if isinstance(transition, Push):
            if isinstance(transition.state, Menu):
                return Push(TutorialMenu(self.lesson))
            self._note(transition.state.name)
        return transition

    def due_in(self, app: App) -> float | None:
        return 0 if self._progress(app) or self._left(app) else super().due_in(app)

    def update(self, app: App, seconds: float) -> Transition | None:
        if self._left(app):
            return _lesson_at(self.lesson + 1)
        if step := self._progress(app):
            self._give_prompt(app, self.prompt + step)
            return None
        return super().update(app, seconds)

    def advance_animation(self, app: App, skip: bool = False) -> Transition | None:
        transition = super().advance_animation(app, skip)
        if app.game.paused_at is None:
            return Replace(Tutorial(lesson=self.lesson, remark=TRY_AGAIN))
        return _lesson_at(self.lesson + 1) if self._left(app) else transition

    def draw(self, app: App, console: Console) -> None:
        if app.advice and not app.game.busy:
            app.advice.text = self._prompts()[self.prompt].words(self._context(app))
        super().draw(app, console)

    def _context(self, app: App) -> StepContext:
        turns = app.world.hero.actions - self.began
        return StepContext(app.world, app.game.events, self.origin, turns, self.opened)

    def _left(self, app: App) -> bool:
        return app.world.level.depth != MAP_DEPTH

    def _prompts(self) -> tuple[Prompt, ...]:
        return list(lessons().values())[self.lesson].steps

    def _note(self, screen: str) -> None:
        if screen not in self.opened:
            self.opened.append(screen)

    def _progress(self, app: App) -> int:
        """1 if the prompt has been met, and -1 if it no longer makes sense."""
        world, prompt = app.world, self._prompts()[self.prompt]
        if app.game.busy or world.ending:
            return 0
        context = self._context(app)
        if any(holds(condition, context) for condition in prompt.until):
            return 1
        return -1 if any(holds(condition, context) for condition in prompt.back) else 0

    def _give_prompt(self, app: App, number: int) -> None:
        hero = app.world.hero
        self.prompt, self.origin, self.began, self.opened = number, hero.cell, hero.actions, []
        heading = f"Lesson {self.lesson + 1} of {len(lessons())}: {app.world.level.title}"
        prompt = self._prompts()[number]
        app.advice = Advice(heading, prompt.say, "{menu} skip or leave", prompt.aside)


def _lesson_at(number: int) -> Transition:
    if number < len(lessons()):
        return Replace(Tutorial(lesson=number))
    return Replace(TutorialEnd("You are ready", LAST_WORDS))


class TutorialEnd(Notice):
    """What follows the last lesson."""

    overlay = False

    def entries(self, app: App) -> list[MenuEntry]:
        return [
            MenuEntry("Start a game", lambda: self._start(app)),
            MenuEntry("Back to the title", Pop),
        ]

    def _start(self, app: App) -> Transition:
        app.stack.apply(Pop())  # The title lets go of the last lesson.
        return new_game(app)


class TutorialMenu(ListScreen):
    """The menu in a lesson."""

    caption = "Tutorial"
    width = 34
    lesson: int

    def entries(self, app: App) -> list[MenuEntry]:
        return [
            MenuEntry("Resume", Pop),
            MenuEntry("Restart this lesson", lambda: self._go_to(app, self.lesson)),
            MenuEntry("Skip this lesson", lambda: self._go_to(app, self.lesson + 1)),
            MenuEntry("Help", lambda: Push(Help())),
            MenuEntry("Options", lambda: Push(Options())),
            MenuEntry("Leave the tutorial", lambda: Pop(2)),
        ]

    def _go_to(self, app: App, lesson: int) -> Transition:
        app.stack.apply(Pop())
        return _lesson_at(lesson)
