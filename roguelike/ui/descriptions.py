"""Things in words, from what the hero knows."""

from roguelike.base.geometry import Cell
from roguelike.base.grammar import capitalised
from roguelike.model.actor import Actor
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules import combat


def place(world: World) -> str:
    level = world.level
    return f"Depth {level.depth} · {level.title}" if level.depth else level.title


def hero_title(world: World) -> str:
    return f"{world.hero_name} the {world.hero_class.name}" if world.hero_class else world.hero_name


def item_note(item: Item) -> str:
    if item.worn:
        return "wielded" if item.kind.slot == "weapon" else "worn"
    if item.kind.fuel:
        return f"{item.fuel} turns"
    return f"{item.charges}/{item.kind.charges} charges" if item.kind.charges else ""


def item_label(item: Item) -> str:
    """The name without its article, for lists."""
    return item.name.removeprefix("a ").removeprefix("an ")


def item_about(item: Item) -> str:
    kind = item.kind
    if kind.slot == "weapon":
        damage = combat.weapon_damage(item)
        return f"{kind.about}\nDamage {damage}, and a blow takes {kind.time / 100:g} turns."
    if kind.slot == "armour":
        return f"{kind.about}\nArmour {kind.armour + item.bonus}, dodge {kind.dodge:+}."
    return f"{kind.about}\nDamage {kind.thrown} when thrown." if kind.thrown.low else kind.about


def monster_note(monster: Actor, hero: Actor) -> str:
    """Its state of mind, its statuses, and its speed beside the hero's."""
    notes = [monster.mind.value, *(status.name for status in monster.statuses)]
    if monster.speed != hero.speed:
        notes.append(f"speed {monster.speed / hero.speed:.2g}×")
    return " · ".join(notes)


def cell_about(world: World, cell: Cell) -> tuple[str, str]:
    """A heading and a text for whatever is topmost on the cell."""
    level, hero = world.level, world.hero
    if not level.known.flat[cell]:
        return "unexplored", ""
    seen = level.view.visible_at[cell]
    actor = level.occupants.get(cell) if seen else None
    if actor and actor is not hero:
        odds = f"You hit {_odds(hero, actor, 'kill')}\nIt hits {_odds(actor, hero, 'kills')}"
        return actor.kind.name, f"{odds}\n{actor.kind.about}"
    if seen and cell in level.items:
        item = level.items[cell][-1]
        return item_label(item), item_about(item)
    if kind := level.remembered_items.get(cell):
        return kind.name, f"You saw it here.\n{kind.about}"
    ground = [level.memory.at(cell), *(level.terrain.gases_at(cell) if seen else ())][-1]
    return ground.name, capitalised(ground.about)


def _odds(attacker: Actor, defender: Actor, verb: str) -> str:
    blows = combat.blows_to_kill(attacker, defender)
    kill = f"{verb} in {blows}+" if blows else "harmlessly"
    return f"{combat.hit_chance(attacker, defender)}%, {kill}"
