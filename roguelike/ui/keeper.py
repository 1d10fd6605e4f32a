"""Keeping the player's files up to date: the save, the recording and the settings."""

from msgspec import structs

from roguelike.base.errors import InputError
from roguelike.storage.locks import claim
from roguelike.storage.recordings import Recorder
from roguelike.storage.saves import write_save
from roguelike.storage.settings import write_settings
from roguelike.ui.app import App, Run
from roguelike.ui.saving import freeze

AUTOSAVE_COMMANDS = 25


class Keeper:
    def __init__(self, app: App, keep_settings: bool = True) -> None:
        self._app = app
        self._settings = structs.replace(app.settings) if keep_settings else None
        self._run: Run | None = None
        self._recorder: Recorder | None = None
        self._saved_at = (0, 0)  # Commands, and depth.

    def keep(self, closing: bool = False) -> None:
        """Write whatever is due. Trouble with the disk is shown, and play goes on."""
        app = self._app
        try:
            self._keep_run(closing)
            if app.home and self._settings not in (None, app.settings):
                self._settings = structs.replace(app.settings)
                write_settings(app.home.settings, app.settings)
        except OSError as error:
            app.warning = f"Cannot save: {error.strerror or error}"
        except InputError as error:
            app.warning = f"Cannot save: {error}"

    def _keep_run(self, closing: bool) -> None:
        app, run = self._app, self._app.current
        if app.home is None or run is None or not run.kept:
            return
        game, path = run.game, app.home.saves / f"{run.name}.save"
        fresh = run is not self._run
        if fresh or self._recorder is None:
            self._run = run
            self._recorder = Recorder(app.home.recordings, run.name, game.history)
        run.claim = run.claim or claim(app.home, run.name)
        commands, depth = now = (game.history.length, game.world.level.depth)
        due = commands - self._saved_at[0] >= AUTOSAVE_COMMANDS or depth != self._saved_at[1]
        if game.event is None:
            path.unlink(missing_ok=True)  # The run is over, for good.
        elif closing or fresh or (due and not game.busy):
            self._saved_at = now
            write_save(path, freeze(app))
            app.warning = ""
        self._recorder.flush()
        if closing or game.event is None:
            run.claim.close()
            run.claim = None
