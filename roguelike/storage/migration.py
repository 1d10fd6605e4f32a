"""Bringing saves and recordings up to date from format 1.

They are migrated as plain data, before any of it is decoded as today's types.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from msgspec import Raw, Struct, msgpack

from roguelike.content.catalogue import Content
from roguelike.content.regions import LevelId
from roguelike.loop.history import Check, Checkpoint, Played
from roguelike.loop.snapshots import Snapshot
from roguelike.model.codec import from_plain, inflate
from roguelike.model.commands import Command
from roguelike.rules.feats import forbidden_verbs
from roguelike.storage.recording_frames import Commands, Opening

Plain: TypeAlias = dict[Any, Any]
LAMPS_GRANTED = 2  # For each level, since the way home is not to be made without any.


def migrate_save(game: Raw, mode: str, content: Content, later: Checkpoint | None = None) -> Raw:
    """A format 1 save's game, or the same as of a `later` snapshot from its recording.

    A custom game is on a map that may have no way home, so it gets no Gloom, as no map does
    unasked. What the play screen remembered is now the controller's.
    """
    old = msgpack.decode(game)
    if later:
        world, levels = msgpack.decode(later.world.encoded), later.levels
        old |= {"bookmark": {"world": world, "commands_before": later.start}, "states": None}
    else:
        _migrate_world(world := old["bookmark"]["world"])
        left, world["left_levels"] = world["left_levels"], {}
        levels = {name: Snapshot.of(msgpack.encode(level)) for name, level in left.items()}
    world["gloom_acts"] = mode != "custom"
    if mode == "classic":  # It earns feats from now on, but may have done whatever one forbids.
        spans, verbs = ("", world["level"]["id"], *levels), sorted(forbidden_verbs(content))
        world["counts_feats"] = True
        world["tallies"] = {f"{verb}:{span}": 1 for verb in verbs for span in spans}
    control, states = {"last_shot": old.get("last_shot")}, old.get("states")
    with suppress(LookupError, TypeError, AttributeError):  # No screen may cost the run.
        for state in states:
            _migrate_screen(state, control)
    screens = {"states": states, "camera": old.get("camera", {}), "tip": old.get("tip", "")}
    kept = {key: old[key] for key in ("bookmark", "kept", "rules", "disguisable") if key in old}
    return Raw(msgpack.encode(kept | {"control": control, "screens": screens, "levels": levels}))


def _migrate_screen(state: Plain, control: Plain) -> None:
    if state["type"] == "overview":
        state["level"] = _level_id(state.pop("depth"))
    if state["type"] != "play":
        return
    activity, held = state.pop("errand"), state.pop("held")
    for watcher in filter(None, (activity, held)):
        watcher["level"] = _level_id(watcher.pop("depth", None))
        if check := watcher.pop("vigil"):
            watcher["check"] = check | {"level": _level_id(check["depth"])}
    if state["bound_for"]:
        state["bound_for"][0] = _level_id(state["bound_for"][0])
    control |= {"activity": activity, "held": held, "warnings": state.pop("qualms")}
    control |= {key: state.pop(key) for key in ("choices_offered", "stepped_to")}


class _OldCheckpoint(Struct):
    start: int
    turn: int
    rules: str
    world: bytes
    levels: dict[int, bytes]  # With b"" for each that is as it was.
    commands: list[Command] = []
    checks: list[Check] = []
    turns: list[int] = []
    mods: tuple[str, ...] = ()


class _OldOpened(Struct, array_like=True, tag=0):
    checkpoint: _OldCheckpoint


class _OldPlayed(Struct, array_like=True, tag=1):
    command: Command
    check: Check
    turn: int


def migrate_frames(frames: Iterable[bytes], content: Content) -> Iterator[Opening | Commands]:
    """A format 1 recording's frames. It had one for each command, and whole snapshots."""
    hook = partial(from_plain, content=content)
    for frame in map(msgpack.Decoder(_OldOpened | _OldPlayed, dec_hook=hook).decode, frames):
        if isinstance(frame, _OldPlayed):
            yield Commands.of(Played(0, [frame.command], [frame.check], [frame.turn]))
        else:
            old = frame.checkpoint
            levels = {str(n): _snapshot(data) if data else None for n, data in old.levels.items()}
            yield Opening(old.start, old.turn, _snapshot(old.world), levels, (old.rules, old.mods))
            yield Commands.of(Played(0, old.commands, old.checks, old.turns))


def _snapshot(packed: bytes) -> Snapshot:
    return Snapshot.of(migrate_snapshot(inflate(packed)))


def migrate_snapshot(encoded: bytes) -> bytes:
    """A world or level, if it is of format 1. Damage is left for its reader to report."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        old = msgpack.decode(encoded)
        if "id" not in old.get("level", old):
            (_migrate_world if "level" in old else _migrate_level)(old)
            return msgpack.encode(old)
    return encoded


def _migrate_world(world: Plain) -> None:
    """Levels were known by their depths, and an actor was either an ally or not."""
    for level in (world["level"], *world["left_levels"].values()):
        _migrate_level(level)
    for actor in (
        world["hero"],
        *(m for each in world["fallen"].values() for m in each["monsters"]),
    ):
        _migrate_actor(actor)
    for fallen in world["fallen"].values():
        _migrate_items(fallen.get("items", []))
    for key in ("left_levels", "fallen"):
        world[key] = {_level_id(depth): value for depth, value in world[key].items()}
    world["destination"] = _level_id(world["destination"])
    world["log"] = [message[:4] for message in world["log"]]  # The fifth part named a sound.


def _migrate_level(level: Plain) -> None:
    level["id"] = _level_id(level["depth"])
    level["lamps_granted"] = LAMPS_GRANTED if level["depth"] else 0
    for monster in level["monsters"]:
        _migrate_actor(monster)
    for pile in (*level.get("items", {}).values(), *level.get("shops", {}).values()):
        _migrate_items(pile)


def _migrate_actor(actor: Plain) -> None:
    if actor.pop("ally", False):
        actor["side"] = "hero"
    _migrate_items(actor.get("pack", []))


def _migrate_items(items: list[Plain]) -> None:
    """Enchantment was a flat gain, and two like rings both counted in full. They still do."""
    for item in items:
        if item.get("bonus") or item.get("worn"):
            item["old_bonus"] = item.get("bonus", 0)


def _level_id(depth: int | None) -> LevelId | None:
    return None if depth is None else str(depth)
