"""The one way to play: the window, text mode, scenarios and the bot all go through it."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import Raw, Struct, field, msgpack

from roguelike.base.geometry import Cell, Direction
from roguelike.control import intents
from roguelike.control.activities import next_step
from roguelike.control.disturbance import ALARMS, HeldKey
from roguelike.control.fighting import Chase, fight_step
from roguelike.control.flames import torch_to_tend
from roguelike.control.intents import (
    Activity,
    Answer,
    Explore,
    Intent,
    Interaction,
    Question,
    Reply,
    Rest,
    Stop,
)
from roguelike.control.passed_up import PassedUp, with_pile_underfoot
from roguelike.control.pickup import pick_up
from roguelike.control.shots import Shot, aim_question, repeat, shot_of
from roguelike.control.travel import take_stairs
from roguelike.control.warnings import Warnings
from roguelike.control.way_out import peril_to_ask_about
from roguelike.describe.events import text_of
from roguelike.loop.game import Game
from roguelike.model.commands import STEPS, WAIT, Command, Drop, Respond, Use
from roguelike.model.events import EnteredShop, Event, ItemNoticed
from roguelike.model.world import World
from roguelike.rules.choices import choices_waiting
from roguelike.storage.autosave import Autosaver
from roguelike.storage.home import Home
from roguelike.storage.runs import NOTHING, Run
from roguelike.storage.saves import Save, save_of
from roguelike.storage.settings import Settings

Listener = Callable[[list[Event]], None]


class ControlState(Struct):
    """All that the controller remembers. It is saved with the run."""

    activity: Activity | None = None
    interaction: Interaction | None = None  # The last that was opened.
    choices_offered: int = 0  # Only a new choice opens by itself, so that one can be put off.
    pickup_cell: Cell | None = field(default=None, name="stepped_to")
    alarm: str = ""  # What has happened, since the last decision, that should stop the next.
    held: HeldKey = field(default_factory=HeldKey)
    warnings: Warnings = field(default_factory=Warnings)
    chase: Chase = field(default_factory=Chase)
    last_shot: Shot | None = None
    passed_up: list[PassedUp] = []
    wants_light: bool = False  # The hero has had a flame, and did not choose to be without it.


class Controller:
    """Turns a player's intents into commands, and keeps the run saved.

    `act` carries an intent out to its end. A front end that animates calls `start` instead, and
    then `advance` for as long as there is `work_to_do`. With no `home`, nothing is written.
    """

    def __init__(self, run: Run, settings: Settings | None = None, home: Home | None = None):
        self.run, self.settings, self.home = run, settings or Settings(), home
        self.state = ControlState()
        with suppress(ValueError, RecursionError):  # No change to it may cost the run.
            self.state = msgpack.decode(run.control, type=ControlState)
        self.listeners: list[Listener] = []  # Told of every event, perceived or not.
        self.screens: Callable[[], Raw] = lambda: NOTHING  # What the front end wants saved.
        self.autosaver = Autosaver(home, run, self.to_save) if home and run.kept else None
        self._events_published = len(run.game.events)

    @property
    def game(self) -> Game:
        """The run's game. A rewind replaces it."""
        return self.run.game

    @property
    def world(self) -> World:
        """The game's world."""
        return self.run.game.world

    @property
    def trouble(self) -> str:
        """What keeps the run from being saved, if anything."""
        return self.autosaver.trouble if self.autosaver else ""

    def act(self, intent: Intent, cancelled: Callable[[], bool] = lambda: False) -> Answer:
        """Carry out an intent and all that follows from it, until the player is needed.

        An activity stops between two commands once it is `cancelled`, as by Ctrl-C.
        """
        events: list[Event] = []
        self.listeners.append(events.extend)
        try:
            reply: Reply | None = self.start(intent)
            while reply is None and self.work_to_do:
                if cancelled():
                    self.interrupt()
                reply = self.advance()
        finally:
            self.listeners.pop()
        self.autosave()
        return Answer([event for event in events if event.perceived], reply)

    def start(self, intent: Intent) -> Reply | None:
        """Begin an intent, or say why not."""
        self.finish()
        state = self.state
        state.activity = state.pickup_cell = None
        if self.has_question and not isinstance(intent, Respond):
            return self._open(Interaction("question"))
        decided = self._decide(intent)
        if isinstance(decided, Stop | Question):
            state.held.block_repeats()  # A key's repeat is no answer to a warning.
            return decided
        if isinstance(decided, Activity):
            state.activity = decided
            state.held.block_repeats()
        else:
            self._submit(decided)
        return None

    def _decide(self, intent: Intent) -> Command | Activity | Stop | Question:
        world, state = self.world, self.state
        match intent:
            case intents.Move(direction):
                if peril := peril_to_ask_about(world, direction):
                    return Question(peril.question, peril.about, STEPS[direction])
                cell = world.hero.cell + world.level.grid.offsets[direction]
                if self.settings.pickup and cell in world.level.remembered_items:
                    state.pickup_cell = cell
                return STEPS[direction]
            case intents.PassTurn(hasty):
                warning = state.warnings.about_waiting(world, hasty)
                return Stop(warning) if warning else WAIT
            case intents.Fight(target):
                return fight_step(world, target, state.warnings, state.chase)
            case intents.TakeAim(command):
                return aim_question(world, command) or command
            case intents.HandleItem(command):
                warning = state.warnings.about_handling(world, command)
                return Stop(warning) if warning else command
            case Explore():
                intent.left = [each.cell for each in state.passed_up if each.lies_on(world.level)]
            case intents.AimAgain():
                return repeat(world, state.last_shot)
            case intents.TakeStairs(way):
                return take_stairs(world, way)
            case intents.TendFlame():
                torch = torch_to_tend(world)
                lack = "left to feed the Ember" if world.hero.ember else "to light"
                return Use(torch.letter) if torch else Stop(f"You have nothing {lack}.")
        return intent

    @property
    def work_to_do(self) -> bool:
        """Whether `advance` would do anything."""
        return self.game.busy or self.has_follow_up or self.state.activity is not None

    @property
    def has_question(self) -> bool:
        """Whether a map has asked something. Until it is answered, no other intent is taken."""
        return bool(self.world.questions) and not self.world.ending

    @property
    def has_follow_up(self) -> bool:
        """Whether the last command may have left a question, a choice or something to pick up."""
        state = self.state
        if state.pickup_cell is not None or self.has_question:
            return True
        return choices_waiting(self.world) != state.choices_offered

    def advance(self) -> Reply | None:
        """Do the next small thing: pass a pause, offer a choice, pick up, or carry on."""
        game, state = self.game, self.state
        if game.busy:
            if isinstance(event := game.paused_at, EnteredShop):
                self.finish()
                return self._open(Interaction("shop", event.cell))
            game.advance()
            self._publish()
            return None
        if self.has_question:
            state.pickup_cell = None
            state.held.block_repeats()
            return self._open(Interaction("question"))
        offered, state.choices_offered = state.choices_offered, choices_waiting(game.world)
        if game.world.ending:
            state.activity = state.pickup_cell = None
        elif state.choices_offered > offered:
            return self._open(Interaction("choice"))
        elif not self.pick_up() and state.activity:
            gather, alarm = self.settings.pickup, self._take_alarm()
            idling = isinstance(state.activity, Explore | Rest) and state.activity.check
            step = next_step(game.world, state.activity, gather, alarm, state.wants_light)
            if idling and not isinstance(step, Stop):
                warning = state.warnings.about_door(game.world)
                step = Stop(warning) if warning else step
            if isinstance(step, Stop):
                state.activity = None
                return step
            self._submit(step)
        return None

    def pick_up(self) -> bool:
        """Begin to pick up what the last move led onto, if that is worth a turn."""
        world, state = self.world, self.state
        free = not (world.ending or world.questions)
        get = pick_up(world) if state.pickup_cell == world.hero.cell and free else None
        if get:
            self._submit(get)
        else:
            state.pickup_cell = None
        return get is not None

    def play(self, command: Command) -> list[Event]:
        """Play one command to its end, and nothing that would follow. Returns its events."""
        self.finish()
        self._submit(command)
        self.finish()
        return self.game.events

    def finish(self) -> None:
        """Run through whatever pauses are left in the command that is playing out."""
        if self.game.busy:
            self.game.finish()
            self._publish()

    def note_key_down(self) -> None:
        """A key has gone down, and may be held."""
        self._take_alarm()
        self.state.held.press(self.world)

    def may_repeat(self, direction: Direction | None = None) -> bool:
        """Whether a held key's repeat should count. It does not once the hero is disturbed."""
        return self.state.held.may_repeat(self.world, direction, self._take_alarm())

    def interrupt(self) -> bool:
        """Stop any activity. Returns whether there was one."""
        activity, self.state.activity = self.state.activity, None
        if activity:
            self.state.held.block_repeats()
        return activity is not None

    def rewind(self, position: int | None = None) -> str:
        """Go back one command, or to a position. Returns what the player should be told, if any."""
        self.finish()
        before, remark = self.game, self.run.rewind(position)
        if self.game is not before:
            self.state = ControlState(
                choices_offered=choices_waiting(self.world), last_shot=self.state.last_shot
            )
            self._events_published = len(self.game.events)
        return remark

    def autosave(self, closing: bool = False) -> str:
        """Write whatever is due, or everything if `closing`. Returns any trouble with the disk."""
        return self.autosaver.autosave(closing) if self.autosaver else ""

    def save(self) -> str:
        """Save now, and keep the run open. Returns any trouble with the disk."""
        if self.autosaver:
            self.autosaver.save_pending = True
        return self.autosave()

    def to_save(self) -> Save:
        """The run as it stands, for its file."""
        return save_of(self.run, Raw(msgpack.encode(self.state)), self.screens())

    def _open(self, interaction: Interaction) -> Interaction:
        self.state.activity, self.state.interaction = None, interaction
        return interaction

    def _take_alarm(self) -> str:
        alarm, self.state.alarm = self.state.alarm, ""
        return alarm

    def _submit(self, command: Command) -> None:
        if self.game.paused_at is None:  # The run is over.
            return
        self.state.last_shot = shot_of(self.world, command) or self.state.last_shot
        self._events_published = 0
        if flame := self.world.hero.flame:
            put_out = isinstance(command, Use | Drop) and command.letter == flame.letter
            self.state.wants_light = not put_out or self.state.activity is not None
        self.game.submit(command)
        self._publish()

    def _publish(self) -> None:
        events = self.game.events[self._events_published :]
        self._events_published += len(events)
        if not ALARMS.isdisjoint(map(type, events)):
            alarms = [event for event in events if type(event) in ALARMS and event.perceived]
            self.state.alarm = text_of(alarms[-1]) if alarms else self.state.alarm
        if any(type(event) is ItemNoticed and event.no_room for event in events):
            self.state.passed_up = with_pile_underfoot(self.world, self.state.passed_up)
        for listener in self.listeners:
            listener(events)
