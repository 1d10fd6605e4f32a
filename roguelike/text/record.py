"""The record, by question and answer: its pages, and watching or deleting a past run."""

from itertools import groupby

from roguelike.base.errors import InputError
from roguelike.base.grammar import lines
from roguelike.control import record_pages
from roguelike.control.record_pages import ASK_RECORDING, ASK_RUN, PAGES, Row
from roguelike.describe import hero as hero_words
from roguelike.describe.log import message_text
from roguelike.loop.snapshots import SnapshotError
from roguelike.storage import past_runs
from roguelike.storage.home import Home
from roguelike.storage.mods import content_with, new_run_content
from roguelike.storage.playback import Playback
from roguelike.storage.record import read_record
from roguelike.storage.recordings import parts_of, recorded_mods
from roguelike.text.parsing import Named
from roguelike.text.questions import ask, confirm
from roguelike.text.terminal import Terminal
from roguelike.text.wording import as_sentence, clauses, paragraph

STRETCH = 25  # Commands of a recording that are told at a time.


def browse(terminal: Terminal, home: Home) -> None:
    """Offer the record's pages until the player is done."""
    content = new_run_content(home)
    while True:
        record = read_record(home)
        terminal.say(lines(*map(str, record.faults)))
        pages = {name: record_pages.page(name, home, record, content) for name in PAGES}
        options = [Named(n, n, also=record_pages.progress(n, rows)) for n, rows in pages.items()]
        if not (name := ask(terminal, "Which part of the record?", [Named("Done", ""), *options])):
            return
        if name == "Feats":
            terminal.say(feats_text(pages[name]))
        elif row := _ask_row(terminal, [row for row in pages[name] if row.found]):
            terminal.say(lines(as_sentence(row.label), row.about.replace(" · ", ", ")))
            if name == "History":
                _offer_run(terminal, home, row)


def feats_text(rows: list[Row]) -> str:
    """A line for each group, and for each feat in it."""
    told = []
    for group, members in groupby(rows, lambda row: row.group):
        told.append(as_sentence(group))
        told += [paragraph(clauses(r.label, r.note), r.about.split("\n")[0]) for r in members]
    return lines(*told)


def _ask_row(terminal: Terminal, rows: list[Row]) -> Row | None:
    if not rows:
        terminal.say("There is nothing here yet.")
        return None
    options: list[Named[Row | None]] = [Named("Back", None)]
    options += [Named(" ".join(r.label.split()), r, also=" ".join(r.note.split())) for r in rows]
    return ask(terminal, "Which one?", options)


def _offer_run(terminal: Terminal, home: Home, row: Row) -> None:
    parts = parts_of(home.recordings, row.id)
    names = ["Back", *(["Watch", "Delete its recording"] if parts else []), "Delete the run"]
    chosen = ask(terminal, "Do what with it?", [Named(name, name) for name in names])
    recording_only = chosen == "Delete its recording"
    try:
        if chosen == "Watch":
            content = content_with(home, recorded_mods(parts[0]))
            watch(terminal, past_runs.playback_of(parts, content))
        elif chosen != "Back" and confirm(terminal, ASK_RECORDING if recording_only else ASK_RUN):
            past_runs.delete(home, row.id, recording_only)
            terminal.say("Deleted.")
    except (InputError, SnapshotError) as error:
        terminal.say(str(error))


def watch(terminal: Terminal, playback: Playback) -> None:
    """Read out a run's messages, a stretch at a time."""
    terminal.say("Enter alone goes on. Or give a turn to go to, or end, or stop.")
    position, told = playback.start, -1
    while True:
        position = min(position + STRETCH, playback.end)
        if not playback.replays_exactly(position):  # Only its snapshots can be shown.
            position = playback.next_snapshot(position) or playback.end
        world = playback.seek(position).world
        terminal.say(lines(*(message_text(each) for each in world.log if each.command > told)))
        hero, told = world.hero, world.commands
        turn = f"Turn {hero.actions} of {playback.last_turn}"
        terminal.say(paragraph(turn, hero_words.place(world), f"Health {hero.hp} of {hero.max_hp}"))
        if position >= playback.end:
            return terminal.say("That is all that can be shown.")
        answer = terminal.read().lower()
        if answer.isdecimal() or answer == "end":
            goal = playback.end if answer == "end" else playback.position_of(int(answer))
            position = max(goal - STRETCH, playback.start)
            told = playback.seek(position).world.commands
        elif answer:
            return None
