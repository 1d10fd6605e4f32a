"""Saving, leaving, and going back."""

from roguelike.base.grammar import so_many
from roguelike.model.commands import Restart, Skip
from roguelike.text.parsing import CommandError, Words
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
    """End a dead explorer's run, after asking."""

    def give_up() -> str:
        session.control.run.given_up = True
        return "The run is over."

    if not session.world.ending:
        raise CommandError("Only a dead explorer can abandon a run. Type quit to save and leave.")
    session.if_yes = give_up
    return "End this run, and delete its save? Yes or no?"
