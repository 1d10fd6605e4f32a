import pytest
from editor.designer import ROOM, Designer

from roguelike_editor.mods import use_content


@pytest.fixture
def edit(home, tmp_path, monkeypatch):
    """Starts the editor, in an empty folder, on a file with this text or on none."""
    monkeypatch.chdir(tmp_path)
    started = []

    def start(text=ROOM, name="room.map"):
        path = None if text is None else tmp_path / name
        if path:
            path.write_bytes(text.encode())
        started.append(Designer(home, path))
        return started[-1]

    yield start
    for designer in started:
        designer.app.autosave(closing=True)
    use_content(None)
