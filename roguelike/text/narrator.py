"""Telling the player what has changed since the last reply."""

from collections import Counter
from itertools import groupby

from roguelike.base.geometry import COMPASS, DIRECTION_OF, Cell
from roguelike.base.grammar import counted, lines, so_many
from roguelike.content.abilities import Ability
from roguelike.content.kinds import ItemKind
from roguelike.content.regions import LevelId
from roguelike.describe.beat import beat_label, beat_matters
from roguelike.describe.crowds import together
from roguelike.describe.ending import welcome
from roguelike.describe.events import text_of
from roguelike.describe.hero import place
from roguelike.describe.hints import typed_hint
from roguelike.describe.light import LAMPS_WAIT, gloom_label, place_name
from roguelike.describe.log import message_text
from roguelike.describe.sentences import UNCOUNTED
from roguelike.describe.side_levels import count_label
from roguelike.model.actor import HERO_ID, Actor
from roguelike.model.events import (
    DoorOpened,
    Event,
    GroundWarmed,
    ItemNoticed,
    LevelRestarted,
    SideDoorClosing,
    Teleported,
    TimeShort,
    WallWarmed,
)
from roguelike.model.item import Item
from roguelike.model.world import Message, World
from roguelike.rules import gloom
from roguelike.rules.abilities import turns_until_ready
from roguelike.rules.choices import pending
from roguelike.rules.ember import LOW
from roguelike.rules.lamps import cost as lamp_cost
from roguelike.rules.lamps import lit_in
from roguelike.rules.perception import visible_foes
from roguelike.rules.side_doors import turns_left
from roguelike.rules.talking import question_text
from roguelike.text import known
from roguelike.text.offers import answers_text, choice_text, question_prompt
from roguelike.text.sightings import MonsterLabels
from roguelike.text.surroundings import open_ways, underfoot, ways_briefly
from roguelike.text.threats import ThreatTracker
from roguelike.text.wording import clauses, offset_text, paragraph, where

MOST_FINDS = 5
GLOOM_STEP, EMBER_STEP = 10, 50  # The Ember too goes by the smaller, once it is low.
COUNT_STEP = 25  # Turns of a side door's count. The log tells of the last few.
NARROW = 3  # Open steps.


class Narrator:
    """Remembers what the player has been told of one world. A rewind needs a new one."""

    def __init__(self, world: World, labels: MonsterLabels | None = None) -> None:
        self.labels = labels or MonsterLabels()
        self._world = world
        self._unread: list[tuple[int, Event]] = []  # With the number of the command of each.
        self.preface = ""  # Something that the hero did, of which the log says nothing.
        self._health = (0, 0)
        self._level: LevelId | None = None
        self._threats = ThreatTracker(world, self.labels)
        self._piles: dict[Cell, ItemKind] = {}
        self._landmarks: set[Cell] = set()
        self._cell = world.hero.cell
        self._ground = self._ways = ""
        self._resting: list[Ability] = []
        self._choice: object = None
        self._hint: object = None
        self._gloom = (0, False)
        self._ember: int | None = None
        self._count: int | None = None
        self._knows_lamps = bool(lit_in(world))

    @property
    def has_messages(self) -> bool:
        """Whether any event has yet to be told."""
        return bool(self._unread)

    def hear(self, events: list[Event]) -> None:
        """Keep the controller's events for the next telling."""
        self._unread += [(self._world.commands, event) for event in events if text_of(event)]
        if any(isinstance(event, LevelRestarted) for event in events):
            self._level = None  # So that it is described afresh.

    def tell(self, remark: str = "", sighted: Actor | Item | None = None) -> str:
        """Threats, then what happened, then what came of it.

        The `remark` goes with what happened. What it says was `sighted` is not told twice.
        """
        world, numbered = self._world, self._current_events(sighted)
        events, story = [event for _, event in numbered], [self.preface, *_counted(numbered)]
        self._unread, self.preface = [], ""
        remark = "" if remark in story else remark  # What stopped an activity may be a message.
        if world.ending:
            return paragraph(*story, remark, welcome(world))
        arrival = self._arrival()
        if any(line.endswith(f" to {arrival}.") for line in story):
            arrival = ""  # Or the level would be named twice.
        just_asked = not world.questions or question_text(world) in (remark or story[-1])
        dangers, results = self._threats.changes(events, eventful=any(story))
        if not (isinstance(sighted, Actor) and sighted.id in self._threats.mentioned):
            story.append(remark)  # Or else it has been said already, and with a direction.
        if arrival or not any(_is_own_teleport(event) for event in events):
            story.insert(0, arrival or self._movement())
        else:
            story.append(self._movement("You are now {} from where you were"))
        return lines(
            dangers,
            paragraph(*story, *self._condition(), *self._clocks(events)),
            results,
            self._finds(),
            self._lamp_advice(),
            self._new_choice(),
            self._new_hint(),
            answers_text(world) if just_asked else question_prompt(world),
        )

    def _current_events(self, sighted: Actor | Item | None) -> list[tuple[int, Event]]:
        """Those that are unread, less doors, items and wax that the hero has walked on from."""
        current = []
        for command, event in self._unread:
            passed = command != self._world.commands
            if isinstance(event, ItemNoticed) and (
                not event.no_room if passed else isinstance(sighted, Item)
            ):
                continue
            if isinstance(event, GroundWarmed | WallWarmed) and (passed or event.into.hazard):
                continue  # It has been left behind, or is about to be told as a hazard.
            if passed and _is_routine_door(event):
                continue
            current.append((command, event))
        return current

    def _arrival(self) -> str:
        world = self._world
        if world.level.id == self._level:
            return ""
        self._level, self._threats = world.level.id, ThreatTracker(world, self.labels)
        self._piles, self._landmarks, self._ground = {}, set(), ""
        self._cell = world.hero.cell
        return place(world)

    def _movement(self, phrase: str = "You move {}") -> str:
        world, start, self._cell = self._world, self._cell, self._world.hero.cell
        dx, dy = world.level.grid.delta(start, self._cell)
        if way := DIRECTION_OF.get((dx, dy)):
            before, self._ways = self._ways, ways_briefly(world)
            if visible_foes(world) and len(open_ways(world)) > NARROW:
                self._ways = ""  # In a fight, only a tight place is worth the words.
            return lines(f"You move {COMPASS[way]}", self._ways if self._ways != before else "")
        if dx or dy:
            self._ways = ""
            return phrase.format(offset_text(dx, dy))
        return ""

    def _condition(self) -> list[str]:
        world, hero = self._world, self._world.hero
        health, ground = (hero.hp, hero.max_hp), underfoot(world, briefly=True)
        resting = [each for each in hero.abilities if turns_until_ready(world, hero, each)]
        told = [
            f"Health {hero.hp} of {hero.max_hp}" if health != self._health else "",
            ground if ground != self._ground else "",
            *(f"{each.name} is ready" for each in self._resting if each not in resting),
        ]
        self._health, self._ground, self._resting = health, ground, resting
        return told

    def _clocks(self, events: list[Event]) -> list[str]:
        """The Gloom and the Ember, whenever either has moved by a step, and any beat in view."""
        world, prize, told = self._world, self._world.hero.ember, []
        step = gloom.gloom(world) // GLOOM_STEP, gloom.is_rising(world)
        if step != self._gloom:
            told.append(gloom_label(world))
        left = turns_left(world)
        count = left and left // COUNT_STEP
        said = any(isinstance(event, SideDoorClosing | TimeShort) for event in events)
        if count != self._count and not said:
            told.append(count_label(world))
        if left and self._count is None and not world.level.place.side:
            told.append("Type go side door to walk there")
        self._count = count
        life = prize.fuel // (EMBER_STEP if prize.fuel > LOW else GLOOM_STEP) if prize else None
        if prize and life != self._ember:
            told.append(f"Ember {so_many(prize.fuel, 'turn')}")
        if prize and self._ember is None:
            way = "up to head for home" if world.level.depth else "light hearth to win"
            told.append(f"Type feed to give it a light from your pack, and {way}")
        if beat_matters(world, in_view=True):
            told.append(beat_label(world))
        self._gloom, self._ember = step, life
        return told

    def _lamp_advice(self) -> str:
        """Once, to a hero who has found a cold lamp and has yet to light any."""
        world = self._world
        if self._knows_lamps or world.adventure or not world.gloom_acts:
            return ""
        lamps = known.known_cells(world, lambda kind: kind.is_cold_lamp)
        if not lamps:
            return ""
        self._knows_lamps = True
        cost = so_many(lamp_cost(world.hero, world.level.memory.at(lamps[0])), "turn")
        return f"Type light lamp to clear the Gloom, for {cost} of fuel. {LAMPS_WAIT}"

    def _finds(self) -> str:
        """Items and landmarks, each once. The log tells of what is underfoot."""
        world, level = self._world, self._world.level
        landmarks = set(known.known_cells(world, known.is_landmark))
        found = {cell: counted(1, place_name(level, cell)) for cell in landmarks - self._landmarks}
        for cell, kind in level.remembered_items.items():
            if self._piles.get(cell) is not kind and known.items_at(world, cell):
                found[cell] = known.pile_text(world, cell)
        self._piles, self._landmarks = dict(level.remembered_items), landmarks
        found.pop(world.hero.cell, None)
        cells = known.nearest_first(world, found)
        told = [clauses(found[cell], where(world, cell)) for cell in cells[:MOST_FINDS]]
        if more := len(cells) - len(told):
            told.append(f"And {more} more, which the items and places commands list.")
        return " ".join(told)

    def _new_hint(self) -> str:
        before, self._hint = self._hint, (hint := self._world.level.hint)
        return typed_hint(hint[1]) if hint and hint != before else ""

    def _new_choice(self) -> str:
        before, self._choice = self._choice, pending(self._world)
        return "" if before is self._choice else choice_text(self._world)


def _is_own_teleport(event: Event) -> bool:
    return isinstance(event, Teleported) and event.actor.id == HERO_ID


def _is_routine_door(event: Event) -> bool:
    """Whether the hero only opened a door, without spending a key or breaking anything down."""
    if not isinstance(event, DoorOpened) or event.actor.id != HERO_ID:
        return False
    return not event.door.key and bool(event.door.opens_to and event.door.opens_to.closes_to)


def _counted(numbered: list[tuple[int, Event]]) -> list[str]:
    """Each sentence once, with a count unless it is news. One command's crowds are told as one."""
    counts = Counter[str]()
    for _, group in groupby(numbered, key=lambda each: each[0]):
        for event in together(event for _, event in group):
            text = text_of(event)
            counts[text] = 1 if type(event) in UNCOUNTED else counts[text] + 1
    return [message_text(Message(text, "plain", 0, count)) for text, count in counts.items()]
