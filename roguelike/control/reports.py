"""Bug reports: the last few commands of a game, as a scenario that plays them again."""

import base64
from pathlib import Path

from msgspec import structs

from roguelike.base.files import write_atomically
from roguelike.control.intents import Activity, RunAhead, Travel
from roguelike.loop.game import Game, replayed
from roguelike.maps.orientation import MapTransform
from roguelike.maps.writing import LevelWriter, item_text
from roguelike.model import commands
from roguelike.model.actor import Actor
from roguelike.model.codec import pack
from roguelike.model.events import EnteredShop
from roguelike.model.world import World
from roguelike.storage.home import unique_name

REPORTED_COMMANDS = 20


def write_report(
    folder: Path, game: Game, note: str = "", activity: Activity | None = None
) -> Path:
    """Write a bug report in a folder, and return its path."""
    path = folder / f"{unique_name()}.scenario"
    write_atomically(path, report_text(game, note, activity).encode())
    return path


def report_text(game: Game, note: str = "", activity: Activity | None = None) -> str:
    """A scenario that replays the last commands. One that crashed is written but not run."""
    checkpoints = game.history.checkpoints[-REPORTED_COMMANDS - 1 :]
    start = max(game.history.length - REPORTED_COMMANDS, checkpoints[0].start)
    checkpoints = [each for each in checkpoints if each.end > start] or checkpoints[-1:]
    played = [command for each in checkpoints for command in each.commands]
    recent = played[start - checkpoints[0].start :]
    again = replayed(checkpoints[0], start, game.world.content)
    world = again.world
    writer = LevelWriter(world.level.terrain.wall.id, world.level.terrain.floor.id)
    snapshot, before = base64.encodebytes(pack(world)).decode(), writer.grid(world.level)
    glyph_of = {actor.id: before[y][x] for actor, x, y in _placed_actors(world)}
    script = ["expect map map"]
    for command in recent:
        finished = again.history.length < game.history.length
        script += script_for(again, [command]) if finished else [_step(world, command)]
    after = []
    if game.history.last_check is not None and len(recent) == game.history.length - start:
        script += ["expect map after", f"expect checksum {game.history.last_check}"]
        rows = [list(row) for row in writer.grid(game.world.level)]
        for actor, x, y in _placed_actors(game.world):  # Each keeps its glyph.
            rows[y][x] = glyph_of.get(actor.id, rows[y][x])
        after = ["-- after --", *map("".join, rows)]
    if activity:  # Choosing the next command may be what crashed.
        script += _activity_steps(game.world, activity)
    script += ["# Drawing may be what fails.", 'expect screen ""']
    drawn = set("".join([*before, *after[1:]]))
    lines = [
        f"# A Tallowdeep bug report, from seed {world.seed}. Run it with: roguelike scenario FILE",
        "# The snapshot holds the exact situation. To edit the map, delete the start: line.",
        *(f"# It needs the mod {name!r}." for name in world.content.mods),
        *(f"# {line}" for line in note.splitlines()),
        "start: snapshot" + (f" of adventure {world.adventure.id}" if world.adventure else ""),
        *(["gloom: on"] if world.gloom_acts else []),
        *([] if any(world.level.ambient) else ["light: dark"]),
        "-- script --", *script,
        "-- map --", *before,
        *after,
        "-- legend --", *(line for line in writer.legend() if line[0] in drawn),
        "-- snapshot --", *snapshot.split(),
    ]  # fmt: skip
    return "\n".join(lines) + "\n"


def script_for(game: Game, played: list[commands.Command]) -> list[str]:
    """The scenario steps for these commands, which are played on `game` along the way."""
    script = []
    for command in played:
        script.append(_step(game.world, command))
        game.submit(command)
        if isinstance(game.paused_at, EnteredShop):
            script.append("keys escape")
        game.finish()
    return script


def _activity_steps(world: World, activity: Activity) -> list[str]:
    if isinstance(activity, RunAhead):
        return [f"run {activity.direction}"]
    if not isinstance(activity, Travel):
        return [activity.verb]
    if activity.level not in (None, world.level.id):
        return [f"# The hero was travelling to level {activity.level}."]
    return ["travel {},{}".format(*MapTransform(world.level.grid).point(activity.goal))]


def _placed_actors(world: World) -> list[tuple[Actor, int, int]]:
    frame = MapTransform(world.level.grid)
    return [(actor, *frame.point(cell)) for cell, actor in world.level.occupants.items()]


def _step(world: World, command: commands.Command) -> str:
    def at(cell: int) -> str:
        x, y = MapTransform(world.level.grid).point(cell)
        return f"at {x},{y}"

    def held(letter: str) -> str:
        item = world.hero.item(letter)
        return f"{item.kind.id if item else 'torch'}:{letter or 'z'}"

    match command:
        case commands.Step(direction):
            return f"move {direction}"
        case commands.Climb(way):
            return "descend" if way > 0 else "ascend"
        case commands.Buy(shop, index):
            return f"buy {world.level.shops[shop][index].kind.id}:{index} {at(shop)}"
        case commands.Choose(option):
            return f"pick {held(option) if world.hero.item(option) else option}"
        case commands.Respond(number):
            return f"answer {number}"
        case commands.Give(item):
            return f"give {item_text(item)}"
    # Any other step is the command's name, then its words, and then the cell that it is aimed at.
    fields = structs.asdict(command)
    words = [held(v) if key == "letter" else v for key, v in fields.items() if isinstance(v, str)]
    cells = [at(value) for value in fields.values() if isinstance(value, int)]
    return " ".join([type(command).__name__.lower(), *words, *cells])
