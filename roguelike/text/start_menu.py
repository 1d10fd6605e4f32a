"""Choosing a saved run, or making a hero, by question and answer."""

from roguelike.base.errors import InputError, unknown
from roguelike.base.grammar import lines
from roguelike.content.adventures import TUTORIAL
from roguelike.content.catalogue import Content
from roguelike.content.kinds import HeroClass
from roguelike.content.regions import LevelId
from roguelike.describe.challenges import opened_by, rung_about, rung_name
from roguelike.describe.offers import paths_hint
from roguelike.loop.adventures import level_title, levels_in_order
from roguelike.loop.new_game import DEFAULT_NAME
from roguelike.storage.home import Home
from roguelike.storage.ladder import open_rungs, remember_rung
from roguelike.storage.mod_summaries import ModSummary, summaries, toggle
from roguelike.storage.mods import adventures, available_mods, distinct_names
from roguelike.storage.runs import CLASSIC, EXPLORER, NAME_LENGTH, Mode
from roguelike.storage.saves import SaveFile
from roguelike.text.parsing import Named
from roguelike.text.questions import ask
from roguelike.text.record import browse
from roguelike.text.terminal import Terminal
from roguelike.text.wording import paragraph

MODES: list[Named[Mode]] = [
    Named("Classic", "classic", also=CLASSIC),
    Named("Explorer", "explorer", also=EXPLORER),
]


def ask_name_or_adventure(terminal: Terminal, home: Home) -> tuple[str, str | None]:
    """Ask what the hero is called, and offer the adventures and the mods. Returns name and id."""
    while True:
        offered = adventures(home)
        titles = distinct_names(offered)
        told = f"A new game. What is your hero's name? Enter alone gives {DEFAULT_NAME}."
        if TUTORIAL in offered:
            told += " Type tutorial to learn to play."
        if names := [title for name, title in titles.items() if name != TUTORIAL]:
            told += f" Or type adventures, to play {', '.join(names)}."
        if len(available_mods(home)) > len(offered):
            told += " Type mods to turn them on and off."
        if any(home.recordings.glob("*.rec")) or any(home.record.glob("*.run")):
            told += " Type record for feats and past runs."
        terminal.say(told)
        answer = terminal.read().strip()
        if answer.lower() == "mods":
            switch_mods(terminal, home)
        elif answer.lower() == "record":
            browse(terminal, home)
        elif answer.lower() == TUTORIAL and TUTORIAL in offered:
            return "", TUTORIAL
        elif answer.lower() in ("adventure", "adventures") and offered:
            options = [Named(titles[n], n, also=mod.about.about) for n, mod in offered.items()]
            return "", ask(terminal, "Which adventure?", options)
        else:
            return answer[:NAME_LENGTH].strip(), None


def switch_mods(terminal: Terminal, home: Home) -> None:
    """List the mods with what each changes, and turn them on and off until the player is done."""
    while True:
        options: list[Named[ModSummary | None]] = [Named("Done", None)]
        for mod in summaries(home):
            if not mod.is_adventure:
                options.append(Named(mod.title, mod, also=paragraph(mod.state, *mod.lines)))
        if (chosen := ask(terminal, "Turn which mod on or off?", options)) is None:
            return
        terminal.say(toggle(home, chosen) or f"{chosen.title} is {'off' if chosen.on else 'on'}.")


def ask_level(terminal: Terminal, content: Content) -> LevelId:
    """Ask where in the adventure to start."""
    levels = [Named(level_title(content, level), level) for level in levels_in_order(content)]
    return ask(terminal, "Which level?", levels)


def ask_class(terminal: Terminal, content: Content) -> HeroClass:
    """Ask for the hero's class."""
    classes = [
        Named(each.name, each, also=lines(each.about, paths_hint(each)))
        for each in content.classes.values()
    ]
    return ask(terminal, "Which class?", classes)


def ask_mode(terminal: Terminal) -> Mode:
    """Ask for Classic or Explorer."""
    return ask(terminal, "Which mode?", MODES)


def ask_mode_and_rung(
    terminal: Terminal, home: Home, content: Content, rung: int
) -> tuple[bool, int]:
    """Ask for the mode, with the ladder as a third answer. Returns whether to explore, and rung."""
    while True:
        now = f"It is set to {rung_name(content, rung)}. Choose this to change it"
        options = [Named(each.name, str(each.thing), also=each.also) for each in MODES]
        if mode := ask(terminal, "Which mode?", [*options, Named("Challenge", "", also=now)]):
            return mode == "explorer", rung
        rung = _ask_rung(terminal, content, open_rungs(home, content), rung)
        remember_rung(home, rung)


def _ask_rung(terminal: Terminal, content: Content, opened: list[int], now: int) -> int:
    """A rung goes by its own number, so this is no numbered list."""
    for rung in content.rungs:
        shut = "" if rung in opened else f"It is shut. {opened_by(content, rung)}"
        terminal.say(paragraph(rung_name(content, rung), rung_about(content, rung), shut))
    while True:
        terminal.say("Which challenge? Give gentle, none or a number. Enter alone keeps it.")
        if (answer := terminal.read().strip().lower()) == "quit":
            raise EOFError
        try:
            rung = content.rung_called({"none": "0"}.get(answer, answer)) if answer else now
        except ValueError as error:
            terminal.say(paragraph(str(error)))
            continue
        if rung in opened:
            return rung
        terminal.say(f"That one is shut. {opened_by(content, rung)}")


def ask_run(terminal: Terminal, runs: list[SaveFile]) -> SaveFile:
    """Ask which saved run to continue."""
    return ask(terminal, "Which run?", [Named(run.summary, run) for run in runs])


def class_called(content: Content, name: str) -> HeroClass:
    """The class with this id, in any case. Raises InputError."""
    if name.lower() not in content.classes:
        raise InputError(unknown("class", name, content.classes))
    return content.classes[name.lower()]
