"""Random lines for text mode and its menus, and random actions for the API."""

from contextlib import suppress
from random import Random
from typing import Any

from msgspec import structs

from fuzz.gestures import LETTERS, WORDS
from fuzz.harness import Case, patience
from fuzz.invariants import check_invariants
from fuzz.mutation import STRAYS, TEXTS, damaged_tree
from fuzz.worlds import eventful_world, features_of, finish_a_run
from roguelike import api
from roguelike.base.geometry import COMPASS
from roguelike.content.loading import standard_content
from roguelike.loop.adventures import adventure_world, levels_in_order
from roguelike.loop.game import Game
from roguelike.model.world import World
from roguelike.rules.talking import answers
from roguelike.storage.runs import Run
from roguelike.text import record, start_menu
from roguelike.text.session import Session
from roguelike.text.shell import Shell
from roguelike.text.terminal import Terminal
from roguelike.text.verbs.table import GROUPS, VERBS
from roguelike.ui.app import App

LINES = 200
ANSWERS = (
    "",
    "1",
    "2",
    "2",
    "3",
    "5",
    "yes",
    "end",
    "mods",
    "adventures",
    "gentle",
    "history",
    "²",
)
FILLERS = ("at", "all", "to", "the", "stairs", "shop", "me", "exit", "yes", "again", "2", "3", "²")


def lines(case: Case) -> None:
    rng, app = case.rng, App(case.home)
    app.begin(Run(Game(_world(rng, app)), mode=rng.choice(("classic", "explorer"))))
    shell = Shell(Session(app.control, Terminal()))
    shell.greeting()
    for _ in range(LINES):
        if app.run.over:
            break
        shell.session.quitting = False  # A new world costs as much as fifty lines.
        line = "yes" if shell.session.if_yes and rng.random() < 0.5 else _line(rng, app.world)
        case.tally["line"] += 1
        with patience():
            shell.obey(line)
        if not shell.objection and (verb := VERBS.get(line.partition(" ")[0])):
            case.reached[verb.names.split()[0]] += 1
        if shell.session.acted:
            check_invariants(app.world, every_level=False)
    check_invariants(app.world)
    case.reached.update(features_of(app.world))
    app.run.release()


def every_command() -> set[str]:
    """Each counts as reached once a line that starts with it has been obeyed."""
    return {verb.names.split()[0] for verb in VERBS.values()}


def actions(case: Case) -> None:
    """Lines, legal actions and damaged ones for the API, which must refuse with no time passing."""
    rng, world = case.rng, _world(case.rng, App())
    game = api.Game.around(Game(world, recorded=False))
    for _ in range(LINES):
        if game.over:
            break
        action: Any = _line(rng, world) if rng.random() < 0.7 else rng.choice(game.actions())
        if rng.random() < 0.25:
            action = _damaged_action(rng, action)
        turn = game.turn
        with patience():
            try:
                game.act(action)
                game.observe()
                case.tally["worked"] += 1
            except api.IllegalActionError:
                assert game.turn == turn, f"{action!r} was refused, and yet took time"
                case.tally["refused"] += 1
        if game.turn != turn:
            check_invariants(world, every_level=False)


def _damaged_action(rng: Random, action: Any) -> Any:
    if isinstance(action, str):
        return rng.choice((f"{action} {rng.choice(TEXTS)}", f"{action}\ud800", *STRAYS))
    values = structs.asdict(action)
    return type(action)(**{key: damaged_tree(rng, value) for key, value in values.items()})


class Typing(Terminal):
    """Answers text mode's menus at random, until it runs out."""

    def __init__(self, case: Case) -> None:
        super().__init__()
        self.case, self.left = case, 40

    def say(self, text: str) -> None:
        pass

    def read(self) -> str:
        self.left -= 1
        if self.left < 0:
            raise EOFError
        self.case.tally["line"] += 1
        return self.case.rng.choice((*ANSWERS, *ANSWERS, *WORDS, *FILLERS))


def menus(case: Case) -> None:
    """The questions that come before a run, and the record."""
    terminal, content = Typing(case), standard_content()
    finish_a_run(case)
    with patience(), suppress(EOFError):
        while True:
            record.browse(terminal, case.home)
            start_menu.ask_name_or_adventure(terminal, case.home)
            start_menu.ask_class(terminal, content)
            start_menu.ask_mode_and_rung(terminal, case.home, content, 0)


def _world(rng: Random, app: App) -> World:
    if rng.random() < 0.08:
        content = app.adventure_content(rng.choice(("tutorial", "puzzles")))
        return adventure_world(content, 1, "Wren", start=rng.choice(levels_in_order(content)))
    world = eventful_world(rng, app.content)
    near = world.level.free_cells_near(world.hero.cell)
    if rng.random() < 0.3 and (free := [c for c in near if not world.level.terrain.at(c).stairs]):
        shops = [kind for kind in app.content.terrain.values() if kind.sells]
        world.level.terrain.set(free[0], rng.choice(shops))
        world.level.note_fixture(free[0])
    for item in world.hero.pack:  # Something for each of a shop's services to work on.
        item.charges = rng.randint(0, item.charges)
        item.bound = item.worn and rng.random() < 0.3
        item.bonus += item.worn and rng.random() < 0.5
    world.hero.refresh()
    return world


def _line(rng: Random, world: World) -> str:
    if world.questions and rng.random() < 0.5:
        return rng.choice(("answer ", "")) + rng.choice(answers(world)).trigger.text
    if rng.random() < 0.3 and (pack := world.hero.pack):
        at_shop = world.level.shops and rng.random() < 0.7
        verb = rng.choice(GROUPS["trading"] if at_shop else (*GROUPS["gear"], *GROUPS["fighting"]))
        item, other = rng.choice(pack), rng.choice([item for item in pack if item.worn] or pack)
        forms = (
            f"{item.kind.verb} {item.letter}{rng.choice(('', ' at 2 north'))}",
            f"reforge {other.letter} into {item.letter}",
        )
        name = rng.choice(("", "torch", item.letter, other.letter, world.apparent(item).kind.name))
        return rng.choice((*forms, forms[0], *[f"{verb.names.split()[0]} {name}"] * 6))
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
    words = [
        rng.choice(rng.choice(vocabularies) or FILLERS)
        for _ in range(rng.choice((0, 0, 1, 1, 1, 2, 3)))
    ]
    name = rng.choice(rng.choice(rng.choice(list(GROUPS.values()))).names.split())
    return " ".join([rng.choice((name, rng.choice(list(VERBS))))] * (rng.random() < 0.9) + words)
