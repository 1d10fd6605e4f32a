"""What has changed since the player was last told."""

import re

from msgspec import structs

from roguelike.base.geometry import DIRECTION_OF, Cell
from roguelike.base.grammar import lines
from roguelike.content.abilities import Ability
from roguelike.content.kinds import ItemKind
from roguelike.describe.hero import place
from roguelike.describe.log import message_text
from roguelike.model.world import Message, World
from roguelike.rules.abilities import turns_until_ready
from roguelike.rules.choices import pending
from roguelike.rules.perception import visible_foes
from roguelike.text import sights
from roguelike.text.bearings import COMPASS, offset_text, where
from roguelike.text.offers import choice_text
from roguelike.text.roster import Roster
from roguelike.text.surroundings import open_ways, underfoot, ways_briefly
from roguelike.text.watch import Watch
from roguelike.text.wording import clauses, paragraph

MOST_FINDS = 5
NARROW = 3  # Open steps.
PASSING = re.compile(r"You open the door\.|You see .* here\.")


class News:
    """It follows one world. After a rewind there is a new world, and so a new one of these."""

    def __init__(self, world: World) -> None:
        self.roster = Roster()
        self._world = world
        self._unread: list[Message] = []
        self._mark_log()
        self._health = (0, 0)
        self._depth: int | None = None
        self._watch = Watch(world, self.roster)
        self._piles: dict[Cell, ItemKind] = {}
        self._landmarks: set[Cell] = set()
        self._cell = world.hero.cell
        self._ground = self._ways = ""
        self._resting: list[Ability] = []
        self._choice: object = None

    @property
    def has_messages(self) -> bool:
        return bool(self._unread)

    def preface(self, deed: str) -> None:
        """Something that the hero did, of which the log says nothing."""
        self._unread.insert(0, Message(deed, "plain", self._world.commands))

    def gather(self) -> None:
        """After each command, since a long errand can outrun the log."""
        fresh = []
        for message in reversed(self._world.log):
            repeats = message.repeats - (self._repeats if message is self._last else 0)
            fresh += [structs.replace(message, repeats=repeats)] * (repeats > 0)
            if message is self._last:
                break
        self._unread += reversed(fresh)
        self._mark_log()

    def tell(self, remark: str = "") -> str:
        """Threats, then what happened, then what came of it. The `remark` goes with the log."""
        world, messages, self._unread = self._world, self._unread, []
        if world.ending:
            return paragraph(*_story(messages, remark, world.commands))
        arrival = self._arrival()
        dangers, results = self._watch.news(messages)
        told = lines(dangers, results).lower()
        sighted = [foe.kind for foe in visible_foes(world) if foe.kind.name.lower() in told]
        if remark in (f"You see {kind.one}." for kind in sighted):
            remark = ""  # It has been said already, and with a direction.
        story = _story(messages, remark, world.commands)
        return lines(
            dangers,
            paragraph(arrival or self._movement(), *story, *self._condition()),
            results,
            self._finds(),
            self._new_choice(),
        )

    def _mark_log(self) -> None:
        self._last = self._world.log[-1] if self._world.log else None
        self._repeats = self._last.repeats if self._last else 0

    def _arrival(self) -> str:
        world = self._world
        if world.level.depth == self._depth:
            return ""
        self._depth, self._watch = world.level.depth, Watch(world, self.roster)
        self._piles, self._landmarks, self._ground = {}, set(), ""
        self._cell = world.hero.cell
        return place(world)

    def _movement(self) -> str:
        world, start, self._cell = self._world, self._cell, self._world.hero.cell
        dx, dy = world.level.grid.delta(start, self._cell)
        if way := DIRECTION_OF.get((dx, dy)):
            before, self._ways = self._ways, ways_briefly(world)
            if visible_foes(world) and len(open_ways(world)) > NARROW:
                self._ways = ""  # In a fight, only a tight place is worth the words.
            return lines(f"You move {COMPASS[way]}", self._ways * (self._ways != before))
        if dx or dy:
            self._ways = ""
            return f"You move {offset_text(dx, dy)}"
        return ""

    def _condition(self) -> list[str]:
        world, hero = self._world, self._world.hero
        health, ground = (hero.hp, hero.max_hp), underfoot(world, briefly=True)
        resting = [each for each in hero.abilities if turns_until_ready(world, hero, each)]
        told = [
            f"Health {hero.hp} of {hero.max_hp}" * (health != self._health),
            ground * (ground != self._ground),
            *(f"{each.name} is ready" for each in self._resting if each not in resting),
        ]
        self._health, self._ground, self._resting = health, ground, resting
        return told

    def _finds(self) -> str:
        """Items and landmarks, each once. The log tells of what is underfoot."""
        world, level = self._world, self._world.level
        landmarks = set(sights.known_cells(world, sights.is_landmark))
        found = {c: sights.terrain_name(level.memory.at(c)) for c in landmarks - self._landmarks}
        for cell, kind in level.remembered_items.items():
            if self._piles.get(cell) is not kind and sights.items_at(world, cell):
                found[cell] = sights.pile_text(world, cell)
        self._piles, self._landmarks = dict(level.remembered_items), landmarks
        found.pop(world.hero.cell, None)
        cells = sights.nearest_first(world, found)
        told = [clauses(found[cell], where(world, cell)) for cell in cells[:MOST_FINDS]]
        if more := len(cells) - len(told):
            told.append(f"And {more} more, which the items and places commands list.")
        return " ".join(told)

    def _new_choice(self) -> str:
        before, self._choice = self._choice, pending(self._world)
        return "" if before is self._choice else choice_text(self._world)


def _story(messages: list[Message], remark: str, latest: int) -> list[str]:
    """Each message once, with a count, less those that the `latest` command has overtaken."""
    merged: dict[str, Message] = {}
    for message in messages:
        stale = message.command != latest and PASSING.fullmatch(message.text)
        found = remark.startswith("You find ") and message.text.startswith("You see ")
        if not (stale or found) and merged.setdefault(message.text, message) is not message:
            merged[message.text].repeats += message.repeats
    return [*map(message_text, merged.values()), remark]
