"""The editor reads and writes a file as the rest of the game does."""

import sys

import pytest

from roguelike_editor import files
from roguelike_editor.state import EditorState


@pytest.mark.parametrize("rule", ["# =====", "#=====", "#  == monsters =="])
def test_a_ruled_comment_in_the_legend_is_no_entry(rule):
    state = EditorState.of(f"-- map --\n#g#\n-- legend --\n{rule}\ng = goblin\n", "ruled.map")
    assert state.doc.legend == {"g": "goblin"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_saving_keeps_a_private_file_private(home, tmp_path):
    path = tmp_path / "private.map"
    path.write_text("#.#\n")
    path.chmod(0o600)
    files.save(home, files.open_map(home, path), path)
    assert path.stat().st_mode & 0o777 == 0o600
