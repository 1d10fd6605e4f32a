"""Saving, leaving, and going back."""

from roguelike.base.grammar import so_many
from roguelike.model.commands import Restart, Skip
from roguelike.storage.runs import ASK_ABANDON
from roguelike.text.parsing import Words
from roguelike.text.session import Session
from roguelike.text.verbs.arguments import count_of


def save(session: Session, words: Words) -> str:
    """Save now."""
    if not session.control.run.kept:
        return "This game is never saved."
    with session.terminal.uninterrupted():
        return session.control.save() or "Saved."


def quit_(session: Session, words: Words) -> str:
    """Save and leave. If the save fails, leaving would lose the run, so it asks."""

    def leave() -> str:
        session.quitting = True
        return ""

    with session.terminal.uninterrupted():
        trouble = session.control.save() if session.control.run.kept else ""
    if not trouble:
        return leave()
    session.if_yes = leave
    return f"{trouble}. Quit anyway? Yes or no?"


def rewind(session: Session, words: Words) -> str:
    """Take back one command, or several."""
    for done in range(count := count_of(words)):
        if remark := session.rewind():
            return f"You take back {so_many(done, 'command')}. {remark}" if done else remark
    return f"You take back {so_many(count, 'command')}."


def restart(session: Session, words: Words) -> str:
    """Begin the level again."""
    return session.act(Restart())


def skip(session: Session, words: Words) -> str:
    """Go on to the next level."""
    return session.act(Skip())


def abandon(session: Session, words: Words) -> str:
    """End the run, after asking."""

    def give_up() -> str:
        session.control.run.abandon()
        return "The run is over."

    session.if_yes = give_up
    return f"{ASK_ABANDON} Yes or no?"
