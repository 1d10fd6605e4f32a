"""Mods whose values are drawn from the schema, extremes first, and are then met in play."""

import json
from random import Random
from typing import Any, get_type_hints

from msgspec import inspect

from fuzz.harness import Case, patience, works_or_names
from fuzz.monkey import Monkey
from fuzz.mutation import NUMBERS, TEXTS, damaged_text
from fuzz.worlds import eventful_world
from roguelike.content.abilities import Ability
from roguelike.content.catalogue import KIND_TYPES
from roguelike.content.kind import Kind
from roguelike.content.kinds import ActorKind, ItemKind
from roguelike.content.loading import standard_content
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import Rune, StatusKind, Talent
from roguelike.loop.travel import change_level
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.ui import launch
from roguelike.ui.app import App


class Modder:
    """It names the few kinds that it changes over and over, which makes chains and circles."""

    def __init__(self, rng: Random) -> None:
        self.rng, self.tables = rng, standard_content().tables
        self.pets = {table: rng.choice(list(kinds)) for table, kinds in self.tables.items()}
        if rng.random() < 0.3:
            self.pets |= {"monsters": "hero", "terrain": "floor", "items": "torch"}

    def entry(self, kind_type: type[Kind]) -> str:
        hints = get_type_hints(kind_type, include_extras=True)
        keys = [key for key in hints if key not in ("id", "table")]
        keys += [key for key in keys if key.startswith("on_") or key == "effects"] * 2
        chosen = dict.fromkeys(self.rng.choices(keys, k=self.rng.randint(1, 3)))
        values = (f"{key} = {self.value(inspect.type_info(hints[key]))}" for key in chosen)
        return "\n".join([f"[{self.pets[kind_type.table]}]", *values])

    def value(self, info: Any, depth: int = 0) -> str:
        rng = self.rng
        match info:
            case inspect.IntType(ge=low, le=high):
                fitting = [n for n in NUMBERS if (low or 0) <= n <= (high or 2**64)]
                return str(rng.choice([low or 0, high or 3, rng.choice(fitting)]))
            case inspect.StrType():
                return json.dumps(rng.choice((*TEXTS, "x", "x y")), ensure_ascii=False)
            case inspect.LiteralType(values=values):
                return json.dumps(rng.choice(values))
            case inspect.UnionType(types=types):
                types = tuple(each for each in types if not isinstance(each, inspect.NoneType))
                return self.value(rng.choice(types), depth)
            case inspect.VarTupleType(item_type=item):
                count = rng.choice((0, 1, 1, 2, 3)) if depth < 3 else 0
                return f"[{', '.join(self.value(item, depth + 1) for _ in range(count))}]"
            case inspect.TupleType(item_types=items):
                return f"[{', '.join(self.value(item) for item in items)}]"
            case inspect.StructType(array_like=True, fields=fields):
                parts = [self.value(field.type) for field in fields]
                return f"[{', '.join(sorted(parts, key=len) if parts[0].isdigit() else parts)}]"
            case inspect.StructType(fields=fields, tag=tag):
                pairs = [f"{field.name} = {self.value(field.type, depth)}" for field in fields]
                return f"{{ {', '.join([f'do = {tag!r}'] * bool(tag) + pairs)} }}"
            case inspect.CustomType(cls=kind_type):
                table = kind_type.table  # type: ignore[attr-defined]
                return repr(rng.choice((self.pets[table], rng.choice(list(self.tables[table])))))
        return rng.choice(("true", "false"))


def mods(case: Case) -> None:
    rng, modder, folder = case.rng, Modder(case.rng), case.home.mods / "mod"
    folder.mkdir(parents=True)
    tables = [kind_type.table for kind_type in rng.sample(KIND_TYPES, 2)]
    for kind_type in (each for each in KIND_TYPES if each.table in tables):
        text = modder.entry(kind_type)
        text = damaged_text(rng, text, ["like", "hero", "do"]) if rng.random() < 0.1 else text
        (folder / f"{kind_type.table}.toml").write_text(text, "utf-8")
    with works_or_names(case, ".toml:", ".map:"):  # A mod can spoil a vault.
        with patience():
            content = (app := App(case.home)).content
            world = eventful_world(rng, content)
            if "regions" in tables:
                change_level(world, str(content.regions[modder.pets["regions"]].depths.high))
            for table, name in modder.pets.items():
                _bring_in(world, content.tables[table][name])
            launch.start(app, world)
        Monkey(case.uncounted(), app).play(60)


def _bring_in(world: World, kind: Kind) -> None:
    hero, level, content = world.hero, world.level, world.content
    near = [hero.cell + step for step in level.grid.offsets.values()]
    free = [cell for cell in near if level.is_free(cell)]
    match kind:
        case ActorKind():
            for cell in free[:2]:
                level.spawn(kind, cell)
        case TerrainKind(layer="gas"):
            level.terrain.add_gas(free, kind, 2000)
        case TerrainKind() if kind.id != "nothing":
            level.terrain.change(free[:4], kind)
        case ItemKind() if kind.table == "items":
            hero.pack[4:] = [item for item in hero.pack[4:] if item is hero.ember]
            hero.receive(Item.new(kind)).worn = bool(kind.slot and not hero.wearing(kind.slot))
        case StatusKind():
            hero.statuses[kind] = 4
        case Talent():
            hero.talents.append(kind)
        case Rune() if item := hero.wearing(kind.slot):
            item.rune = kind
        case Ability():
            owners = (each for each in content.monsters.values() if kind in each.abilities)
            for owner, cell in zip(owners, free[:1], strict=False):
                level.spawn(owner, cell)
    hero.refresh()
