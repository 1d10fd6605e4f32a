import gc
import shutil
import sysconfig
import tempfile
from pathlib import Path

import pytest

from roguelike.base.files import data_folder
from roguelike.content.loading import standard_content
from roguelike.storage.home import Home
from roguelike.ui import launch
from roguelike.ui.app import App


def pytest_collection_finish():
    """Spare the garbage collector from walking every test and module, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """They are kept apart, since pytest lists its whole folder to number each new `tmp_path`."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(homes, monkeypatch):
    """No test, and no process that one starts, touches the player's own files."""
    monkeypatch.setenv("ROGUELIKE_HOME", tempfile.mkdtemp(prefix="home", dir=homes))
    return Home.of_user()


@pytest.fixture(autouse=True)
def text_files_as_on_windows(monkeypatch):
    """Code that leans on Linux's default encoding or line ending fails on every system."""
    read, write = Path.read_text, Path.write_text

    def read_text(path, encoding="cp1252", *rest, **options):
        return read(path, encoding, *rest, **options)

    def write_text(path, text, encoding="cp1252", errors=None, newline="\r\n"):
        return write(path, text, encoding, errors, newline)

    monkeypatch.setattr(Path, "read_text", read_text)
    monkeypatch.setattr(Path, "write_text", write_text)


@pytest.fixture(scope="session")
def content():
    return standard_content()


@pytest.fixture
def data_copy(tmp_path):
    """A copy of the data folder, to edit or break."""
    return shutil.copytree(data_folder(), tmp_path / "data")


@pytest.fixture(scope="session")
def executable():
    """The `roguelike` command that is installed beside this Python."""
    return shutil.which("roguelike", path=sysconfig.get_path("scripts"))


@pytest.fixture
def start_app(home):
    """Starts the game as the command does, but with no window: at the title, or in a world."""

    def start(world=None):
        app = App(home)
        launch.start(app, world)
        app.stack.settle()
        return app

    return start


@pytest.fixture
def save_run(home, start_app):
    """Saves a run in the given world, and returns the file."""

    def save(world):
        app = start_app(world)
        app.autosave(closing=True)
        return home.saves / f"{app.run.name}.save"

    return save
