"""Keeping the mixer in step with the screens and the game."""

from roguelike.engine.audio import Mixer
from roguelike.loop.game import Game
from roguelike.model.events import Flew, Spread
from roguelike.model.world import Message
from roguelike.ui.app import App
from roguelike.ui.map.animation import duration

MOST_AT_ONCE = 3
URGENT = ("died", "won", "danger", "phase", "windup", "hurt", "slain")  # The last to be left out.


class SoundSelector:
    def __init__(self) -> None:
        self._game: Game | None = None
        self._last: Message | None = None
        self._repeats = 0
        self._motion: tuple[object, ...] = ()

    def listen(self, game: Game | None) -> list[str]:
        """What is new since the last call. A load, seek or rewind makes a new game: nothing is."""
        heard = [*self._cues(game.world.log), *self._sights(game)] if game else []
        if game is not self._game:
            self._game, heard = game, []
        distinct = list(dict.fromkeys(filter(None, heard)))
        kept = sorted(distinct, key=lambda cue: (*URGENT, cue).index(cue))[:MOST_AT_ONCE]
        return [cue for cue in distinct if cue in kept]

    def _cues(self, log: list[Message]) -> list[str]:
        """The log loses its oldest lines as it grows, so the place is kept by identity."""
        cues: list[str] = []
        for message in reversed(log):
            if message is not self._last or message.repeats > self._repeats:
                cues.append(message.cue)
            if message is self._last:
                break
        if log:
            self._last, self._repeats = log[-1], log[-1].repeats
        return cues[::-1]

    def _sights(self, game: Game) -> list[str]:
        """A flight or a blast is many events, and sounds at the first that the hero sees."""
        match game.event:
            case Flew(path, glows=glows):
                name, origin = "bolt" if glows else "flight", path[:1]
            case Spread(rings):
                name, origin = "burst", rings[0]
            case _:
                return []
        motion = (game.world.commands, name, origin)
        if motion == self._motion or not duration(game.event, game.world, "normal"):
            return []
        self._motion = motion
        return [name]


class Speaker:
    def __init__(self, app: App, mixer: Mixer) -> None:
        self._app = app
        self._mixer = mixer
        self._selector = SoundSelector()

    def follow(self) -> None:
        """Call after each frame."""
        app, settings = self._app, self._app.settings
        tune = app.stack.music() if app.focused else ""
        self._mixer.set_music(tune, settings.music_volume / 100)
        heard = self._selector.listen(app.current.game if app.current else None)
        self._mixer.play(heard, settings.effects_volume / 100)
