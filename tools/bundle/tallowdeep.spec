# What PyInstaller builds: two programs that share one folder of libraries. It runs this as Python.

import sys
from importlib.metadata import files
from pathlib import Path

from PIL import Image
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from bundle.licences import find_licences, write_licences
from roguelike.ui.opening import load_icon

PROGRAMS = {"game": "roguelike", "editor": "roguelike-editor"}  # By script and icon.
LEFT_OUT = [
    "roguelike.gym", "roguelike.pytest_plugin",
    "readline",  # It is under the GPL, which would then cover the whole folder.
    "ssl", "_ssl", "_hashlib",  # OpenSSL. Python has hashes of its own.
    "setuptools", "distutils", "pkg_resources", "packaging",  # cffi could compile with them.
    "curses", "doctest", "pdb", "pydoc", "sqlite3", "tkinter", "unittest", "_uuid",
    # Pillow only writes PNG.
    "PIL._avif", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingmath", "PIL._imagingtk",
    "PIL._webp",
]  # fmt: skip
# The player's system has these. On Linux its sound and graphics drivers would be given our
# copies, which may be too old for them.
SYSTEMS_OWN = ("api-ms-win-", "ucrtbase", "libasound.", "libgcc_s.so", "libstdc++.so")
# tomli's compiled code imports this, unseen by PyInstaller. Each release renames it.
TOMLI_CORE = [file.name.partition(".")[0] for file in files("tomli") if "__mypyc" in file.name]

found = Analysis(
    [str(Path(SPECPATH, f"{script}.py")) for script in PROGRAMS],
    hiddenimports=collect_submodules("roguelike", lambda name: name not in LEFT_OUT) + TOMLI_CORE,
    datas=collect_data_files("roguelike") + copy_metadata("tallowdeep"),
    excludes=LEFT_OUT,
)
binaries = [each for each in found.binaries if not each[0].lower().startswith(SYSTEMS_OWN)]
# pip notes there the builder's own folders.
datas = [each for each in found.datas if Path(each[0]).name not in ("direct_url.json", "RECORD")]
licences = find_licences(
    Path(source)
    for name, source, kind in (*found.scripts, *found.pure, *binaries, *datas)
    # A link, a package with no file, and the archive of modules that Python needs to start.
    if kind != "SYMLINK" and source != "-" and name != "base_library.zip"
)

modules, programs = PYZ(found.pure), []
for script, name in PROGRAMS.items():
    icon = Path(workpath, f"{script}.ico")
    Image.fromarray(load_icon(script)).resize((256, 256), Image.Resampling.NEAREST).save(icon)
    # On Windows a program with no console could not print, so this has one, and hides it
    # unless it was started from it.
    windows = {"icon": str(icon), "hide_console": "hide-early"} if sys.platform == "win32" else {}
    scripts = [each for each in found.scripts if each[0] == script or each[0] not in PROGRAMS]
    programs.append(EXE(modules, scripts, name=name, exclude_binaries=True, **windows))

folder = COLLECT(*programs, binaries, datas, name="Tallowdeep")
write_licences(licences, Path(folder.name, "licences"))
