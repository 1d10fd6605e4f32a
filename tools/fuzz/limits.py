"""The limits that the manual states: each is tried at its value, just over, and far over."""

import base64
import gzip
import io
import json
import struct
import zipfile
import zlib
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from fuzz.harness import Case, patience
from fuzz.map_files import TILESET
from fuzz.monkey import Monkey
from roguelike.base.errors import InputError
from roguelike.base.files import MAX_FILE_BYTES, data_folder, read_text
from roguelike.content.loading import load_content, standard_content
from roguelike.content.packages import open_package
from roguelike.engine.tiles.sprite_files import read_sprites
from roguelike.loop.new_game import world_of_map
from roguelike.maps.foreign.importing import import_map
from roguelike.maps.reading import parse_map, read_map
from roguelike.model.commands import WAIT
from roguelike.scenario.script import parse_scenario
from roguelike.storage import record, recordings, saves
from roguelike.storage.installing import contents_of
from roguelike.storage.saves import load_run
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.sound import synthesis
from roguelike.ui.sound.scores import parse_scores
from roguelike.ui.states.saves import restore_run
from roguelike_editor import recovery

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


def _events(lines: bytes) -> bytes:
    return b"-- map --\n@.\n-- events --\n" + lines


def _circle(action: bytes, times: int) -> bytes:
    """Lines that set each other off, and do more each time."""
    return _events(b"on start: signal a\nevery signal a: " + b"; ".join([action] * times))


def _zip(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(
        data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as packed:
        for name, contents in files.items():
            packed.writestr(name, contents)
    return data.getvalue()


def _notes(count: int) -> bytes:
    return b"a = %b\n" % (b"C4 " * 1000) + b"b = a\n" * (count // 1000 - 1)


def _sprite(side: int, frames: int) -> bytes:
    return b"== rat\n" + (b" ".join([b"k" * side] * frames) + b"\n") * side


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
    Limit("runes.toml", lambda n: b"[a]\nb = " + b"[{c = " * n, None, (300, NESTED)),
    Limit("events.map", lambda n: _events(b"on start: set a\n" * n), 10_000, (10_001, 500_000)),
    Limit("text.map", lambda n: _events(b'on start: say "%b"' % (b"W" * n)), 500, (501, 10**7)),
    Limit("alarms.map", lambda n: _circle(b"after 1 a", n), 900, (1000,)),
    Limit("piles.map", lambda n: _circle(b"signal a; spawn dagger at 1,0", n), 2, ()),
    Limit("crowds.map", lambda n: _circle(b"signal a; spawn rat at 1,0", n), 300, ()),
    Limit("files.zip", lambda n: _zip({f"{i}.md": b"" for i in range(n)}), 5000, (5001,)),
    Limit("size.zip", lambda n: _zip({f"{i}.md": bytes(2**24) for i in range(n)}), 4, (5,)),
    Limit("path.zip", lambda n: _zip({"a/" * (n // 2 - 1) + "bb": b""}), 200, (202, 60_000)),
    Limit("notes.score", _notes, 50_000, (51_000, 10**9)),
    Limit("chord.score", lambda n: b"pad 9 0 : C4" + b"+C4" * (n - 1), 12, (13, 10**6)),
    Limit("parts.score", lambda n: b"tempo 20\n" + b"pad 9 0 : C4+E4:32\n" * n, 32, (33, 10**5)),
    Limit("rate.score", lambda n: b"tempo %d\nbell 9 0 : C4:.1" % n, 1200, (1201, 6000)),
    Limit("rests.score", lambda n: b"a = -\n" + b"a = a*9\n" * n + b"pad 9 0 : a C4", 4, (5, 400)),
    Limit("effects.score", lambda n: b"pad 9 0 : C4:%d" % n, 10, (11,)),
    Limit("side.sprite", lambda n: _sprite(n, 1), 32, (33, 4000)),
    Limit("frames.sprite", lambda n: _sprite(2, n), 8, (9, 10**6)),
    Limit("bomb.draft", lambda n: recovery.FORMAT.first_line + _bomb(n), None, (127, 129, 300)),
    Limit("nested.draft", lambda n: recovery.FORMAT.first_line + _lists(b"", n), None, (NESTED,)),
    Limit("nested.run", lambda n: record.FORMAT.first_line + b'{"x":' + b"[" * n, None, (NESTED,)),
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
            case ".zip":
                contents_of(open_package(path))
            case ".score":
                for score in parse_scores(read_text(path), path).values():
                    list(islice(synthesis.tune(score), 30))
            case ".sprite":
                read_sprites([(f"monsters/{path.name}", read_text(path))])
            case ".draft":
                recovery.read_draft(path)
            case ".run":
                record.read_entry(path)
            case ".toml":
                load_content(data_folder(), [path])
            case _:
                found = parse_map(import_map(path, content).text, str(path), content)
                if "@" in found.counts:
                    launch.start(app, world_of_map(found, 1))
                    for _ in range(3 * bool(found.events)):
                        app.game.play(WAIT)
    Monkey(case.uncounted(), app).play(10)
