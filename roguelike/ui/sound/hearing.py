"""Which effects to play. The log and the animations hold only what the hero perceived."""

from roguelike.loop.game import Game
from roguelike.model.events import Flew, Spread
from roguelike.model.log import Message
from roguelike.ui.map.animation import duration

MOST_AT_ONCE = 3
URGENT = ("died", "won", "danger", "phase", "windup", "hurt", "slain")  # The last to be left out.


class Ear:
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
