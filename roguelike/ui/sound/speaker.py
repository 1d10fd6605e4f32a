"""Keeping the mixer in step with the screens and the game."""

from roguelike.engine.audio import Mixer
from roguelike.ui.app import App
from roguelike.ui.sound.hearing import Ear


class Speaker:
    def __init__(self, app: App, mixer: Mixer) -> None:
        self._app = app
        self._mixer = mixer
        self._ear = Ear()

    def follow(self) -> None:
        """Call after each frame."""
        app, settings = self._app, self._app.settings
        tune = app.stack.music() if app.focused else ""
        self._mixer.set_music(tune, settings.music_volume / 100)
        heard = self._ear.listen(app.current.game if app.current else None)
        self._mixer.play(heard, settings.effects_volume / 100)
