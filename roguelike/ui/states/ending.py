"""The screens of death and victory: a picture, a menu and the run's summary."""

from typing import Any, ClassVar

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.base.text import readable
from roguelike.control.record_pages import feats_earned
from roguelike.describe.ending import came_home, epilogue, story_ending
from roguelike.describe.hero import build_lines, hero_title
from roguelike.describe.log import message_text
from roguelike.engine import widgets
from roguelike.engine.input import Input, Key
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Push, Replace, State, Transition
from roguelike.engine.widgets import Rect
from roguelike.storage.scores import Score, points, read_table
from roguelike.ui import theme
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.pictures import draw_glow, draw_picture, load_picture
from roguelike.ui.states.dialogs import Notice, report_bug
from roguelike.ui.states.menu import save_and_leave
from roguelike.ui.states.review import Review
from roguelike.ui.states.scores import Scores

WIDTH, HEIGHT, LEFT_COLUMN = 78, 24, 26
TEXT_WIDTH = WIDTH - LEFT_COLUMN - 6
LAST_MESSAGES = 5
MOST_FEATS = 4  # So that the ending's own words still fit. The morgue file has them all.
EPITAPH = "In Tallow, they leave the door unbarred\none more night."
HOMEWARD_EPITAPH = "In Tallow, somebody thought they saw\na light on the stairs."


class EndOfRun(ListScreen, kw_only=True):
    """What the screens of death and victory share."""

    overlay = False
    picture: ClassVar[str]
    glow: ClassVar[Colour]
    standing: str = ""  # In the score table.
    feats: str = ""

    def story(self, app: App, cause: str) -> str:
        """Return the sentence that says how the run ended."""
        raise NotImplementedError

    def epilogue(self, app: App) -> list[tuple[str, Colour]]:
        """Return the coloured paragraphs that follow the run's figures."""
        raise NotImplementedError

    def picture_name(self, app: App) -> str:
        """Return the name of the picture to show."""
        return self.picture

    def enter(self, app: App) -> None:
        app.autosave()  # The ending is on the disk before it is on the screen.
        if app.home and app.run.kept:
            table = read_table(app.home).beside(app.run.name)
            if rank := table.rank(app.run.name):
                self.standing = f"rank {rank} of {len(table.scores)}"
        self.feats = feats_earned(app.home, app.run, MOST_FEATS)

    def exit_entries(self, app: App) -> list[MenuEntry]:
        """Return the entries that lead away from a finished run."""
        scores = MenuEntry("Scores", lambda: Push(Scores(latest=app.run.name)))
        again = MenuEntry("Play again", lambda: self._play_again(app))
        return [
            *([scores] if self.standing else []),
            *([again] if _can_play_again(app) else []),
            MenuEntry("Leave", Pop),
        ]

    def _play_again(self, app: App) -> Transition | None:
        """Open character creation, as it was last filled in."""
        run = app.run
        app.stack.apply(Pop())  # The title lets go of this run.
        return app.on_new_game(app, run) if app.on_new_game else None

    def input(self, app: App, event: Input) -> Transition | None:
        if isinstance(event, Key) and app.keys.action(event.name) == "report":
            return report_bug(app)
        # A key left over from the last fight should not sweep the screen away.
        stray = isinstance(event, Key) and (event.name == " " or event.repeat)
        return None if stray else super().input(app, event)

    def rows(self, app: App, entries: list[MenuEntry]) -> tuple[Rect, int]:
        area = widgets.centred(app.size, WIDTH, HEIGHT)
        return Rect(area.x + 1, area.y + 14, LEFT_COLUMN - 1, len(entries)), 0

    def draw(self, app: App, console: Console) -> None:
        area, picture = (
            widgets.centred(app.size, WIDTH, HEIGHT),
            load_picture(self.picture_name(app)),
        )
        draw_glow(console, area.x + LEFT_COLUMN // 2, area.y + 7, 24, self.glow)
        left = area.x + (LEFT_COLUMN - picture.shape[1]) // 2
        draw_picture(console, left, area.y + 12 - len(picture) // 2, picture)
        entries = self.entries(app)
        rows = self.draw_entries(app, console, entries)
        about = widgets.wrapped(entries[self.selected(entries)].about, rows.width - 1)
        for y, line in enumerate(about, rows.y + rows.height + 1):
            console.print(rows.x + 1, y, line, fg=theme.DIM)
        room = console.height - 1
        if len(lines := self._lines(app, brief=False)) > room:
            lines = self._lines(app, brief=True)
        top = max(min(area.y + 1, room - len(lines)), 0)
        for y, (line, colour) in enumerate(lines[:room], top):
            console.print(area.x + LEFT_COLUMN + 4, y, line, fg=colour)
        self._draw_footer(app, console)

    def _lines(self, app: App, brief: bool) -> list[tuple[str, Colour]]:
        return [
            ("  " + line if index and text.startswith("·") else line, colour)
            for text, colour in self._summary(app, brief)
            for index, line in enumerate(widgets.wrapped(text, TEXT_WIDTH) or [""])
        ]

    def _summary(self, app: App, brief: bool) -> list[tuple[str, Colour]]:
        world, run, gap = app.world, app.run, ("", theme.TEXT)
        scored = run.kept and run.mode == "classic"
        score = " · ".join(filter(None, [f"Score {points(world):,}", self.standing]))
        build = [widgets.clipped(s, TEXT_WIDTH) if brief else s for s in build_lines(world)]
        tally = f"Deepest {world.deepest} · Turns {world.hero.actions:,} · Kills {world.kills}"
        return [
            (self.heading(app), theme.GOLD),
            ("─" * TEXT_WIDTH, theme.BORDER),
            (self.story(app, world.ending.cause if world.ending else ""), theme.TEXT),
            gap,
            (score, theme.GOLD) if scored else ("Not scored", theme.DIM),
            (tally, theme.TEXT),
            *((line, theme.TEXT) for line in build),
            (run.summary, theme.DIM),
            *([(self.feats, theme.GOLD)] if self.feats else []),
            gap,
            *self.epilogue(app),
        ]

    def _draw_footer(self, app: App, console: Console) -> None:
        text, room = app.warning, console.width - 2
        if not text and app.home and app.run.kept and app.run.over:
            path = readable(str(app.home.morgue_of(app.run.name)))
            text = "Morgue file: " + (path if len(path) <= room - 13 else "…" + path[14 - room :])
        colour = theme.BAD if app.warning else theme.DIM
        widgets.middle(console, console.height - 1, widgets.clipped(text, room), colour)


def _can_play_again(app: App) -> bool:
    ordinary = app.run.kept and app.run.mode != "custom" and not app.world.adventure
    return ordinary and app.on_new_game is not None


class Death(EndOfRun):
    """The end of a run in death, and the ways back from it."""

    caption = "You have died"
    picture = "death"
    glow = (34, 40, 72)
    play: State[Any]  # What a rewind or a retry goes on in.

    def music(self, app: App) -> str:
        return ""

    def story(self, app: App, cause: str) -> str:
        world = app.world
        return f"Here lies {hero_title(world)},\n{Score.of(world, app.run.name).fate}."

    def epilogue(self, app: App) -> list[tuple[str, Colour]]:
        last, adventure = app.world.log[-LAST_MESSAGES:], app.world.adventure
        epitaph = HOMEWARD_EPITAPH if app.world.hero.ember else EPITAPH
        return [
            *((f"· {message_text(m)}", widgets.scaled(theme.TONES[m.tone], 85)) for m in last),
            (f"\n{adventure.rules.epitaph if adventure else epitaph}", theme.DIM),
        ]

    def entries(self, app: App) -> list[MenuEntry]:
        about = "Step back through what happened, and try again from any turn."
        review = MenuEntry("Review the last turns", lambda: Push(Review(self.play)), about=about)
        if app.run.mode != "explorer":
            return [review, *self.exit_entries(app)]
        about = "Begin a new run. This one stays saved."
        again = MenuEntry("Play again", lambda: self._save_and_play_again(app), about=about)
        return [
            MenuEntry("Rewind", lambda: self._rewind(app), about="Take back your last move."),
            review,
            MenuEntry("Save and leave", lambda: save_and_leave(app)),
            MenuEntry("End this run", lambda: self._give_up(app), about="Its save is deleted."),
            *([again] if _can_play_again(app) else []),
        ]

    def cancel(self, app: App) -> Transition | None:
        return save_and_leave(app) if app.run.mode == "explorer" else Pop()

    def input(self, app: App, event: Input) -> Transition | None:
        if isinstance(event, Key) and app.keys.action(event.name) == "rewind":
            return self._rewind(app) if app.run.mode == "explorer" else None
        return super().input(app, event)

    def _rewind(self, app: App) -> Transition | None:
        remark = app.control.rewind()
        if app.world.ending:
            return Push(Notice("No way back", remark))
        app.stack.apply(Replace(self.play))
        return Push(Notice("A long way back", remark)) if remark else None

    def _save_and_play_again(self, app: App) -> Transition | None:
        return self._play_again(app) if save_and_leave(app) else None

    def _give_up(self, app: App) -> Transition:
        app.run.abandon()
        return Pop()


class Victory(EndOfRun):
    caption = "You have won"
    picture = "victory"
    glow = (170, 88, 26)

    def music(self, app: App) -> str:
        return "victory"

    def story(self, app: App, cause: str) -> str:
        if (ending := story_ending(app.world)) and ending.fate:
            return f"{hero_title(app.world)}\n{ending.fate}."
        if came_home(app.world):
            return f"{hero_title(app.world)}\nhas carried {cause} home."
        return f"{hero_title(app.world)}\nhas {f'taken back {cause}' if cause else 'won'}."

    def epilogue(self, app: App) -> list[tuple[str, Colour]]:
        if words := app.world.last_words:
            return [(words, theme.TEXT)]
        ending = story_ending(app.world)
        closing = [(ending.text, theme.GOLD), ("", theme.TEXT)] if ending else []
        return [*closing, (epilogue(app.world), theme.TEXT)]

    def heading(self, app: App) -> str:
        ending = story_ending(app.world)
        return f"{self.caption}: {ending.name}" if ending else self.caption

    def picture_name(self, app: App) -> str:
        return ending.picture if (ending := story_ending(app.world)) else self.picture

    def entries(self, app: App) -> list[MenuEntry]:
        is_practice = app.world.adventure and not app.world.adventure.rules.saved
        start = [MenuEntry("Start a game", lambda: self._start(app))] if is_practice else []
        return [*start, *self.exit_entries(app)[::-1]]

    def _start(self, app: App) -> Transition | None:
        app.stack.apply(Pop())  # The title lets go of this run.
        return app.on_new_game(app, None) if app.on_new_game else None
