"""Keeping the player's files up to date: the run's, and the settings."""

import os

from msgspec import structs

from roguelike.base.errors import InputError
from roguelike.storage.autosave import Autosaver
from roguelike.storage.home import Home
from roguelike.storage.names import readable
from roguelike.storage.settings import Settings, read_settings, write_settings
from roguelike.ui.app import App
from roguelike.ui.keys import Keymap
from roguelike.ui.saving import freeze


class Keeper:
    """Trouble with the disk is shown until it is over, and play goes on."""

    def __init__(self, app: App, keep_settings: bool = True) -> None:
        self._app = app
        self._settings = structs.replace(app.settings) if keep_settings else None
        self._files: Autosaver | None = None
        self._trouble = ""  # With the run's files.

    def attach(self) -> None:
        self._app.keep, self._app.save, self._app.secure = self.keep, self.save, self.secure

    def secure(self) -> None:
        try:
            if files := self._run_files():
                files.secure()
        except (OSError, InputError) as error:
            self._app.warning = self._trouble = _cannot("save", error)

    def save(self) -> str:
        if files := self._run_files():
            files.owed = True
        self.keep()
        return self._trouble

    def keep(self, closing: bool = False) -> None:
        files = self._run_files()
        try:
            if files and files.keep(closing):
                self._trouble = ""
        except (OSError, InputError) as error:
            self._trouble = _cannot("save", error)
        lesser = self._keep_settings()
        # A warning keeps the player from leaving a run, which the settings are no reason for.
        self._app.warning = self._trouble or ("" if closing and files else lesser)

    def _keep_settings(self) -> str:
        app = self._app
        if app.home and self._settings not in (None, app.settings):
            try:
                checked_settings(app.home)
                write_settings(app.home.settings, app.settings, self._settings)
            except (OSError, InputError) as error:  # The folder would crowd out the cause.
                return _cannot("save the settings", error).replace(f"{app.home.config}{os.sep}", "")
            self._settings = structs.replace(app.settings)
        return ""

    def _run_files(self) -> Autosaver | None:
        app, run = self._app, self._app.current
        if app.home is None or run is None or not run.kept:
            return None
        if self._files is None or self._files.run is not run:
            self._files = Autosaver(app.home, run, lambda: freeze(app))
        return self._files


def checked_settings(home: Home) -> Settings:
    """The settings on disk. Raises InputError if the file is broken, or any of its keys is."""
    settings = read_settings(home.settings)
    if fault := Keymap(settings).fault():
        raise InputError(f"{home.settings}: {fault}")
    return settings


def _cannot(what: str, error: Exception) -> str:
    return readable(f"Cannot {what}: {getattr(error, 'strerror', None) or error}")
