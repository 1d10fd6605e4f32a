"""Damaged maps in every format, and damaged scenarios."""

import base64
import gzip
import json
import struct
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

from fuzz.harness import Case, patience, works_or_names
from fuzz.monkey import Monkey
from fuzz.mutation import damaged_bytes, damaged_text, damaged_tree
from roguelike.base.files import data_folder
from roguelike.content.loading import standard_content
from roguelike.loop.new_game import world_of_map
from roguelike.maps.check import map_faults
from roguelike.maps.foreign.importing import import_map
from roguelike.maps.foreign.rexpaint import export_xp
from roguelike.maps.reading import parse_map, read_map
from roguelike.scenario.runner import ScenarioFailure, new_driver, run_step
from roguelike.scenario.script import parse_scenario
from roguelike.ui import launch
from roguelike.ui.app import App

MOST_COMMANDS = 60  # Of a scenario, which may fairly ask for millions.
GIDS = [1, 2, 4, 2, 3, 1]
PACKED = base64.b64encode(zlib.compress(struct.pack("<6I", *GIDS))).decode()
TMX = f"""<map width="3" height="2" tilewidth="8" tileheight="8" infinite="0">
<tileset firstgid="1" name="set" tilewidth="8" tileheight="8" tilecount="9" columns="3">
<tile id="0" type="wall"/><tile id="1" class="floor"/><tile id="3" type="hero"/>
<tile id="2"><properties><property name="id" value="goblin"/></properties></tile></tileset>
<layer name="a" width="3" height="2"><data encoding="csv">1,2,4,2,3,1</data></layer>
<group name="b"><layer name="c" width="3" height="2" visible="1">
<data encoding="base64" compression="zlib">{PACKED}</data></layer></group>
<objectgroup name="d" offsetx="0"><object id="1" type="lever" x="1" y="1" rotation="0">
<properties><property name="opens" type="object" value="2"/></properties></object>
<object id="2" class="gate" x="8" y="8" width="8" height="8"/>
<object id="3" gid="3" name="Tom" x="16" y="16" width="8" height="8">
<properties><property name="hp" type="int" value="3"/></properties></object>
<object id="4" type="grass" x="0" y="8"><polygon points="0,0 8,0 8,8"/></object>
<object id="5" x="8" y="0" width="8" height="8"><text>Mind.</text></object></objectgroup>
<properties><property name="title" value="Den"/><property name="light" value="dark"/></properties>
</map>"""
OPENS = {"name": "opens", "type": "object", "value": 2}
OBJECTS = [
    {"id": 1, "type": "lever", "x": 1.5, "y": 1, "rotation": 0, "properties": [OPENS]},
    {"id": 2, "class": "gate", "x": 8, "y": 8, "width": 8, "height": 8, "visible": True},
    {"id": 3, "gid": 3, "name": "Tom", "x": 16, "y": 16, "width": 8, "height": 8,
     "properties": [{"name": "hp", "type": "int", "value": 3}]},
    {"id": 4, "type": "sign", "x": 8, "y": 0, "text": {"text": "Mind."}},
]  # fmt: skip
BLOCK = {"x": 0, "y": 0, "width": 3, "height": 2, "data": GIDS}
TILESET = {
    "firstgid": 1, "name": "set", "tilewidth": 8, "tileheight": 8, "tilecount": 9, "columns": 3,
    "margin": 0, "spacing": 0,
    "tiles": [
        {"id": 0, "type": "wall"}, {"id": 1, "class": "floor"}, {"id": 3, "type": "hero"},
        {"id": 2, "properties": [{"name": "id", "type": "string", "value": "goblin"}]},
    ],
}  # fmt: skip


@cache
def _vocabulary() -> list[str]:
    content = standard_content()
    options = ["hero", "ally", "captive", "lit", "veiled", "@", "source", "chunk", "map", "script"]
    return [*content.terrain, *content.monsters, *content.items, *content.statuses, *options * 9]


def _damaged(rng: Random, text: str) -> bytes:
    for _ in range(rng.choice((1, 1, 2, 4))):
        text = damaged_text(rng, text, _vocabulary())
    return damaged_bytes(rng, text.encode()) if rng.random() < 0.1 else text.encode()


def _map_file(rng: Random, suffix: str) -> bytes:
    source = rng.choice(
        sorted(data_folder().glob(rng.choice(("adventures/tutorial/levels", "vaults")) + "/*.map"))
    )
    if suffix == ".xp":
        packed = export_xp(read_map(source, standard_content()), 1)[0]
        repacked = gzip.compress(damaged_bytes(rng, gzip.decompress(packed)))
        return repacked if rng.random() < 0.8 else damaged_bytes(rng, packed)
    if suffix == ".tmj":
        infinite = rng.random() < 0.4
        layer = {"type": "tilelayer", "name": "a"} | ({"chunks": [BLOCK] * 2} if infinite else {})
        layers = [BLOCK | layer, {"type": "group", "name": "b", "layers": [BLOCK | layer]}]
        layers += [{"type": "objectgroup", "name": "c", "offsetx": 0, "objects": OBJECTS}] * 2
        tree = BLOCK | {"infinite": infinite, "layers": layers, "tilesets": [TILESET]}
        tree |= {"tilewidth": 8, "tileheight": 8, "properties": [{"name": "title", "value": "A"}]}
        return json.dumps(damaged_tree(rng, tree)).encode()
    if suffix == ".txt":
        header = rng.choice(("", "type octile\nheight 2\nwidth 4\nmap\n"))
        return _damaged(rng, f"{header}@..T\n.G.@\n")
    return _damaged(rng, TMX if suffix == ".tmx" else source.read_text("utf-8"))


def maps(case: Case) -> None:
    suffix = case.rng.choice((".map", ".map", ".txt", ".xp", ".tmx", ".tmj", ".tmj"))
    path, content = case.folder / f"damaged{suffix}", standard_content()
    path.write_bytes(_map_file(case.rng, suffix))
    with works_or_names(case, path):
        with patience():
            map_file = parse_map(import_map(path, content).text, str(path), content)
            map_faults(map_file, range(1))
            export_xp(map_file, 1)
            launch.start(app := App(), world_of_map(map_file, 1))
        Monkey(case.uncounted(), app).play(12)


@cache
def _scenarios() -> list[Path]:
    return sorted((Path(__file__).parents[2] / "tests/scenarios").rglob("*.scenario"))


def scenarios(case: Case) -> None:
    path = case.folder / "damaged.scenario"
    path.write_bytes(_damaged(case.rng, case.rng.choice(_scenarios()).read_text("utf-8")))
    with works_or_names(case, path), patience(), suppress(StopIteration):
        scenario = parse_scenario(read_map(path, standard_content()))
        try:
            driver = new_driver(scenario, next(iter(scenario.cases())))
            steps = [step for step in scenario.steps if not step.share]
            commands = (done for step in steps for done in run_step(driver, step))
            for _ in range(MOST_COMMANDS):
                next(commands)
        except ScenarioFailure as failure:
            if "Traceback" in str(failure):
                raise
