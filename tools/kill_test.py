"""Kills the game at random moments, and checks that every command that it had shown survives.

A child plays in the window's way or the terminal's, and reports each move before making it and
after showing it. The parent makes the same moves in a game that is never saved. After each SIGKILL,
the files must load as exactly that world, or as the one after the move that was under way.
"""

import argparse
import os
import random
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, NoReturn
from unittest.mock import patch

from fuzz.worlds import turn_for_home
from tcod.console import Console
from tqdm import tqdm

from roguelike import api
from roguelike.api.legal import replies
from roguelike.bot.player import Bot
from roguelike.content.loading import standard_content
from roguelike.engine.state import Restore
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world
from roguelike.maps.building import put_contents, wire
from roguelike.maps.reading import parse_map
from roguelike.maps.side_levels import hang_door
from roguelike.model.actor import PEACEFUL
from roguelike.model.codec import encode
from roguelike.model.commands import STEPS, WAIT, Choose, Climb, Command, Respond
from roguelike.model.copying import copied
from roguelike.model.wiring import Frame
from roguelike.model.world import World
from roguelike.rules.growth import reward_boss
from roguelike.storage import autosave, endings
from roguelike.storage.endings import finish_interrupted
from roguelike.storage.home import Home
from roguelike.storage.playback import Playback
from roguelike.storage.record import read_entry
from roguelike.storage.recordings import recorded_checkpoints
from roguelike.storage.runs import Mode, Run
from roguelike.storage.saves import list_saves, load_run
from roguelike.storage.scores import Legacy, read_table
from roguelike.text.session import Session
from roguelike.text.terminal import Terminal
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.states.play import Play
from roguelike.ui.states.saves import restore_run, resume, saved_runs
from roguelike.ui.states.title import Title

Move = Command | None  # None is a rewind.
# What a kill may be aimed at, and the most seconds that it waits once that has begun.
AIMS = {
    "load": 0.01, "turn": 0.02, "save": 0.003, "level change": 0.02, "ending": 0.003,
    "record": 0.001, "offer": 0.002, "conversation": 0.002, "side level": 0.01, "climb": 0.02,
}  # fmt: skip
SCENES = ("level change", "offer", "conversation", "side level", "climb", "ending", "record")
KILLS_IN_A_RUN, MOVES_IN_A_SITTING, AUTOSAVE_COMMANDS = 5, 24, 10
HOST = """-- map --
K
-- legend --
K = elder invulnerable
-- events --
every talk K: ask K "Well?" or "Yes?"
    answer "Go on": give torch; quest "Errand" "Begun."; signal more
    answer "Enough": set told
every signal more: ask K "And then?"
    answer "Pay": pay torch; finish "Errand" "Done."
"""


def first_world(seed: int, scene: str) -> World:
    """A step away from the scene. It is on a staircase, so that level changes come soon too."""
    content, rng = standard_content(), random.Random(seed)
    world = new_world(content, seed, depth=rng.randint(1, content.deepest - 1))
    world.counts_feats = True
    if scene == "climb":
        turn_for_home(rng, world)
    hero, level = world.hero, world.level
    level.terrain.set(hero.cell, content.terrain["stairs_up" if hero.ember else "stairs_down"])
    hero.hp = hero.max_hp = 200
    if scene == "offer":
        for _ in range(3):
            reward_boss(world)
    elif scene == "side level":
        hang_door(level, hero.cell, rng.choice(list(content.side_levels.values())))
    elif scene == "conversation":
        host, cell = parse_map(HOST, "host.map", content), level.free_cells_near(hero.cell)[0]
        placed = host.roll(world.rng)[1]
        put_contents(level, cell, placed[0][2])
        wire(level, host, Frame(cell, 1, level.grid.width, 1, 1), placed)
    elif scene in ("ending", "record"):
        hero.hp, hero.statuses[content.statuses["burning"]] = rng.randint(1, 6), 50
        hero.refresh()
    return world


def moves(run: Run, rng: random.Random) -> Iterator[Move]:
    bot = Bot()
    for _ in range(MOVES_IN_A_SITTING):
        world = run.game.world
        level, hero = world.level, world.hero
        stairs = level.terrain.at(hero.cell).stairs
        near = {way: level.occupants.get(hero.cell + n) for way, n in level.grid.offsets.items()}
        people = [way for way, who in near.items() if who and who.mind is PEACEFUL]
        if run.over:
            return
        if run.mode == "explorer" and (world.ending or rng.random() < 0.05):
            yield None
            bot = Bot()
        elif offered := replies(world):
            yield rng.choice(offered)
        elif people and rng.random() < 0.9:
            yield STEPS[people[0]]
        elif stairs and rng.random() < 0.95:
            yield Climb(stairs) if rng.random() < 0.3 else WAIT
        else:
            yield bot.decide(api.Game.around(run.game))


def phase_of(world: World, move: Move) -> str:
    match move:
        case None:
            return "rewind"
        case Choose():
            return "offer"
        case Respond():
            return "conversation"
        case Climb() if world.hero.ember:
            return "climb"
        case Climb():
            aside = world.level.place.side or world.hero.cell == world.level.door
            return "side level" if aside else "level change"
    return "turn"


def in_window(app: App, shown: Callable[[], None], move: Move) -> None:
    console = Console(*app.size)
    if move is None:
        app.control.rewind()
    app.stack.apply(Restore([Title(), play := Play()]))
    app.stack.apply(play.issue(app, move) if move else None)
    while app.game.busy:
        app.stack.draw(console)
        app.after_frame()
        app.stack.update(1)
    app.stack.draw(console)
    shown()
    app.after_frame()


def in_terminal(session: Session, shown: Callable[[], None], move: Move) -> None:
    session.act(move) if move else session.rewind()
    shown()


def sit(home: Home, parent: Connection, rng: random.Random) -> None:
    def during(phase: str, work: Callable[..., object], *arguments: Any) -> None:
        parent.send(("begin", phase))
        work(*arguments)
        parent.send(("end", phase))

    save, app = autosave.Autosaver._save, App(home)
    patch.object(autosave.Autosaver, "_save", lambda files: during("save", save, files)).start()
    patch.object(autosave, "end_run", partial(during, "ending", vars(autosave)["end_run"])).start()
    write_entry = partial(during, "record", vars(endings)["write_entry"])
    patch.object(endings, "write_entry", write_entry).start()
    autosave.AUTOSAVE_COMMANDS = AUTOSAVE_COMMANDS
    during("load", lambda: app.stack.apply(resume(app, saved_runs(app)[0])))
    app.game.finish()
    make: Callable[..., None] = partial(in_window, app)
    if rng.random() < 0.5:
        make = partial(in_terminal, Session(app.control, Terminal()))
    for move in moves(app.run, rng):
        parent.send(("move", move))
        during(phase_of(app.world, move), make, lambda: parent.send(("shown", None)), move)
    app.autosave()


def child(home: Home, parent: Connection, rng: random.Random) -> NoReturn:
    if sys.platform == "win32":
        raise NotImplementedError
    try:
        os.nice(5)  # So that the kill comes when it is meant to.
        sit(home, parent, rng)
        parent.send(("begin", "idle"))
        time.sleep(60)
    except BaseException:
        traceback.print_exc()
    os._exit(1)


def kill_once(home: Home, rng: random.Random, scene: str) -> list[tuple[str, Any]]:
    """Returns all that the child had reported."""
    if sys.platform == "win32":
        raise NotImplementedError
    aim, (ours, theirs) = rng.choice([scene] * 5 + ["load", "turn", "save"]), Pipe(duplex=False)
    passed = rng.randrange(2) if aim == "save" else 0
    sitting = random.Random(rng.random())
    if not (pid := os.fork()):
        child(home, theirs, sitting)
    theirs.close()
    heard: list[tuple[str, Any]] = []
    with suppress(EOFError):
        while heard.count(("begin", aim)) <= passed and heard[-1:] != [("begin", "idle")]:
            heard.append(ours.recv())
            if heard[-1] == ("begin", "ending") and aim != "record":  # It is the last chance.
                aim, passed = "ending", 0
            elif heard.count(("shown", None)) == MOVES_IN_A_SITTING // 2:  # It may never come.
                aim, passed = "turn", 0
        time.sleep(rng.random() * AIMS[aim])
    os.kill(pid, signal.SIGKILL)
    if os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) != -signal.SIGKILL:
        raise AssertionError("the game crashed by itself")
    with ours, suppress(EOFError, OSError):
        while True:
            heard.append(ours.recv())
    return heard


def check(home: Home, name: str, true: Run, heard: list[tuple[str, Any]]) -> bool:
    """Brings the true run up to date with the files. Returns whether it can go on."""
    made = [move for word, move in heard if word == "move"]
    shown = heard.count(("shown", None))

    def make(some: list[Move]) -> None:
        for move in some:
            true.game.play(move) if move else true.rewind()

    make(made[:shown])
    finish_interrupted(home)
    if not list_saves(home):
        make(made[shown:])
        assert true.over, "a run that had not ended has gone"
        assert len(read_table(home).scores) == (true.mode == "classic"), "the score is lost"
        assert home.morgue_of(name).exists(), "the morgue file is lost"
        assert not home.save_of(name).exists(), "the save is left"
        entry = read_entry(home.entry_of(name))
        assert entry.score.legacy == Legacy.of(true.game.world), "the record is not of this run"
        return False
    assert not (shown and true.over), "an ending that was shown has not been scored"
    restore_run(app := App(home), load_run(home, home.save_of(name)))
    app.game.finish()
    assert not app.run.news, app.run.news
    if encode(app.world) != encode(true.game.world):
        make(made[shown:])
        assert encode(app.world) == encode(true.game.world), "the world is not as it was shown"
    return True


def interrupted(heard: list[tuple[str, Any]]) -> str:
    phases: list[str] = []
    for word, phase in heard:
        if word == "begin":
            phases.append(phase)
        elif word == "end":
            phases.pop()
    return ", in its ".join(phases) or "between moves"


def trial(home: Home, rng: random.Random) -> Iterator[str]:
    """Kills one run several times, and yields what each kill interrupted."""
    scene, app = rng.choice(SCENES), App(home)
    world = first_world(rng.randrange(10**6), scene)
    mode: Mode = "explorer" if rng.random() < 0.3 else "classic"
    launch.start(app, world, mode)
    app.stack.settle()
    app.stack.draw(Console(*app.size))  # So that no child has to fill the caches afresh.
    app.autosave(closing=True)
    true = Run(Game(copied(app.world)), mode=mode)
    for _ in range(KILLS_IN_A_RUN):
        heard = kill_once(home, rng, scene)
        goes_on = check(home, app.run.name, true, heard)
        yield interrupted(heard)
        if not goes_on:
            break
    playback = Playback(
        recorded_checkpoints(home.recordings, app.run.name, app.content), app.content
    )
    assert playback.first_gap() is None, "the recording lacks some commands"
    assert playback.first_divergence() is None, "the recording no longer replays"


def kills(seed: int) -> Iterator[str]:
    rng = random.Random(seed)
    while True:
        with tempfile.TemporaryDirectory() as folder:
            yield from trial(Home(Path(folder), Path(folder)), rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if sys.platform == "win32":
        sys.exit("This needs a system that can fork.")
    tqdm.monitor_interval = 0  # Its thread would make forking unsafe.
    counted = zip(tqdm(range(arguments.kills), disable=None), kills(arguments.seed), strict=False)
    phases = Counter(phase for _, phase in counted)
    print(f"{phases.total()} kills, and nothing lost")
    for phase, count in phases.most_common():
        print(f"{count:5}  {phase}")


if __name__ == "__main__":
    main()
