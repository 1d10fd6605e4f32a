"""The game and the whole stack of screens, to a save and back."""

from functools import partial
from pathlib import Path
from typing import Any, get_origin

import msgspec

from roguelike.base.errors import InputError
from roguelike.content.catalogue import Content
from roguelike.control.shots import Shot
from roguelike.engine.state import Restore, State, state_types
from roguelike.loop.game import Bookmark, Game
from roguelike.loop.history import rules_of
from roguelike.model.codec import decode, encode, from_plain
from roguelike.storage.home import Home
from roguelike.storage.journal import Entry, play_journal
from roguelike.storage.migration import disguisable, refit
from roguelike.storage.names import printable
from roguelike.storage.saves import Save, damaged_path, open_save, unreadable
from roguelike.storage.validation import check_world
from roguelike.ui.app import App, Run
from roguelike.ui.layout import Camera
from roguelike.ui.rehearsal import rehearse
from roguelike.ui.teaching.tips import show_tip, tip_shown

# The stack to go on in when the saved one will not do. Named as in a save: the title imports this.
AT_THE_MAP = msgspec.Raw(encode([{"type": "title"}, {"type": "play"}]))


class Snapshot(msgspec.Struct):
    states: msgspec.Raw  # Decoded apart, so that no change to a screen can cost the run.
    bookmark: Bookmark | None = None
    camera: Camera = msgspec.field(default_factory=Camera)
    kept: bool = True
    last_shot: Shot | None = None
    tip: str = ""
    rules: str = ""
    disguisable: list[str] = []


def freeze(app: App) -> Save:
    states = msgspec.Raw(encode(app.stack.states))
    if app.current is None:
        return Save("", 0, 0, msgspec.Raw(encode(Snapshot(states))))
    run, world = app.run, app.world
    snapshot = Snapshot(
        states, app.game.bookmark(), run.camera, run.kept, run.last_shot, tip_shown(app),
        rules_of(world.content), disguisable(world.content),
    )  # fmt: skip
    summary = world.hero_name, world.level.depth, world.hero.actions
    return Save(*summary, msgspec.Raw(encode(snapshot)), world.content.mods, run.mode)


def thaw(app: App, save: Save, name: str) -> Restore:
    """Make the save's game the current one. The caller applies the transition."""
    content = app.modded(save.mods)
    snapshot = _snapshot(save, content)
    game = Game.resume(snapshot.bookmark) if snapshot.bookmark else None
    _take_up(app, game, snapshot, save, name)
    return _screens(snapshot.states, content)


def load(app: App, path: Path) -> Restore:
    """Thaw a file, and then play its tail. Nothing is written."""
    home, name = app.home or Home(path.parent.parent, path.parent.parent), path.stem
    if home.score_of(name).exists():
        raise InputError("This run has ended. It is among the scores.")
    save, tail, damaged = open_save(home, path)
    try:
        content = app.modded(save.mods)
        game, snapshot, played = _caught_up(save, tail, content)
    except Exception as error:  # A world can be well formed, and still be impossible.
        raise unreadable(path, error) from error
    _take_up(app, game, snapshot, save, name)
    run = app.run
    if damaged is not None:
        run.damaged = damaged
        run.news.append(
            "This run's save was damaged, so its last good one has taken its place. "
            f"The damaged file is kept as {damaged_path(home, name, damaged)}"
        )
    if played < len(tail):
        run.news.append(
            "The game was cut off, and its last commands cannot be played again: their file is "
            f"damaged, or the rules have changed. You go on from turn {game.world.hero.actions}."
        )
    if app.home and save.mode == "explorer":
        run.recall(app.home)  # Now, so that no rewind has to wait for it.
    try:
        if snapshot.states != AT_THE_MAP:  # On a copy, since drawing may change a screen.
            rehearse(app, _screens(snapshot.states, content).states)
        return _screens(snapshot.states, content)
    except (ValueError, RecursionError):
        return _screens(AT_THE_MAP, content)


def _caught_up(
    save: Save, tail: list[Entry | None], content: Content
) -> tuple[Game, Snapshot, int]:
    """The game after as much of the tail as still goes as it went, and how much that is."""
    snapshot = _snapshot(save, content)
    if not (bookmark := snapshot.bookmark):
        raise ValueError("it holds no game")
    if not tail:
        return Game.resume(bookmark), snapshot, 0
    game = Game(bookmark.world, bookmark.commands_before)
    if (played := play_journal(game, tail)) < len(tail):
        return _caught_up(save, tail[:played], content)
    snapshot.states, snapshot.last_shot, snapshot.tip = AT_THE_MAP, None, ""  # All out of date.
    return game, snapshot, played


def _snapshot(save: Save, content: Content) -> Snapshot:
    snapshot = decode(bytes(save.game), Snapshot, content)
    if snapshot.bookmark:
        world = snapshot.bookmark.world
        world.hero_name = printable(world.hero_name)
        if snapshot.rules != rules_of(content):
            refit(world, snapshot.disguisable)
        check_world(world)
    return snapshot


def _take_up(app: App, game: Game | None, snapshot: Snapshot, save: Save, name: str) -> None:
    app.current = None
    if game:
        app.current = Run(game, name, save.mode, snapshot.kept)
        app.run.camera, app.run.last_shot = snapshot.camera, snapshot.last_shot
        if snapshot.tip:
            show_tip(app, snapshot.tip)


def _screens(states: msgspec.Raw, content: Content) -> Restore:
    hook = partial(_from_plain, content)
    return Restore(msgspec.msgpack.decode(states, type=list[State[Any]], dec_hook=hook))


def _from_plain(content: Content, wanted: Any, plain: Any) -> object:
    if get_origin(wanted) is not State:
        return from_plain(wanted, plain, content)
    tag = msgspec.convert(plain, dict[str, Any]).get("type")
    if not isinstance(tag, str) or tag not in state_types():
        raise ValueError(f"unknown screen {tag!r}")
    return msgspec.convert(plain, state_types()[tag], dec_hook=partial(_from_plain, content))
