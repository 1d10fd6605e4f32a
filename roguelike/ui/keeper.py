"""Keeping the player's files up to date: the run's, and the settings."""

from msgspec import structs

from roguelike.base.errors import InputError
from roguelike.storage.keeping import RunKeeper
from roguelike.storage.settings import write_settings
from roguelike.ui.app import App
from roguelike.ui.saving import freeze


class Keeper:
    def __init__(self, app: App, keep_settings: bool = True) -> None:
        self._app = app
        self._settings = structs.replace(app.settings) if keep_settings else None
        self._files: RunKeeper | None = None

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
        if self._files is None or self._files.run is not run:
            self._files = RunKeeper(app.home, run, lambda: freeze(app))
        if self._files.keep(closing):
            app.warning = ""
