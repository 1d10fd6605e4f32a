"""Choosing a saved run, or making a hero, by question and answer."""

from roguelike.base.errors import InputError, unknown
from roguelike.content.adventures import TUTORIAL
from roguelike.content.catalogue import Content
from roguelike.content.kinds import HeroClass
from roguelike.content.regions import LevelId
from roguelike.loop.adventures import level_title, levels_in_order
from roguelike.loop.new_game import DEFAULT_NAME
from roguelike.storage.home import Home
from roguelike.storage.mod_summaries import ModSummary, summaries, toggle
from roguelike.storage.mods import adventures, available_mods, distinct_names
from roguelike.storage.runs import CLASSIC, EXPLORER, NAME_LENGTH, Mode
from roguelike.storage.saves import SaveFile
from roguelike.text.parsing import Named
from roguelike.text.questions import ask
from roguelike.text.record import browse
from roguelike.text.terminal import Terminal
from roguelike.text.wording import paragraph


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
    classes = [Named(each.name, each, also=each.about) for each in content.classes.values()]
    return ask(terminal, "Which class?", classes)


def ask_mode(terminal: Terminal) -> Mode:
    """Ask for Classic or Explorer."""
    modes: list[Named[Mode]] = [
        Named("Classic", "classic", also=CLASSIC),
        Named("Explorer", "explorer", also=EXPLORER),
    ]
    return ask(terminal, "Which mode?", modes)


def ask_run(terminal: Terminal, runs: list[SaveFile]) -> SaveFile:
    """Ask which saved run to continue."""
    return ask(terminal, "Which run?", [Named(run.summary, run) for run in runs])


def class_called(content: Content, name: str) -> HeroClass:
    """The class with this id, in any case. Raises InputError."""
    if name.lower() not in content.classes:
        raise InputError(unknown("class", name, content.classes))
    return content.classes[name.lower()]
