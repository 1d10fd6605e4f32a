"""The main loop: read a line, obey it, and say what has changed."""

from contextlib import suppress

from roguelike.base.errors import unknown
from roguelike.base.geometry import COMPASS
from roguelike.base.grammar import lines, so_many
from roguelike.control.intents import Stop
from roguelike.control.record_pages import feats_earned
from roguelike.describe.ending import epilogue, story_ending
from roguelike.describe.hero import hero_title
from roguelike.storage.scores import Score, read_table
from roguelike.text.offers import stock_text
from roguelike.text.parsing import CommandError, Words, parse_legs, words_of
from roguelike.text.session import AFTER_DEATH, Session
from roguelike.text.verbs import aiming, moving, talking
from roguelike.text.verbs.table import LONG_NAMES, VERBS
from roguelike.text.verbs.trading import shop_beside
from roguelike.text.wording import paragraph

YES, NO = (["yes"], ["y"]), (["no"], ["n"])


class Shell:
    """Turns each typed line into a verb's call, and its outcome into a reply."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.last: Words = []  # What `again` would do.
        self.objection = ""  # Why the last line could not be obeyed, if it could not.
        self._warning = ""

    def loop(self) -> None:
        """Obey lines until the run is over or the player leaves, and then write the run's files."""
        session, control = self.session, self.session.control
        with suppress(KeyboardInterrupt):
            with suppress(EOFError, OSError):  # The second is a terminal that has gone.
                session.terminal.say(self.greeting())
                while not (session.quitting or control.run.over):
                    session.terminal.say(self.obey(session.terminal.read()))
            # Within the outer block, since a hang-up ends the input and then sends its signal.
            session.terminal.ignore_signals()
        control.autosave(closing=True)

    def greeting(self) -> str:
        """Who the hero is, what last happened, and what is in view."""
        session, world, control = self.session, self.session.world, self.session.control
        last = [message.text for message in world.log if message.command == world.commands]
        who = paragraph(f"You are {hero_title(world)}", control.run.summary)
        news = session.narrator.tell("" if session.narrator.has_messages else paragraph(*last))
        self._warning = control.trouble
        welcome = f"{who} Type help for the commands."
        return lines(welcome, news, self._ending_text(), *control.run.news, self._warning)

    def obey(self, line: str) -> str:
        """Carry out one line. Returns all that there is to say about it."""
        session, words = self.session, words_of(line)
        if not line.strip():
            return ""
        session.acted, session.reply, self.objection = False, None, ""
        try:
            reply = self._do(words or [line.strip()])
        except CommandError as refusal:
            reply = self.objection = str(refusal)
        if session.acted:
            sighted = session.reply.sighted if isinstance(session.reply, Stop) else None
            shop = shop_beside(session) if session.entered_shop else None
            stock = "" if shop is None else stock_text(session.world, shop)
            news = session.narrator.tell(reply, sighted)
            reply = lines(news, self._ending_text(), stock) or "Done."
        warning, self._warning = self._warning, session.control.trouble
        return reply if self._warning == warning else lines(reply, self._warning)

    def _do(self, words: Words) -> str:
        session = self.session
        if_yes, session.if_yes = session.if_yes, None  # Any other line withdraws the question.
        if if_yes and words in YES + NO:
            return if_yes() if words in YES else "You think better of it."
        if session.control.has_question and talking.is_answer(session.world, words):
            return talking.answer(session, words)
        if words in (*YES, ["no"]):
            return "Nothing is waiting for an answer."
        if words == ["again"] and self.last:
            words = self.last
        reply = self._dispatch(words)
        if session.acted or session.if_yes:
            self.last = words
        return reply

    def _dispatch(self, words: Words) -> str:
        session = self.session
        if parse_legs(words):
            return moving.walk(session, words)
        if verb := VERBS.get(words[0]):
            return verb.do(session, words[1:])
        if any(words[0] in words_of(each.name) for each in session.world.hero.abilities):
            return aiming.invoke(session, words)
        names = [*LONG_NAMES, *COMPASS.values()]
        raise CommandError(paragraph(unknown("command", words[0], names)))

    def _ending_text(self) -> str:
        control, world = self.session.control, self.session.world
        if not world.ending or self.session.quitting:
            return ""
        score = Score.of(world, control.run.name)
        tally = f"{so_many(score.turns, 'turn')}, {so_many(score.kills, 'kill')}"
        outcome = "You have won" if score.won else "You have died"
        told = lines(world.ending.text, paragraph(outcome, f"{score.title}, {score.fate}", tally))
        ending = story_ending(world)
        closing = paragraph(ending.name, *ending.text.split("\n\n")) if ending else ""
        if rules := world.adventure and world.adventure.rules:
            told = paragraph(closing, rules.ending if score.won else rules.epitaph, told)
        elif score.won or control.run.over:
            told = lines(epilogue(world), closing, told)
        if not control.run.over:
            return lines(told, AFTER_DEATH)
        table = read_table(control.home).beside(control.run.name) if control.home else None
        if table and (rank := table.rank(control.run.name)):
            told += f" Score {score.points}, rank {rank} of {len(table.scores)}."
        return lines(told, feats_earned(control.home, control.run).replace(" · ", ", "))
