"""Tips in real runs. Each is given once to a player, and none waits for an answer."""

from dataclasses import dataclass

from roguelike.loop.adventures import numbered_title
from roguelike.rules.stairs import can_skip
from roguelike.ui.advice import Advice
from roguelike.ui.app import App
from roguelike.ui.teaching.conditions import Moment, holds
from roguelike.ui.teaching.scripts import tips

# A tip stays for both of these, so neither a held key nor a long think sweeps it away.
READING_SECONDS = 8
READING_COMMANDS = 4


@dataclass(kw_only=True)
class GivenTip(Advice):
    """A tip on the screen, with when and where it was given."""

    clock: float
    commands: int
    depth: int


class MapHint(Advice):
    """What a map's `hint` has put on the screen."""


def review_tips(app: App) -> None:
    """Show, replace or retire a tip, just before the map is drawn. Tips need a home to be kept."""
    run, settings, level = app.run, app.settings, app.world.level
    if level.hint:  # The map's own advice comes before any tip.
        if not (isinstance(app.advice, MapHint) and app.advice.text == level.hint[0]):
            footnote = "{menu} skip or leave" if can_skip(app.world) else ""
            app.advice = MapHint(numbered_title(app.world), level.hint[0], footnote)
        return
    if isinstance(app.advice, MapHint):
        app.advice = None
    if not (app.home and run.kept):
        return
    if not settings.tips or app.world.ending:
        app.advice = None
        return
    shown = app.advice if isinstance(app.advice, GivenTip) else None
    if shown and _is_stale(app, shown):
        shown = app.advice = None
    for name, tip in tips().items():
        if shown and name == shown.tip:  # Only a more pressing one may displace it.
            return
        if name not in settings.tips_seen and (tip.urgent or not shown) and _applies(app, name):
            unread = shown.tip if shown and app.clock - shown.clock < READING_SECONDS else ""
            settings.tips_seen = (*(seen for seen in settings.tips_seen if seen != unread), name)
            show_tip(app, name)
            return


def show_tip(app: App, name: str) -> None:
    """Put a tip on the screen, if there is one of that name."""
    if tip := tips().get(name):
        app.advice = GivenTip(
            f"Tip: {tip.title}",
            tip.say,
            "click to close",
            tip=name,
            clock=app.clock,
            commands=app.world.commands,
            depth=app.world.level.depth,
        )


def click_advice(app: App, x: int, y: int) -> bool:
    """Whether the click was on the box, and so is not for the map beneath. It closes a tip."""
    advice = app.advice
    if not (advice and advice.area and advice.area.contains(x, y)):
        return False
    close_tip(app)
    return True


def close_tip(app: App) -> None:
    """Take away any tip. A map's own hint stays."""
    if isinstance(app.advice, GivenTip):
        app.advice = None


def _applies(app: App, name: str) -> bool:
    return all(
        holds(condition, Moment(app.world, app.game.events)) for condition in tips()[name].when
    )


def _is_stale(app: App, shown: GivenTip) -> bool:
    read = app.clock - shown.clock >= READING_SECONDS
    fleeting = tips()[shown.tip].urgent or shown.depth != app.world.level.depth
    if (read or fleeting) and not _applies(app, shown.tip):
        return True
    return read and abs(app.world.commands - shown.commands) >= READING_COMMANDS
