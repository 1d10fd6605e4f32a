"""The window's screens, and text mode's commands, early and late in a winning game."""

from bench import games, processes
from bench.sitting import Sitting, new_home
from bench.timing import timed
from bench.wide.probe import Case, Timings, a_key_in, opening
from roguelike.base.rng import Stream
from roguelike.content.loading import standard_content
from roguelike.describe.log import write_log
from roguelike.engine.state import Push
from roguelike.loop.travel import change_level
from roguelike.model.actor import PACK_LETTERS
from roguelike.model.codec import decode, encode
from roguelike.model.commands import WAIT
from roguelike.model.events import NoiseMade
from roguelike.model.item import Item
from roguelike.model.world import Ending, Message, World
from roguelike.storage.playback import Playback
from roguelike.text.session import Session
from roguelike.text.shell import Shell
from roguelike.text.terminal import Terminal
from roguelike.text.verbs.table import GROUPS
from roguelike.ui.keys import ACTIONS, button_for
from roguelike.ui.states.actions import COMPASS
from roguelike.ui.states.ending import Victory
from roguelike.ui.states.play import Play
from roguelike.ui.states.review import Review
from roguelike.ui.states.shop import Shop

OTHER_WAYS = [f"{run}{way}" for run in ("", "run ") for way in COMPASS.values() if way != "north"]
# What follows each of text mode's verbs that does little alone.
OBJECTS = {
    "go": "stairs", "run": "north", "list": "items", "throw": "a north", "drop": "a", "use": "a",
    "buy": "torch", "sell": "a",
}  # fmt: skip


def world_at(case: Case) -> World:
    """A tenth of the way through, or near the end and with a full pack."""
    history = games.won_game(case.seed).history
    position = (history.length - games.LAST_COMMANDS) * case.size // 10
    world = Playback(history.checkpoints, standard_content()).seek(position).world
    if case.size > 1:
        hero, rng = world.hero, Stream(case.seed, "pack")
        kinds = [kind for kind in world.content.items.values() if not (kind.money or kind.wins)]
        for letter in (each for each in PACK_LETTERS if not hero.item(each)):
            hero.pack.append(item := Item.new(rng.take(kinds)))
            item.letter = letter
    return world


def _copy(world: World) -> World:
    return decode(encode(world), World, world.content)


def actions(case: Case) -> Timings:
    world = world_at(case)
    for name in (name for name in ACTIONS if name not in OTHER_WAYS):
        sitting = Sitting.at(_copy(world), "explorer")
        sitting.respond(".")  # So that there is something to rewind.
        yield name, sitting.frame(button_for(name))
        if sitting.top != "play":
            yield a_key_in(sitting, name)
        elif sitting.app.stack.due_in() is not None:
            yield f"{name}: its first step", timed(sitting.app.stack.update, 1)


def other_screens(case: Case) -> Timings:
    """Those that no key in play leads straight to."""
    sitting = Sitting.at(world := world_at(case))
    change_level(world, "0")
    sitting.app.stack.apply(Push(Shop(next(iter(world.level.shops)))))
    yield from opening(sitting, "shop")
    yield from opening(sitting, "shop, selling", "tab")

    sitting = Sitting.at(world := world_at(case))
    sitting.play([WAIT] * 20)
    world.ending = Ending(won=False, cause="a long wait")
    yield from opening(sitting, "death", ".")
    assert sitting.top == "death"
    sitting.app.stack.apply(Push(Review(Play())))
    yield "review: a step back", sitting.frame("left")
    sitting.app.stack.apply(Push(Victory()))
    yield from opening(sitting, "victory")

    for label in ("New game", "Tutorial", "Options", "Credits"):
        sitting = Sitting.at(None)
        sitting.point_at(label)
        yield label, sitting.frame("enter") + timed(sitting.app.stack.settle) + sitting.frame()
        yield a_key_in(sitting, label)


def messages(case: Case) -> Timings:
    """The log keeps only the last 500, so the later rows are what no player meets."""
    world, said = world_at(case._replace(size=1)), 1000 * case.size
    texts = [f"The goblin hits you for {number}." for number in range(said)]
    write_log(world, [NoiseMade(0, True, text) for text in texts])
    for state in ("as the log keeps them", "if it kept them all"):
        sitting = Sitting.at(world)
        yield from opening(sitting, state, "m")
        yield f"{state}: searching", sitting.frame("/", "7")
        world.log = [Message(text, "plain", number) for number, text in enumerate(texts)]


def text_mode(case: Case) -> Timings:
    world = world_at(case)
    home = new_home()
    Sitting.at(_copy(world), home=home).app.autosave(closing=True)
    yield "start, continue and quit", timed(lambda: processes.roguelike("text", home=home.data))
    for verb in (verb for group in GROUPS.values() for verb in group):
        name = verb.names.split()[0]
        shell = Shell(Session(Sitting.at(_copy(world), "explorer").app.control, Terminal()))
        shell.obey("wait")
        yield name, timed(shell.obey, f"{name} {OBJECTS.get(name, '')}")
