"""One game, and which content turned up in it and mattered."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, NamedTuple
from unittest.mock import patch

from fuzz.invariants import check_dungeon

from roguelike.bot.games import Result, new_game, play_out
from roguelike.bot.habits import Plan
from roguelike.content.effects import Effect, Feed, unfolded
from roguelike.content.kind import Kind
from roguelike.content.loading import standard_content
from roguelike.content.synergy import all_effects
from roguelike.content.traits import Traits
from roguelike.model.actor import AiState
from roguelike.model.commands import Command, Invoke, Throw, Use
from roguelike.model.world import World
from roguelike.rules.effects import dispatch
from roguelike.rules.effects.dispatch import EffectContext
from roguelike.rules.perception import visible_foes

CHECKED_EVERY = 50  # Commands.


class Tallied(NamedTuple):
    result: Result
    appeared: set[tuple[str, str]]  # Tables and ids.
    mattered: set[tuple[str, str]]
    deepest: int = 0
    took_ember: bool = False
    food_at_bottom: int | None = None  # In turns, eaten and carried, on reaching the last depth.


class Tally:
    """An item or a rune matters if it is used, thrown or worn once it is known.

    A monster matters if the hero loses health while it is hunting in view. A talent, path or relic
    matters once an effect of its own has landed, or if it has none, once the hero has it. A status
    or an ability that turns up at all has acted.
    """

    def __init__(self, world: World) -> None:
        self.world, self._hp = world, world.hero.hp
        self.appeared: set[Kind | None] = set()
        self.mattered: set[Kind | None] = set()
        self.took_ember = False
        self.food_at_bottom: int | None = None

    def watch(self, command: Command) -> None:
        world, hero, level = self.world, self.world.hero, self.world.level
        if hero.hp < self._hp:
            self.mattered.update(m.kind for m in visible_foes(world) if m.mind is AiState.HUNTING)
        self._hp = hero.hp
        self.took_ember = self.took_ember or hero.ember is not None
        if self.food_at_bottom is None and level.depth == world.content.deepest:
            meals = ((each, item.count) for item in hero.pack for each in item.kind.effects)
            carried = sum(each.turns * count for each, count in meals if isinstance(each, Feed))
            self.food_at_bottom = (hero.food or 0) + carried
        for actor in (hero, *level.monsters):
            if actor.statuses or actor.ready_at:
                self.mattered.update(actor.statuses, actor.ready_at)
        item = hero.item(command.letter) if isinstance(command, Use | Throw) else None
        if item and world.apparent(item) is item and not item.kind.relic:
            self.mattered.update((item.kind, item.rune))
        if isinstance(command, Invoke):
            self.mattered.add(world.content.abilities[command.ability])
        if world.commands % 10 == 0:
            self._take_stock()
        if world.commands % CHECKED_EVERY == 0:
            check_dungeon(world)  # A broken invariant makes the game one that crashed.

    def _take_stock(self) -> None:
        hero, lying = self.world.hero, self.world.level.remembered_items.values()
        self.appeared.update(lying)
        for item in hero.pack:
            self.appeared.update((item.kind, item.rune))
            is_key = not (item.kind.price or item.kind.relic)
            passive = item.kind.staple or is_key  # Food and keys use themselves.
            if item.worn or item.lit or passive or (item.kind.light and not item.kind.fuel):
                self.mattered.update((item.kind, item.rune))
        self.appeared.update(hero.build, *((*c.talents, *c.relics) for c in self.world.choices))
        self.mattered.update(kind for kind in hero.build if not _own_effects(kind))
        self.mattered.update(kind for kind in lying if not (kind.price or kind.relic))

    @contextmanager
    def watching_effects(self) -> Iterator[None]:
        """Note which of the hero's talents, path and relics each effect belongs to."""
        content, hero = self.world.content, self.world.hero
        kinds = (*content.talents.values(), *content.paths.values(), *content.relics.values())
        owners = {id(effect): kind for kind in kinds for effect in _own_effects(kind)}

        def noting(handler: Callable[..., Any], effect: Effect, ctx: EffectContext) -> Any:
            if ctx.source is hero and (owner := owners.get(id(effect))) and owner in hero.build:
                self.mattered.add(owner)
            return handler(effect, ctx)

        spies = {kind: partial(noting, handler) for kind, handler in dispatch._HANDLERS.items()}
        with patch.dict(dispatch._HANDLERS, spies):
            yield


@cache
def _own_effects(kind: Traits) -> list[Effect]:
    """Those that do something themselves. One that passes others on may come to nothing."""
    return [effect for effect in unfolded(all_effects(kind)) if not effect.children]


def tallied(job: tuple[int, str]) -> Tallied:
    """Play a seed with a class. Its paths take the seeds in turn, so that all are measured."""
    game, (seed, name) = new_game(standard_content(), *job, recorded=False), job
    classes = game.world.content.classes
    paths, turn = classes[name].paths, seed // len(classes)
    tally = Tally(game.world)
    with tally.watching_effects():
        result = play_out(game, watch=tally.watch, plan=Plan(path=paths[turn % len(paths)].id))
    appeared = {*tally.appeared, *tally.mattered, *game.world.met}
    figures = (game.world.deepest, tally.took_ember, tally.food_at_bottom)
    return Tallied(result, _ids(appeared), _ids(tally.mattered), *figures)


def _ids(kinds: set[Kind | None]) -> set[tuple[str, str]]:
    return {(kind.table, kind.id) for kind in kinds if kind}
