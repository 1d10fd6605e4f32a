"""Random lines for text mode."""

from fuzz.gestures import LETTERS, WORDS
from fuzz.harness import Case, patience
from fuzz.invariants import check_invariants
from fuzz.worlds import eventful_world
from roguelike.base.geometry import COMPASS
from roguelike.loop.game import Game
from roguelike.storage.runs import Run
from roguelike.text.session import Session
from roguelike.text.shell import Shell
from roguelike.text.terminal import Terminal
from roguelike.text.verbs.table import VERBS
from roguelike.ui.app import App

LINES = 120
FILLERS = ("at", "all", "to", "the", "stairs", "shop", "me", "exit", "yes", "again", "2", "3", "²")


def lines(case: Case) -> None:
    rng, app = case.rng, App(case.home)
    game = Game(eventful_world(rng, app.content))
    app.begin(Run(game, mode=rng.choice(("classic", "explorer"))))
    shell = Shell(Session(app.control, Terminal()))
    shell.greeting()
    for _ in range(LINES):
        if app.run.over or shell.session.quitting:
            break
        line = "yes" if shell.session.if_yes and rng.random() < 0.5 else _line(case, shell.session)
        case.tally["line"] += 1
        with patience():
            shell.obey(line)
        check_invariants(app.world)
    app.run.release()


def _line(case: Case, session: Session) -> str:
    rng, world = case.rng, session.world
    things = [*world.hero.pack, *(item for stock in world.level.shops.values() for item in stock)]
    vocabularies = [
        [world.apparent(item).kind.name for item in things],
        [item.letter for item in world.hero.pack],
        [monster.kind.name for monster in world.level.monsters],
        [ability.name for ability in world.hero.abilities],
        [*COMPASS, *COMPASS.values()],
        ["".join(rng.choices(LETTERS, k=rng.randint(1, 9))), rng.choice(WORDS)],
        list(FILLERS),
    ]
    words = [rng.choice(rng.choice(vocabularies) or FILLERS) for _ in range(rng.randrange(4))]
    return " ".join([rng.choice(list(VERBS))] * (rng.random() < 0.85) + words)
