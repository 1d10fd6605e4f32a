"""What the hero knows at one prompt."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from roguelike.api import layers
from roguelike.api.layers import Legend, layers_of, legend_of
from roguelike.api.records import Hero, Monster, Thing, hero_record, monster_record, thing_record
from roguelike.base.errors import unknown
from roguelike.base.geometry import Mask
from roguelike.base.grammar import lines
from roguelike.describe.log import message_text
from roguelike.model.events import Event
from roguelike.model.world import Message, World
from roguelike.rules.choices import options, pending
from roguelike.rules.perception import visible_monsters
from roguelike.rules.trade import asking_price
from roguelike.text import known
from roguelike.text.offers import choice_text, numbered_answers
from roguelike.text.sightings import MonsterLabels
from roguelike.text.verbs.journal import status_text
from roguelike.text.verbs.looking import look_around


class Observation:
    """It stays as it is when the game moves on. Each part is worked out when it is first read.

    All of it comes from `world`, which holds only what the hero knows.
    """

    def __init__(
        self,
        world: World,
        events: list[Event],
        messages: list[Message],
        question: str,
        answers: tuple[str, ...],
        labels: MonsterLabels,
    ) -> None:
        self.world, self.events = world, events
        self.question, self.answers = question, answers
        self.turn, self.depth, self.level = world.hero.actions, world.level.depth, world.level.id
        self._messages, self._labels = messages, labels

    @cached_property
    def hero(self) -> Hero:
        """The hero."""
        return hero_record(self.world)

    @cached_property
    def monsters(self) -> tuple[Monster, ...]:
        """Those that are seen or sensed, nearest first, friends included."""
        return tuple(monster_record(self.world, each) for each in visible_monsters(self.world))

    @cached_property
    def pack(self) -> tuple[Thing, ...]:
        """What the hero carries."""
        return tuple(thing_record(item, self.world.hero.cell) for item in self.world.hero.pack)

    @cached_property
    def items(self) -> tuple[Thing, ...]:
        """What lies on this level, nearest first. Out of sight, only a pile's top is remembered."""
        cells = known.nearest_first(self.world, self.world.level.remembered_items)
        return tuple(thing_record(i, c) for c in cells for i in known.items_at(self.world, c))

    @cached_property
    def wares(self) -> tuple[Thing, ...]:
        """What the shops alongside sell, in the order of their shelves."""
        shelves = self.world.level.shops.items()
        return tuple(thing_record(i, c, asking_price(i)) for c, shelf in shelves for i in shelf)

    @cached_property
    def choices(self) -> tuple[str, ...]:
        """What `Choose` takes, if a choice is waiting."""
        choice = pending(self.world)
        return tuple(options(self.world, choice)) if choice else ()

    @property
    def legend(self) -> Legend:
        """What the numbers in the arrays stand for."""
        return legend_of(self.world.content)

    @cached_property
    def layers(self) -> NDArray[np.int16]:
        """The whole level, by `LAYERS`, row and column."""
        grid = self.world.level.grid
        return layers_of(self.world, 0, 0, grid.width, grid.height)

    @property
    def terrain(self) -> NDArray[np.int16]:
        """The ground as it is remembered."""
        ground: NDArray[np.int16] = self.layers[layers.TERRAIN]
        return ground

    @property
    def known(self) -> Mask:
        """Where the hero knows the ground."""
        return self.world.level.known

    @property
    def visible(self) -> Mask:
        """Where the hero can see."""
        return self.world.level.view.visible

    @cached_property
    def marked(self) -> Mask:
        """Where a wind-up or the beat is about to land."""
        marks: Mask = self.layers[layers.MARKED] > 0
        return marks

    def where(self, key: str) -> Mask:
        """Where the known terrain has a key set, such as "walkable", "stairs" or "hazard"."""
        if not hasattr(sample := self.world.content.terrain_kinds[0], key):
            raise KeyError(unknown("key of terrain", key, vars(sample)))
        return self.world.level.memory.where(key) & self.known

    def cell(self, x: int, y: int) -> int:
        """The cell at a column and a row, for an action's target."""
        grid = self.world.level.grid
        if not grid.contains(x, y):  # It would stand for a cell on another row.
            raise ValueError(f"{x},{y} is off the map, which is {grid.width}x{grid.height}")
        return grid.cell(x, y)

    @cached_property
    def messages(self) -> tuple[str, ...]:
        """What the log said of the last action."""
        return tuple(map(message_text, self._messages))

    @cached_property
    def text(self) -> str:
        """The messages, text mode's `look` and `status`, and whatever waits for an answer."""
        return lines(
            " ".join(self.messages),
            look_around(self.world, self._labels),
            status_text(self.world),
            choice_text(self.world),
            self.question,
            numbered_answers(self.answers),
        )
