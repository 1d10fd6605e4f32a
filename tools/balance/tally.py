"""One game, and which content turned up in it and mattered."""

from typing import NamedTuple

from roguelike.bot.games import Result, new_game, play_out
from roguelike.content.effects import Feed
from roguelike.content.kind import Kind
from roguelike.content.loading import standard_content
from roguelike.model.actor import AiState
from roguelike.model.commands import Command, Invoke, Throw, Use
from roguelike.model.world import World
from roguelike.rules.perception import visible_foes


class Tallied(NamedTuple):
    result: Result
    appeared: set[tuple[str, str]]  # Tables and ids.
    mattered: set[tuple[str, str]]
    deepest: int = 0
    took_ember: bool = False
    food_at_bottom: int | None = None  # In turns, eaten and carried, on reaching the last depth.


class Tally:
    """An item or a rune matters if it is used, thrown or worn once it is known.

    A monster matters if the hero loses health while it is hunting in view, and a talent if it is
    learned. A status or an ability that turns up at all has acted.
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
        if item and world.apparent(item) is item:
            self.mattered.update((item.kind, item.rune))
        if isinstance(command, Invoke):
            self.mattered.add(world.content.abilities[command.ability])
        if world.commands % 10 == 0:
            self._take_stock()

    def _take_stock(self) -> None:
        hero, lying = self.world.hero, self.world.level.remembered_items.values()
        self.appeared.update(lying)
        for item in hero.pack:
            self.appeared.update((item.kind, item.rune))
            passive = item.kind.staple or not item.kind.price  # Food and keys use themselves.
            if item.worn or item.lit or passive or (item.kind.light and not item.kind.fuel):
                self.mattered.update((item.kind, item.rune))
        self.mattered.update(hero.talents, (kind for kind in lying if not kind.price))


def tallied(job: tuple[int, str]) -> Tallied:
    game = new_game(standard_content(), *job)
    tally = Tally(game.world)
    result = play_out(game, watch=tally.watch)
    offered = game.world.hero_class.talents if game.world.hero_class else ()
    appeared = {*tally.appeared, *tally.mattered, *game.world.met, *offered}
    figures = (game.world.deepest, tally.took_ember, tally.food_at_bottom)
    return Tallied(result, _ids(appeared), _ids(tally.mattered), *figures)


def _ids(kinds: set[Kind | None]) -> set[tuple[str, str]]:
    return {(kind.table, kind.id) for kind in kinds if kind}
