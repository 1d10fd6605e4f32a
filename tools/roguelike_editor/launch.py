"""The `roguelike-editor` command."""

from collections.abc import Sequence
from pathlib import Path

from roguelike.cli import SUCCESS, guarded
from roguelike.cli.options import Parser, add_mod_option
from roguelike.engine.screens import Loader
from roguelike.engine.state import Push
from roguelike.storage.home import Home, using_home
from roguelike.storage.mods import players_content
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.opening import open_window
from roguelike_editor import files
from roguelike_editor.editor import Editor
from roguelike_editor.mods import content_around, loaded_content, use_content
from roguelike_editor.recovery import DraftWriter
from roguelike_editor.state import EditorState


def main(argv: Sequence[str] | None = None) -> int:
    """Run the editor in a window, and return the exit status."""
    parser = Parser("roguelike-editor", description="Edit Tallowdeep's maps.")
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        help="a map to open, import or create, or an adventure's folder",
    )
    add_mod_option(parser)

    def edit() -> int:
        arguments = parser.parse_args(argv)
        home = Home.of_user().adding(*arguments.mods)
        with using_home(home):
            launch.show(editor_app(home, arguments.file), window=open_window("editor"))
        return SUCCESS

    return guarded(edit)


class EditorApp(App):
    """The game's app, which also keeps a draft of the unsaved work."""

    def __init__(self, home: Home) -> None:
        super().__init__(home)
        self.recovery = DraftWriter(self, home)

    def autosave(self, closing: bool = False) -> None:
        super().autosave(closing)
        self.recovery.keep(closing)


def editor_app(home: Home, path: Path | None) -> App:
    """The editor, about to open this file or a blank map."""
    app = EditorApp(home)
    if path and not _is_new_map(path):
        state = files.open_map(home, path)
    else:
        use_content(content_around(home, path)[0])  # A broken mod is refused before a window opens.
        state = EditorState.blank()
        state.path = str(path.absolute()) if path else ""
    app.offered = loaded_content()
    app.stack.apply(Push(Loader(["content"], Editor(state, offers_recovery=True))))
    return app


def _is_new_map(path: Path) -> bool:
    """Any trouble but a missing file is left for opening it to report."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError) and files.suffix_of(path) == ".map"
    return False


def start_scenario(app: App, text: str) -> None:
    """Open the editor for `start: editor`. The game finds this through an entry point."""
    use_content(players_content())
    app.stack.apply(Push(Loader(["content"], Editor(EditorState.of(text, "the scenario")))))
