"""The real editor in a real window."""

import shutil
import sysconfig

from test_window import desktop  # noqa: F401


def test_dragging_paints_and_one_undo_takes_it_back(desktop, tmp_path):  # noqa: F811
    path, text = tmp_path / "field.map", "-- map --\n" + ("." * 90 + "\n") * 60
    path.write_text(text)
    desktop.executable = shutil.which("roguelike-editor", path=sysconfig.get_path("scripts"))
    desktop.start(path)
    left, top, width, height = desktop.geometry()
    y = top + height // 3
    desktop.run("xdotool", "mousemove", left + width // 5, y, "mousedown", 1)
    desktop.run("xdotool", "mousemove", left + width // 2, y, "mouseup", 1, "key", "ctrl+s")
    desktop.until("the stroke to be saved", lambda: path.read_text() != text)
    [row] = [row for row in path.read_text().splitlines() if "#" in row]
    assert set(row.strip(".")) == {"#"}
    assert row.count("#") > 5
    desktop.run("xdotool", "key", "ctrl+z", "ctrl+s")
    desktop.until("the undo to be saved", lambda: path.read_text() == text)
    desktop.run("xdotool", "key", "ctrl+shift+z", "ctrl+s")
    desktop.until("the redo to be saved", lambda: row in path.read_text())
    desktop.close()
