"""Finding the licence of every file in a build, by where the file came from."""

import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import Distribution, distributions
from pathlib import Path

from roguelike.base.errors import Faults, InputError
from roguelike.base.files import data_folder

TOOLS = Path(__file__).resolve().parent.parent
NOTICES = TOOLS / "bundle" / "notices"  # NAME.txt is what a wheel's or a library's own files lack.
STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib")).resolve()
LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)")
# Someone else's library in a wheel, as auditwheel, delvewheel and delocate put them there.
CARRIED = re.compile(r"\.(dy)?libs/|\.dll$")
# How a wheel's licence must name each library that it carries, by part of the file's name.
NAMED_AS = {
    "openblas": "OpenBLAS", "gfortran": "libgfortran", "quadmath": "libquadmath",
    "libjpeg": "LIBJPEG", "liblzma": "LIBLZMA", "libopenjp2": "OPENJPEG", "libtiff": "LIBTIFF",
    "libxau": "XAU", "libxcb": "XCB", "libz.": "ZLIB", "libzstd": "ZSTD",
}  # fmt: skip
# Python's licence on Windows has the terms of Microsoft's runtime.
WITH_PYTHON = re.compile(r"(lib)?python[\d.]*\b|vcruntime140|msvcp140", re.IGNORECASE)


@dataclass
class Component:
    """Something that a build bundles, under one set of licences."""

    name: str
    version: str
    texts: dict[str, Path]  # By their names in the build.
    libraries: set[str] = field(default_factory=set)
    links: list[str] = field(default_factory=list)


def find_licences(sources: Iterable[Path]) -> list[Component]:
    """Return what these files are parts of. `InputError` names each that has no licence."""
    wheels = list(distributions())
    owners = {
        Path(str(file.locate())).resolve(): wheel for wheel in wheels for file in wheel.files or ()
    }
    font = Component("Terminus Font", "", {"LICENSE.txt": data_folder() / "font" / "LICENSE.txt"})
    found, faults = {font.name: font}, Faults()
    for source in sorted(set(sources)):
        with faults.noting():
            if component := _component_of(source, owners.get(source.resolve()), found):
                found[component.name] = component
    for component in found.values():
        if not component.texts or not all(path.is_file() for path in component.texts.values()):
            faults.add(_unlicensed(component.name, component.name))
    faults.raise_any()
    return sorted(found.values(), key=lambda component: component.name.lower())


def _component_of(
    source: Path, wheel: Distribution | None, found: dict[str, Component]
) -> Component | None:
    """The game's own files are part of none."""
    if WITH_PYTHON.match(source.name) and source.suffix != ".py":
        return _library_of(found.get("Python") or _python(), source)
    if wheel:
        if wheel.name == "tallowdeep":
            return None
        component = found.get(wheel.name) or _wheel(wheel)
        return _carried(source, component) if CARRIED.search(source.as_posix()) else component
    if _is_standard(source.resolve()):
        return found.get("Python") or _python()
    if TOOLS in source.resolve().parents:
        return None
    component = _noticed(source) or _debian_package(source)
    return _library_of(found.get(component.name, component), source)


def _is_standard(source: Path) -> bool:
    """Windows keeps the compiled modules in DLLs, and macOS an Info.plist in Resources."""
    base = Path(sys.base_prefix).resolve()
    folders = {STANDARD_LIBRARY, base / "DLLs", base / "Resources"}
    return "site-packages" not in source.parts and not folders.isdisjoint(source.parents)


def _python() -> Component:
    folder = Path(sys.base_prefix) if sys.platform == "win32" else STANDARD_LIBRARY
    texts = {"LICENSE.txt": folder / "LICENSE.txt"} | _notice("python")
    return Component("Python", sys.version.split()[0], texts)


def _wheel(wheel: Distribution) -> Component:
    texts = {
        file.as_posix().partition("/")[2].removeprefix("licenses/"): Path(str(file.locate()))
        for file in wheel.files or ()
        if LICENCE_FILE.search(file.as_posix())
    }
    links = wheel.metadata.get_all("Project-URL") or []
    links = [link for link in links if re.match("home|source|repo", link, re.IGNORECASE)]
    return Component(wheel.name, wheel.version, texts | _notice(wheel.name), links=links)


def _carried(source: Path, wheel: Component) -> Component:
    """A wheel's own licence counts for a library in it only if it names that library."""
    if component := _noticed(source):
        return _library_of(component, source)
    names = [name for part, name in NAMED_AS.items() if part in source.name.lower()]
    text = "".join(path.read_text("utf-8", "replace") for path in wheel.texts.values())
    if not any(name in text for name in names):
        raise InputError(_unlicensed(source, _library_name(source)))
    return _library_of(wheel, source)


def _noticed(source: Path) -> Component | None:
    name = _library_name(source)
    return Component(name, "", texts) if (texts := _notice(name)) else None


def _debian_package(source: Path) -> Component:
    """Debian lists some of /usr/lib as /lib, and keeps the common licences in one folder."""
    path = source.resolve().as_posix()
    with suppress(FileNotFoundError):
        command = ["dpkg-query", "--search", path, path.removeprefix("/usr")]
        listed = subprocess.run(command, capture_output=True, text=True).stdout
        name = listed.partition(":")[0]
        text = (copyright_file := Path("/usr/share/doc", name, "copyright")).read_text("utf-8")
        common = re.findall(r"/usr/share/common-licenses/[\w.+-]*\w", text)
        texts = {path.name: path for path in (copyright_file, *map(Path, common))}
        return Component(name, "", texts)
    raise InputError(_unlicensed(source, _library_name(source)))


def _notice(name: str) -> dict[str, Path]:
    path = NOTICES / f"{name}.txt"
    return {"NOTICE.txt": path} if path.exists() else {}


def _library_name(source: Path) -> str:
    """`libSDL3-98879ccf.so.0` is `SDL3`."""
    return re.split(r"[-.]", source.name.removeprefix("lib"))[0]


def _library_of(component: Component, source: Path) -> Component:
    component.libraries.add(source.name)
    return component


def _unlicensed(what: object, name: str) -> str:
    return f"{what}: no licence was found; leave it out, or put that in {NOTICES / name}.txt"


def write_licences(components: list[Component], folder: Path) -> None:
    """Write a folder for each, and a list of them all."""
    lines = ["Tallowdeep bundles the following. Each one's licences are in the folder of its name."]
    for component in components:
        for name, source in component.texts.items():
            (target := folder / component.name / name).parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(source.read_bytes())
        lines += ["", f"{component.name} {component.version}".strip()]
        lines += [f"    {line}" for line in (*component.links, *sorted(component.libraries))]
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")
