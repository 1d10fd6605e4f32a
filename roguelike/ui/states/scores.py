"""The score table."""

from msgspec import Struct

from roguelike.base.grammar import capitalised
from roguelike.base.text import printable, readable
from roguelike.describe.challenges import rung_mark
from roguelike.engine.input import Input, Key
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Transition
from roguelike.storage.scores import Score, read_table
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen


class ScoreRow(Struct):
    label: str
    note: str
    about: str


class Scores(ListScreen):
    width = 78
    about_lines = 3
    latest: str = ""  # The run that the cursor starts on.
    adventure: str | None = None  # Whose table is shown. "" is for ordinary runs.
    tables: list[str] = []
    table: list[ScoreRow] = []
    damaged: int = 0

    def enter(self, app: App) -> None:
        if app.home:
            table = read_table(app.home)
            self.tables = sorted({"", *(score.adventure for score in table.scores)})
            if self.adventure is None:
                beside = table.beside(self.latest).scores
                self.adventure = beside[0].adventure if beside else ""
            table = table.of(self.adventure)
            self.table = [_row(rank, score) for rank, score in enumerate(table.scores, 1)]
            faults = [readable(str(fault)) for fault in table.faults]
            self.table += [ScoreRow("  ?  an unreadable score", "", fault) for fault in faults]
            self.cursor, self.damaged = (table.rank(self.latest) or 1) - 1, len(table.faults)

    def heading(self, app: App) -> str:
        return f"Scores: {printable(self.adventure)[:60]}" if self.adventure else "Scores"

    def hints(self) -> list[tuple[str, str]]:
        turning = [("←→", "adventures")] if len(self.tables) > 1 else []
        return [("↑↓", "details"), *turning, ("Esc", "back")]

    def input(self, app: App, event: Input) -> Transition | None:
        step = (
            {"w": -1, "e": 1}.get(app.direction(event.name) or "") if isinstance(event, Key) else 0
        )
        if not step or self.adventure not in self.tables:
            return super().input(app, event)
        self.adventure = self.tables[
            (self.tables.index(self.adventure or "") + step) % len(self.tables)
        ]
        self.enter(app)
        return None

    def intro(self, app: App) -> str:
        if self.damaged:
            return f"Unreadable scores: {self.damaged}. They are kept, and listed last."
        return "" if self.table else "No Classic run has ended yet."

    def entries(self, app: App) -> list[MenuEntry]:
        rows = [MenuEntry(r.label, lambda: None, note=r.note, about=r.about) for r in self.table]
        return [*rows, MenuEntry("Close", Pop)]


def _row(rank: int, score: Score) -> ScoreRow:
    mods = f"\nMods: {', '.join(score.mods)}" if score.mods else ""
    marks = f"{rung_mark(score.legacy.challenge).lower()} {'modded' * score.modded}".strip()
    return ScoreRow(
        f"{rank:3}  {score.title}",
        f"{marks}  {score.outcome:8} {score.points:7,}",
        f"{capitalised(score.fate)}.\n"
        f"Turns {score.turns:,} · Kills {score.kills} · Seed {score.seed} · {score.day}{mods}",
    )
