"""The menu in play, and the command palette, which finds any action by part of its name."""

from functools import partial

from roguelike.base.grammar import capitalised
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Push, Transition
from roguelike.rules.stairs import can_skip
from roguelike.storage.runs import ASK_ABANDON
from roguelike.ui.app import App
from roguelike.ui.keys import STEERING, Action, listed_actions
from roguelike.ui.lists import ListScreen, SearchList, act_in_play
from roguelike.ui.states.help import Help
from roguelike.ui.states.options import Options
from roguelike.ui.states.record import open_feats


def save_and_leave(app: App) -> Transition | None:
    """Save the run and leave it, unless it cannot be saved."""
    app.autosave(closing=True)
    return None if app.warning else Pop()


class Menu(ListScreen):
    width = 34

    def intro(self, app: App) -> str:
        return app.run.summary

    def entries(self, app: App) -> list[MenuEntry]:
        rewind = MenuEntry("Rewind one move", lambda: None if app.control.rewind() else Pop())
        restart = MenuEntry("Begin the level again", lambda: act_in_play(app, "restart"))
        skip = MenuEntry("Skip this level", lambda: act_in_play(app, "skip"))
        leave = "Leave" if app.world.adventure else "Leave the trial"
        return [
            MenuEntry("Resume", Pop),
            *([rewind] if app.run.mode == "explorer" else []),
            *([restart] if app.world.attempt else []),
            *([skip] if can_skip(app.world) else []),
            *([MenuEntry("Feats", lambda: open_feats(app))] if app.world.counts_feats else []),
            MenuEntry("Help", lambda: Push(Help())),
            MenuEntry("Options", lambda: Push(Options())),
            MenuEntry("Every action", lambda: act_in_play(app, "palette")),
            *([MenuEntry("Abandon run", lambda: Push(Abandon()))] if app.run.kept else []),
            MenuEntry("Save and leave", lambda: self._leave(app))
            if app.run.kept
            else MenuEntry(leave, lambda: Pop(2)),
        ]

    def _leave(self, app: App) -> Transition | None:
        app.stack.apply(Pop())  # The run resumes in play, not in this menu.
        return save_and_leave(app)


class Abandon(ListScreen):
    """Asks first. It lies over the menu, and that over play."""

    caption = "Abandon run"
    width = 54

    def intro(self, app: App) -> str:
        return ASK_ABANDON + " It is scored as it stands." * (app.run.mode == "classic")

    def entries(self, app: App) -> list[MenuEntry]:
        return [MenuEntry("Play on", Pop), MenuEntry("Abandon it", lambda: self._abandon(app))]

    def _abandon(self, app: App) -> Transition:
        app.run.abandon()
        app.autosave(closing=True)
        return Pop(3)


def _matching(query: str) -> list[Action]:
    """The actions that have every word, led by those whose name or label begins so."""
    query = query.lower().strip()

    def matches(action: Action) -> bool:
        text = f"{action.name} {action.label} {action.group}".lower()
        return all(word in text for word in query.split())

    def rank(action: Action) -> tuple[bool, bool]:
        names = (action.name, action.label.lower())
        return query not in names, not any(name.startswith(query) for name in names)

    return sorted(filter(matches, listed_actions()), key=rank)


class Commands(SearchList):
    """The command palette."""

    caption = "Every action"
    key_hints = [("Enter", "do it"), ("PgUp/Dn", "page"), ("Esc", "back")]
    width = 62
    height = 34

    def intro(self, app: App) -> str:
        if not self.typed and app.stack.pad_names:
            return "Those with no button of their own come first."
        if not self.typed:
            return "Click one, or type part of its name: _"
        return f"{'Find' if _matching(self.typed) else 'No action matches'}: {self.typed}_"

    def entries(self, app: App) -> list[MenuEntry]:
        actions = _matching(self.typed)
        if app.stack.pad_names and not self.typed:
            actions.sort(key=lambda action: (action.group in STEERING, bool(action.pad)))
        return [
            MenuEntry(
                capitalised(action.label),
                partial(act_in_play, app, action.name),
                note=app.keys.own_label(action.name),
                group=action.group,
            )
            for action in actions
            if action.name != "palette"
        ]
