"""Mods whose values are drawn from the schema, extremes first, and are then met in play."""

import json
import re
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, get_type_hints

from msgspec import Struct, inspect, structs

from fuzz.harness import Case, patience, works_or_names
from fuzz.monkey import Monkey
from fuzz.mutation import NUMBERS, TEXTS, damaged_text
from fuzz.playing import play_on
from fuzz.worlds import eventful_world
from roguelike.base.errors import InputError
from roguelike.content.abilities import Ability
from roguelike.content.catalogue import KIND_TYPES, Content
from roguelike.content.challenges import Challenge
from roguelike.content.feats import Feat
from roguelike.content.kind import Kind
from roguelike.content.kinds import ActorKind, ItemKind
from roguelike.content.loading import standard_content
from roguelike.content.mutations import Mutation, mutated
from roguelike.content.omens import Omen
from roguelike.content.side_levels import SideLevel
from roguelike.content.story import Piece
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import Path, Perk, Rune, StatusKind, Talent
from roguelike.loop.travel import change_level
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules import challenges, growth, story
from roguelike.storage.mods import new_run_content
from roguelike.storage.morgue import morgue_text
from roguelike.storage.scores import Score
from roguelike.ui import launch
from roguelike.ui.app import App

TABLES_IN_A_MOD = 12  # Loading takes as long for one as for all, so each table counts as an input.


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

    def fields(
        self, schema: type[Struct], count: int, known: Mapping[str, Callable[[], str]]
    ) -> dict[str, str]:
        """Values for so many of a Struct's keys. Those that are `known` say how to draw theirs."""
        values = {}
        for field in self.rng.sample(structs.fields(schema), count):
            key = field.encode_name
            values[key] = (
                known[key]() if key in known else self.value(inspect.type_info(field.type))
            )
        return values

    def value(self, info: Any, depth: int = 0) -> str:
        rng = self.rng
        match info:
            case inspect.IntType(ge=low, le=high):
                fitting = [n for n in NUMBERS if (low or 0) <= n <= (high or 2**64)]
                return str(rng.choice([low or 0, high or 3, rng.choice(fitting)]))
            case inspect.StrType():
                texts = [text[: info.max_length] for text in (*TEXTS, "x", "x y", "W" * 40)]
                return json.dumps(rng.choice(texts), ensure_ascii=False)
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
    for kind_type in rng.sample(KIND_TYPES, TABLES_IN_A_MOD):
        text = modder.entry(kind_type)
        text = damaged_text(rng, text, ["like", "hero", "do"]) if rng.random() < 0.1 else text
        (folder / f"{kind_type.table}.toml").write_text(text, "utf-8")
    with patience():
        content = _load_what_is_sound(case)
    tables = sorted(path.stem for path in folder.iterdir())
    if not (content and tables):
        return
    with works_or_names(case, ".toml", ".map", with_line=True):  # A region may give no level.
        with patience():
            world = eventful_world(rng, content)
            if "regions" in tables:
                change_level(world, str(content.regions[modder.pets["regions"]].depths.high))
            for table in tables:
                _bring_in(world, content.tables[table][modder.pets[table]])
            launch.start(app := App(), world)
            app.stack.settle()
        Monkey(case.uncounted(), app).play(30)
        if app.current and not app.game.busy:
            play_on(case, app.world)
        if "endings" in tables and app.current and not app.world.ending:
            story.win(app.world, content.endings[modder.pets["endings"]], None)
            morgue_text(app.world, Score.of(app.world, "run"), "classic")
        case.tally["worked"] += len(tables) - 1
        case.reached.update(tables)


def _load_what_is_sound(case: Case) -> Content | None:
    """Take out the files that are at fault, and try again."""
    files = sorted((case.home.mods / "mod").iterdir())
    while True:
        try:
            return new_run_content(case.home)
        except InputError as error:
            for line in str(error).split("\n"):
                assert re.match(r".*\.(toml|map):\d+: \S|Stopped after", line), line
            blamed = [path for path in files if f"{path}:" in str(error)]
        case.tally["refused"] += max(len(blamed), 1)
        if not blamed:  # It has spoilt one of the game's own entries or maps.
            return None
        for path in blamed:
            path.unlink()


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
        case ItemKind() if kind.relic:
            growth.take_relic(world, kind)
        case Perk() if item := hero.wearing("weapon"):
            item.bonus = 9
        case ItemKind() if kind.table == "items":
            hero.pack[4:] = [item for item in hero.pack[4:] if item is hero.ember]
            hero.receive(Item.new(kind)).worn = bool(kind.slot and not hero.wearing(kind.slot))
        case StatusKind():
            hero.statuses[kind] = 4
        case Path() if world.hero_class and kind in world.hero_class.paths and not world.choices:
            growth.take_path(world, kind)
        case Omen() if level.place.down and not hero.ember and not level.place.side:
            world.omens[level.place.down] = kind
            change_level(world, level.place.down)
        case SideLevel() if level.is_numbered and not (hero.ember or level.place.side):
            change_level(world, kind.level_at(level.depth))
        case Challenge():
            challenges.take_on(world, kind.rung, only=kind)
        case Mutation() if free and not kind.misfit(content.monsters["goblin"]):
            level.spawn(mutated(content.monsters["goblin"], kind), free[0])
        case Piece():
            story.read(world, kind)
        case Feat():
            world.counts_feats = True
        case Talent() if kind.table == "talents" and not (world.choices or kind in hero.talents):
            hero.talents.append(kind)
        case Rune() if item := hero.wearing(kind.slot):
            item.rune = kind
        case Ability():
            owners = (each for each in content.monsters.values() if kind in each.abilities)
            for owner, cell in zip(owners, free[:1], strict=False):
                level.spawn(owner, cell)
    hero.refresh()
