"""Going back in a game. A position is a count of finished commands."""

from msgspec import structs

from roguelike.content.catalogue import Content
from roguelike.loop.game import Game, replayed
from roguelike.loop.history import Chapter, SnapshotError


def before(chapters: list[Chapter], position: int) -> list[Chapter]:
    """What came before the position, and nothing of what followed."""
    kept = [chapter for chapter in chapters if chapter.start < position]
    if kept and kept[-1].end > position:
        last, count = kept[-1], position - kept[-1].start
        kept[-1] = structs.replace(
            last,
            commands=last.commands[:count],
            checks=last.checks[:count],
            turns=last.turns[:count],
        )
    return kept


def leading_to(chapters: list[Chapter], position: int) -> list[Chapter]:
    """The chapters that run up to the position with no command missing."""
    unbroken: list[Chapter] = []
    for chapter in reversed(before(chapters, position)):
        if chapter.end != position:
            break
        unbroken.append(chapter)
        position = chapter.start
    return unbroken[::-1]


def game_at(chapters: list[Chapter], position: int, content: Content) -> Game | None:
    """None if the chapters do not reach it, or now go differently, as after a change of rules."""
    for chapter in reversed(chapters):
        if chapter.start <= position <= chapter.end:
            try:
                game = replayed(chapter, position, content)
            except SnapshotError:
                return None
            checks = [check for each in game.history.chapters for check in each.checks]
            return game if checks == chapter.checks[: position - chapter.start] else None
    return None
