"""Zips with odd names, false sizes and damaged bytes, which are unpacked if they are accepted."""

import io
import re
import warnings
import zipfile
from functools import cache

from fuzz.confinement import confined
from fuzz.harness import Case, patience, works_or_names
from fuzz.mutation import damaged_bytes
from roguelike.base.files import data_folder
from roguelike.content.manifest import Manifest
from roguelike.content.packages import open_package
from roguelike.storage.installing import contents_of, install, write_files
from roguelike.storage.mod_summaries import summaries

PARTS = (
    "a", "A", "a.md", "a.md.", "a ", "vaults", "tests", "monsters", "monsters.toml", "mod.toml",
    "a.map", "a.scenario", "sprites", "..", ".", "", "...", ".git", "__MACOSX", "CON", "nul.txt",
    "C:", "é", "e\N{COMBINING ACUTE ACCENT}", "字" * 90, "W" * 255, "W" * 256, "a\nb", "\x7f",
    "{0}%s", "a/" * 1200 + "a",
)  # fmt: skip
INSTALL_CHANCE = 0.03  # That loads all the content.


@cache
def _template(kind: str) -> dict[str, bytes]:
    return contents_of(open_package(data_folder() / "templates" / kind))


def _archive(case: Case) -> bytes:
    rng, data = case.rng, io.BytesIO()
    files = list(_template(rng.choice(("mod", "adventure"))).items())
    for _ in range(rng.choice((0, 1, 1, 1, 2))):
        name = rng.choice("///\\").join(rng.choices(PARTS + PARTS[:12] * 2, k=rng.randint(1, 2)))
        names = [name] * 8 + [f"{rng.choice(files)[0]}/{name}", str(case.folder / "outside")]
        files.append((rng.choice(names), rng.choice((b"", b"\xff", files[0][1]))))
    wrapper = rng.choice(("", "", "bog/", "./", "vaults/"))
    with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(data, "w") as archive:
        for name, contents in files:
            member = zipfile.ZipInfo(wrapper + name)
            member.external_attr = rng.choice([0o644] * 200 + [0, 0o120777, 0o40755]) << 16
            archive.writestr(member, contents, rng.choice([8] * 200 + [0] * 9 + [12, 14]))
    whole = bytearray(data.getvalue())
    if (luck := rng.random()) < 0.3:  # One field of one header.
        start = rng.choice([found.start() for found in re.finditer(rb"PK[\1\3\5]", whole)])
        at = start + rng.randrange(4, 46, 2)
        whole[at : at + 2] = rng.choice((b"\0\0", b"\xff\xff", b"\1\0", rng.randbytes(2)))
    return damaged_bytes(rng, bytes(whole)) if luck > 0.9 else bytes(whole)


def zips(case: Case) -> None:
    (path := case.folder / "bog.zip").write_bytes(_archive(case))
    (inside := case.folder / "home").mkdir()
    (inside / "unpacked").mkdir()
    with works_or_names(case, path), patience(), confined(inside):
        contents = contents_of(Manifest(open_package(path)).package)
        write_files(inside / "unpacked", contents)
        assert contents_of(open_package(inside / "unpacked")) == contents, "a file is lost"
        if case.rng.random() < INSTALL_CHANCE:
            install(case.home, path)
            summaries(case.home)
            case.reached["installed"] += 1
