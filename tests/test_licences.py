"""What the build would bundle is refused unless it has a licence. Nothing is built here."""

import argparse
import shutil
import sys
from importlib.metadata import PathDistribution, files
from pathlib import Path

import numpy
import pytest
from bundle import licences
from bundle.licences import find_licences, write_licences

from roguelike.base.errors import InputError


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    """Installs one called `thing` with these files, as the only one, and returns their paths."""

    def install(contents):
        about = tmp_path / "thing-1.0.dist-info"
        contents = {name.replace("INFO", about.name): text for name, text in contents.items()}
        for name, text in contents.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        about.mkdir(exist_ok=True)
        (about / "METADATA").write_text("Name: thing\nVersion: 1.0\n")
        (about / "RECORD").write_text("\n".join(f"{name},," for name in contents))
        monkeypatch.setattr(licences, "distributions", lambda: [PathDistribution(about)])
        return [tmp_path / name for name in contents]

    return install


def test_python_the_font_and_real_wheels_with_their_libraries(tmp_path):
    carried = [
        Path(file.locate())
        for name in ("numpy", "tcod")
        for file in files(name)
        if licences.CARRIED.search(file.as_posix())
    ]
    write_licences(
        find_licences([*carried, Path(numpy.__file__), Path(argparse.__file__)]), tmp_path
    )
    assert "Sam Lantinga" in (tmp_path / "SDL3" / "NOTICE.txt").read_text("utf-8")
    assert "NumPy Developers" in (tmp_path / "numpy" / "LICENSE.txt").read_text("utf-8")
    assert "PSF" in (tmp_path / "Python" / "LICENSE.txt").read_text("utf-8")
    assert "Open Font" in (tmp_path / "Terminus Font" / "LICENSE.txt").read_text("utf-8")
    assert f"numpy {numpy.__version__}" in (tmp_path / "README.txt").read_text("utf-8")


def test_a_wheel_with_no_licence_is_refused(wheel):
    with pytest.raises(InputError, match=r"^thing: no licence"):
        find_licences(wheel({"thing.py": ""}))


@pytest.mark.parametrize(
    "library",
    ["thing.libs/libtiff-1a2b.so.6", "thing/.dylibs/libtiff.6.dylib", "thing/x64/libtiff.dll"],
)
def test_a_wheels_licence_must_name_each_library_in_it(wheel, library):
    with pytest.raises(InputError, match=r"libtiff.*no licence.*tiff\.txt"):
        find_licences(wheel({"INFO/licenses/LICENSE": "Ours alone.", library: ""}))
    *_, found = find_licences(wheel({"INFO/licenses/LICENSE": "And LIBTIFF's.", library: ""}))
    assert (found.name, found.libraries) == ("thing", {Path(library).name})


def test_each_file_from_nowhere_is_refused(wheel, tmp_path):
    wheel({})
    with pytest.raises(InputError, match=r"libone.*no licence.*\n.*two\.py.*no licence"):
        find_licences([tmp_path / "libone.so.1", tmp_path / "two.py"])


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("dpkg-query"), reason="needs dpkg")
def test_a_system_library_has_its_packages_licence(wheel):
    wheel({})
    *_, found = find_licences([next(Path("/usr/lib").glob("*/libz.so.1"))])
    assert found.name == "zlib1g"
    assert "Mark Adler" in found.texts["copyright"].read_text("utf-8")
