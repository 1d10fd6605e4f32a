"""A simple player, for timing whole games and for showing that one can be won.

    python tools/autoplay.py --seeds 1..50

It explores, fights what it meets, wears the best it finds and uses its supplies. It never shops,
retreats or uses the terrain, so a person should do better.
"""

import argparse
from collections import Counter
from collections.abc import Iterator

from roguelike.ai.wayfinding import route_to, safe_ground, step_along
from roguelike.base.geometry import DIRECTION_OF, Cell, Mask, grown
from roguelike.content.loading import standard_content
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world
from roguelike.maps.document import parse_range
from roguelike.model.actor import PACK_LETTERS, Actor, Mind
from roguelike.model.commands import STEPS, WAIT, Climb, Command, Drop, Get, Throw, Use
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.perception import visible_monsters

MAX_COMMANDS = 40_000
PATIENCE = 900  # Commands on one level before it heads for the stairs.
CHASE = 40
AT_ONCE = ("vigour_potion", "whetting_scroll", "warding_scroll")
WANDS = ("spark_wand", "frost_wand", "fire_wand")
BOMBS = ("fire_flask", "powder_flask", "frost_flask")
KEPT = (
    *AT_ONCE,
    *WANDS,
    *BOMBS,
    "healing_potion",
    "haste_potion",
    "escape_scroll",
    "torch",
    "lantern",
    "iron_key",
    "brass_key",
    "recharging_scroll",
    "first_ember",
)


class AutoPlayer:
    def __init__(self, world: World) -> None:
        self.world = world
        self._on_level: Counter[int] = Counter()
        self._chased: Counter[int] = Counter()
        self._passed_over: set[tuple[int, Cell]] = set()  # Piles, by depth and cell.

    def commands(self) -> Iterator[Command]:
        """The caller plays each one before asking for the next."""
        while not self.world.ending and self._on_level.total() < MAX_COMMANDS:
            self._on_level[self.world.level.depth] += 1
            yield self._fight() or self._tend() or self._roam() or WAIT

    def _use(self, *ids: str) -> Command | None:
        item = self._held(*ids)
        return Use(item.letter) if item else None

    def _held(self, *ids: str) -> Item | None:
        pack = self.world.hero.pack
        return next(
            (i for i in pack if i.kind.id in ids and (i.charges or not i.kind.charges)), None
        )

    def _fight(self) -> Command | None:
        world, hero = self.world, self.world.hero
        grid = world.level.grid
        foes = [
            m
            for m in visible_monsters(world)
            if self._chased[m.id] < CHASE or grid.distance(m.cell, hero.cell) == 1
        ]
        desperate = hero.hp * 3 < hero.max_hp and (foes or hero.statuses)
        if desperate and (rescue := self._use("healing_potion") or self._use("escape_scroll")):
            return rescue
        if not foes:
            return None
        foe = foes[0]
        distance = grid.distance(foe.cell, hero.cell)
        if self._is_dangerous(foe, len(foes)) and self._chased[foe.id] < CHASE:
            self._chased[foe.id] += 1
            if 2 <= distance <= 8 and (wand := self._held(*WANDS)):
                return Use(wand.letter, foe.cell)
            if 4 <= distance <= 8 and (bomb := self._held(*BOMBS)):
                return Throw(bomb.letter, foe.cell)
            if distance == 1 and not hero.statuses and (haste := self._use("haste_potion")):
                return haste
        if distance == 1:
            return STEPS[DIRECTION_OF[grid.delta(hero.cell, foe.cell)]]
        self._chased[foe.id] += 1
        if foe.mind is Mind.HUNTING and distance == 2 and not foe.kind.keeps_away:
            return WAIT
        return self._go(grid.neighbours(foe.cell))

    def _is_dangerous(self, foe: Actor, crowd: int) -> bool:
        blows = odds.blows_to_kill(self.world.hero, foe) or 9
        return blows * foe.kind.damage.high * foe.speed // 100 * crowd * 2 > self.world.hero.hp

    def _tend(self) -> Command | None:
        world, hero = self.world, self.world.hero
        lights = [item for item in hero.pack if item.kind.fuel]
        top = world.level.terrain.stack_at(hero.cell)[-1]
        if top.hazard and not top.explodes:
            return self._head_for(safe_ground(world))
        if lights and not any(item.lit for item in lights):
            if len(hero.pack) == len(PACK_LETTERS):
                return Drop(
                    min(
                        hero.pack,
                        key=lambda item: (item.kind.id in KEPT or item.worn, item.kind.price),
                    ).letter
                )
            return Use(min(lights, key=lambda item: item.fuel).letter)
        for item in hero.pack:
            if item.kind.slot and not item.worn:
                worn = hero.wearing(item.kind.slot)
                return Use(item.letter) if _worth(item) > _worth(worn) else Drop(item.letter)
        if hero.wearing("armour") and (scroll := self._use("warding_scroll")):
            return scroll
        if gain := self._use("vigour_potion", "whetting_scroll"):
            return gain
        spent = any(item.kind.charges and not item.charges for item in hero.pack)
        if spent and (recharge := self._use("recharging_scroll")):
            return recharge
        for item in world.level.items.get(hero.cell, [])[-1:]:
            slot = item.kind.slot
            wanted = _worth(item) > _worth(hero.wearing(slot)) if slot else item.kind.id in KEPT
            if wanted and (item.kind.wins or hero.has_room_for(item)):
                return Get()
        hunted = any(m.mind is Mind.HUNTING for m in visible_monsters(world))
        restful = not hunted and not world.level.terrain.at(hero.cell).on_stand
        return WAIT if hero.hp * 10 < hero.max_hp * 8 and restful else None

    def _roam(self) -> Command | None:
        level, here = self.world.level, self.world.hero.cell
        if here in level.items:
            self._passed_over.add((level.depth, here))
        stairs = level.grid.cells_where(level.known & level.memory.where("stairs"))
        down = [cell for cell in stairs if level.memory.at(cell).stairs > 0]
        if not down or (level.depth and self._on_level[level.depth] < PATIENCE):
            piles = [
                cell
                for cell in level.remembered_items
                if cell not in level.inspected and (level.depth, cell) not in self._passed_over
            ]
            if step := self._head_for(grown(~level.known) | level.grid.mask_of(piles)):
                return step
        return Climb(1) if here in down else self._go(down)

    def _go(self, cells: list[Cell]) -> Command | None:
        return self._head_for(self.world.level.grid.mask_of(cells))

    def _head_for(self, goals: Mask) -> Command | None:
        return step_along(self.world, route_to(self.world, goals))


def _worth(item: Item | None) -> float:
    if item is None:
        return 0
    if item.kind.slot == "armour":
        return item.kind.armour + item.bonus + item.kind.dodge / 6
    damage = odds.weapon_damage(item)
    return (damage.low + damage.high) / item.kind.time


def play(seed: int, hero_class: str) -> World:
    content = standard_content()
    game = Game(new_world(content, seed, hero_class=content.classes[hero_class]))
    for command in AutoPlayer(game.world).commands():
        game.play(command)
    return game.world


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="1..20", metavar="A..B")
    classes = list(standard_content().classes)
    for seed in parse_range(parser.parse_args().seeds, "seeds"):
        hero_class = classes[seed % len(classes)]
        world = play(seed, hero_class)
        ending = world.ending
        outcome = "stuck" if not ending else "won" if ending.won else f"killed by {ending.cause}"
        print(
            f"{seed} {hero_class}: depth {world.level.depth}, turn {world.hero.actions}, {outcome}"
        )


if __name__ == "__main__":
    main()
