"""Things in words, from what the hero knows."""

from roguelike.base.geometry import Cell
from roguelike.base.grammar import capitalised
from roguelike.content.effects import Blast, Bolt, Effects, Harm, Shock, unfolded
from roguelike.model.actor import Actor
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.odds import THROW_RANGE, THROWN_ACCURACY


def place(world: World) -> str:
    level = world.level
    title = level.title.partition(", depth ")[0]  # An exported level names the depth it came from.
    return f"Depth {level.depth} · {title}" if level.depth else title


def origin(world: World) -> str:
    return f"Seed {world.seed}" + (" · modded" if world.vaults else "")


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
        damage = odds.weapon_damage(item)
        time = "one turn" if kind.time == 100 else f"{kind.time / 100:g} turns"
        return f"{kind.about}\nDamage {damage}, and a blow takes {time}."
    if kind.slot == "armour":
        return f"{kind.about}\nArmour {kind.armour + item.bonus}, dodge {kind.dodge:+}."
    if numbers := _numbers(kind.effects or kind.shatters):
        return f"{kind.about}\n{numbers}"
    return f"{kind.about}\nDamage {kind.thrown} when thrown." if kind.thrown.low else kind.about


def aim_about(world: World, item: Item, throwing: bool, path: list[Cell]) -> tuple[str, str]:
    """A heading and a text for the item that is about to fly along `path`."""
    kind, level = item.kind, world.level
    if not throwing:
        return kind.name, f"{item_about(item)}\n{item_note(item)}."
    numbers = (
        _numbers(kind.shatters) if kind.shatters else f"Damage {kind.thrown.plus(item.bonus)}."
    )
    lines = [kind.about, numbers, f"Range {THROW_RANGE}."]
    victim = level.occupants.get(path[-1]) if path and level.view.visible_at[path[-1]] else None
    if victim and not kind.shatters:
        lines.append(f"{odds.dodged(THROWN_ACCURACY, victim)}% to hit the {victim.kind.name}.")
    return kind.name, "\n".join(filter(None, lines))


def _numbers(effects: Effects) -> str:
    """'Damage 6-11, radius 1, range 12.'"""
    every = list(unfolded(effects))
    parts = [f"damage {effect.amount}" for effect in every if isinstance(effect, Harm | Shock)]
    parts += [f"radius {effect.radius}" for effect in every if isinstance(effect, Blast)]
    parts += [f"range {effect.range}" for effect in every if isinstance(effect, Bolt)]
    return capitalised(", ".join(parts)) + "." if parts else ""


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
    if not seen and ground.aflame and ground.fades_to:
        return ground.name, "It was burning when you last saw it, and may be out by now."
    return ground.name, capitalised(ground.about)


def _odds(attacker: Actor, defender: Actor, verb: str) -> str:
    blows = odds.blows_to_kill(attacker, defender)
    kill = f"{verb} in {blows}+" if blows else "harmlessly"
    return f"{odds.hit_chance(attacker, defender)}%, {kill}"
