"""The game and the whole stack of screens, to a save and back."""

from pathlib import Path
from typing import Any, get_origin

import msgspec

from roguelike.base.errors import InputError
from roguelike.engine.state import Restore, State, state_types
from roguelike.loop.game import Bookmark, Game
from roguelike.model.codec import encode, from_plain
from roguelike.storage.saves import Save, read_save, unreadable
from roguelike.ui.app import App, Run
from roguelike.ui.layout import Camera
from roguelike.ui.repeating import Shot
from roguelike.ui.teaching.tips import show_tip, tip_shown


class Snapshot(msgspec.Struct):
    states: list[State[Any]]
    bookmark: Bookmark | None = None
    camera: Camera = msgspec.field(default_factory=Camera)
    kept: bool = True
    last_shot: Shot | None = None
    tip: str = ""


def freeze(app: App) -> Save:
    states = app.stack.states
    if app.current is None:
        return Save("", 0, 0, msgspec.Raw(encode(Snapshot(states))))
    run, world = app.run, app.world
    snapshot = encode(
        Snapshot(states, app.game.bookmark(), run.camera, run.kept, run.last_shot, tip_shown(app))
    )
    summary = world.hero_name, world.level.depth, world.hero.actions
    return Save(*summary, msgspec.Raw(snapshot), world.content.mods, app.run.mode)


def thaw(app: App, save: Save, name: str) -> Restore:
    """Make the save's game the current one. The caller applies the transition."""
    content = app.modded(save.mods)

    def hook(wanted: Any, plain: Any) -> object:
        if get_origin(wanted) is not State:
            return from_plain(wanted, plain, content)
        tag = msgspec.convert(plain, dict[str, Any]).get("type")
        if not isinstance(tag, str) or tag not in state_types():
            raise ValueError(f"unknown screen {tag!r}")
        return msgspec.convert(plain, state_types()[tag], dec_hook=hook)

    snapshot = msgspec.msgpack.decode(save.game, type=Snapshot, dec_hook=hook)
    game = snapshot.bookmark and Game.resume(snapshot.bookmark)
    app.current = (
        Run(
            game,
            name,
            save.mode,
            snapshot.kept,
            camera=snapshot.camera,
            last_shot=snapshot.last_shot,
        )
        if game
        else None
    )
    if game and snapshot.tip:
        show_tip(app, snapshot.tip)
    return Restore(snapshot.states)


def load(app: App, path: Path) -> Restore:
    if app.home and app.home.score_of(path.stem).exists():
        raise InputError("This run has ended. It is among the scores.")
    save = read_save(path)
    try:
        restore = thaw(app, save, path.stem)
    except (ValueError, InputError) as error:
        raise unreadable(path, error) from error
    if app.home and app.current and save.mode == "explorer":
        app.run.recall(app.home)  # Now, so that no rewind has to wait for it.
    return restore
