"""The limits that the manual states: each is tried at its value, just over, and far over."""

import base64
import gzip
import json
import struct
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from fuzz.harness import Case, patience
from fuzz.map_files import TILESET
from fuzz.monkey import Monkey
from roguelike.base.errors import InputError
from roguelike.base.files import MAX_FILE_BYTES, data_folder
from roguelike.content.loading import load_content, standard_content
from roguelike.loop.new_game import world_of_map
from roguelike.maps.foreign.importing import import_map
from roguelike.maps.reading import parse_map, read_map
from roguelike.scenario.script import parse_scenario
from roguelike.storage import recordings, saves
from roguelike.storage.saves import load_run
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.states.saves import restore_run

SECONDS = 20


class Limit(NamedTuple):
    file: str
    make: Callable[[int], bytes]
    allowed: int | None
    refused: tuple[int, ...]


def _bomb(megabytes: int, header: int = zlib.MAX_WBITS) -> bytes:
    packer = zlib.compressobj(1, wbits=header)
    return b"".join(packer.compress(bytes(2**20)) for _ in range(megabytes)) + packer.flush()


def _grid(side: int) -> bytes:
    return b"-- map --\n@" + ((b"." * side + b"\n") * min(side, 1025))[1:]


def _xp(layers: int, side: int) -> bytes:
    layer = struct.pack("<ii", side, side) + (b".\0\0\0" + bytes(6)) * side * side
    return gzip.compress(struct.pack("<ii", -1, layers)) + gzip.compress(layer, 1) * layers


def _tmj(side: int, packed: bytes, layers: int = 1) -> bytes:
    layer = {"type": "tilelayer", "name": "a", "encoding": "base64", "compression": "zlib"}
    size, data = {"width": side, "height": side}, {"data": base64.b64encode(packed).decode()}
    tree = {"tilesets": [TILESET], "layers": [layer | size | data] * layers}
    return json.dumps(tree | size).encode()


def _floors(side: int) -> bytes:
    return zlib.compress(b"\2\0\0\0" * side * side)


def _entities(levels: int) -> bytes:
    chain = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(levels))
    return f'<!DOCTYPE map [<!ENTITY e0 "ha">{chain}]><map>&e{levels};</map>'.encode()


def _groups(levels: int) -> bytes:
    return b"<map>%b%b</map>" % (b"<group>" * levels, b"</group>" * levels)


def _lists(before: bytes, levels: int) -> bytes:
    """MessagePack for a table whose one value is lists within lists."""
    return zlib.compress(before + b"\x81\xa1x" + b"\x91" * levels)


def _framed(body: bytes) -> bytes:
    return recordings.FORMAT.first_line + len(body).to_bytes(4) + body


def _likes(count: int) -> bytes:
    return b'[m0]\nlike = "rat"\n' + b"".join(
        b'[m%d]\nlike = "m%d"\n' % (n + 1, n) for n in range(count - 1)
    )


def _script(step: bytes) -> bytes:
    return b"-- map --\n@\n-- script --\n%b\nexpect alive @" % step


NESTED = 100_000
LIMITS = [
    Limit("side.map", _grid, 1024, (1025, 16_000)),
    Limit("size.map", lambda n: _grid(2).ljust(n), MAX_FILE_BYTES, (MAX_FILE_BYTES + 1,)),
    Limit("side.txt", lambda n: _grid(n).partition(b"\n")[2], 1024, (1025,)),
    Limit("side.xp", lambda n: _xp(1, n), 1024, (1025,)),
    Limit("layers.xp", lambda n: _xp(n, 1024), 12, (13, 256)),
    Limit("bomb.xp", lambda n: _xp(1, 2) + _bomb(n, 31), None, (300,)),
    Limit("side.tmj", lambda n: _tmj(n, _floors(n)), 1024, (1025,)),
    Limit("layers.tmj", lambda n: _tmj(1024, _floors(1024), n), 32, (33, 2000)),
    Limit("bomb.tmj", lambda n: _tmj(8, _bomb(n)), None, (300,)),
    Limit("nested.tmj", lambda n: b"[" * n, None, (NESTED,)),
    Limit("nested.tmx", _groups, None, (NESTED,)),
    Limit("entities.tmx", _entities, None, (10,)),
    Limit("waits.scenario", lambda n: _script(b"wait %d" % n), 10**7, (10**7 + 1,)),
    Limit("holds.scenario", lambda n: _script(b"hold l %d" % n), 1000, (1001,)),
    Limit("bomb.save", lambda n: saves.FORMAT.first_line + _bomb(n), None, (127, 129, 300)),
    Limit("nested.save", lambda n: saves.FORMAT.first_line + _lists(b"", n), None, (NESTED,)),
    Limit("bomb.rec", lambda n: _framed(_bomb(n)), None, (127, 129, 300)),
    Limit("nested.rec", lambda n: _framed(_lists(b"\x92\0", n)), None, (NESTED,)),
    Limit("monsters.toml", _likes, 39, (41, NESTED)),
    Limit("items.toml", lambda n: b"[torch%b]" % (b".a" * n), None, (2000,)),
]  # fmt: skip


def limits(case: Case) -> None:
    try_limit(case, LIMITS[case.seed % len(LIMITS)])
    case.tally["held"] += 1


def try_limit(case: Case, limit: Limit) -> None:
    path = case.folder / limit.file
    for size in filter(None, (limit.allowed, *limit.refused)):
        path.write_bytes(limit.make(size))
        try:
            _use(case, path)
        except InputError as error:
            assert size in limit.refused and path.name in str(error), (size, error)
        else:
            assert size == limit.allowed, f"{limit.file} was accepted at {size}"


def _use(case: Case, path: Path) -> None:
    content, app = standard_content(), App()
    with patience(SECONDS):
        match path.suffix:
            case ".scenario":
                parse_scenario(read_map(path, content))
            case ".save":
                restore_run(app, load_run(case.home, path))
            case ".rec":
                recordings.recorded_mods(path)
                recordings.read_recording(path, content)
            case ".toml":
                load_content(data_folder(), [path])
            case _:
                found = parse_map(import_map(path, content).text, str(path), content)
                if "@" in found.counts:
                    launch.start(app, world_of_map(found, 1))
    Monkey(case.uncounted(), app).play(10)
