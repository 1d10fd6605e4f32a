"""Playing cues against the clock, and gliding the camera."""

import math

from roguelike.content.kinds import ActorKind
from roguelike.model import events as e
from roguelike.model.actor import AiState
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.perception import visible_foes
from roguelike.storage.settings import Settings
from roguelike.ui.animation import cues
from roguelike.ui.animation.cues import Cue
from roguelike.ui.animation.pauses import PACE
from roguelike.ui.animation.timeline import ACTION, EFFECT, Timeline
from roguelike.ui.layout import Projection
from roguelike.ui.map.moment import Moment

HEAD_START = 1 / 60  # Seconds, so that a key's very first frame shows something of it.
LONG_GLIDE, ENTRANCE = 0.22, 2.4
MOST_LAG = 1.5  # Turns. When they come faster than this allows, moves are played faster.
CAMERA = -1  # It slides as an actor does, under this id.


class Animator:
    """Hears the game's events, and says what is in motion at each frame. None of it is saved."""

    _timeline: Timeline

    def __init__(self) -> None:
        self._level: Level | None = None
        self._cues: list[Cue] = []
        self._shown: Projection | None = None
        self._announced: set[ActorKind] = set()
        self._command, self._began = 0, -math.inf  # The last one shown, and when.

    @property
    def busy(self) -> bool:
        """Whether the next frame will differ."""
        return bool(self._cues)

    def hear(self, events: list[e.Event], world: World) -> None:
        """Note events that have just happened. They begin to play at the next frame."""
        entries = [index for index, event in enumerate(events) if type(event) is e.LevelEntered]
        if entries or world.level is not self._level:
            self._cut_to(world, resumed=False)
        for event in events[entries[-1] :] if entries else events:
            self._timeline.add(event)

    def frame(
        self, world: World, camera: Projection, settings: Settings, clock: float
    ) -> tuple[Moment, Projection]:
        """Return what to draw now, and where the camera has got to on its way to `camera`."""
        if world.level is not self._level:
            self._cut_to(world, resumed=world.commands > 0)
        pace, haste = PACE[settings.animation], self._haste(world, clock)
        for cue in (*self._timeline.take(), *self._glide(camera)):
            self._schedule(cue, settings, clock, min(pace, haste))
        for cue in self._entrances(world):
            self._schedule(cue, settings, clock, pace)
        self._cues = [cue for cue in self._cues if clock < cue.start + cue.length]
        moment = Moment(clock if settings.flicker else None, settings.motion)
        moment.facing_right = self._timeline.facing_right
        for cue in self._cues:
            if clock < cue.start:
                cue.wait(moment)
            else:
                cue.show(moment, min((clock - cue.start) / cue.length, 0.999))
        lag = moment.pose(CAMERA)
        return moment, camera._replace(x=camera.x + lag.dx, y=camera.y + lag.dy)

    def _cut_to(self, world: World, resumed: bool) -> None:
        """Drop all that was playing. A game that is `resumed` has had its bosses' entrances."""
        self._level, self._shown, self._cues = world.level, None, []
        self._timeline = Timeline(world)
        if resumed:
            awake = (each for each in world.level.monsters if each.mind is not AiState.ASLEEP)
            self._announced = {each.kind for each in awake if each.kind in world.met}

    def _haste(self, world: World, clock: float) -> float:
        """The slowest pace that keeps up with a held key, a journey or a fast replay."""
        if world.commands == self._command:
            return math.inf
        interval, self._command, self._began = clock - self._began, world.commands, clock
        return max(interval * MOST_LAG, HEAD_START) / ACTION

    def _schedule(self, cue: Cue, settings: Settings, clock: float, pace: float) -> None:
        """What only fades keeps its full length, however fast the moves are."""
        if not pace or not _is_wanted(cue, settings):
            return
        cue.start = clock + cue.start * pace - HEAD_START
        cue.length *= pace if isinstance(cue, cues.Slide | cues.Lunge) else PACE[settings.animation]
        if cue.subject is not None:
            self._cues = [old for old in self._cues if old.subject != cue.subject]
        self._cues.append(cue)

    def _glide(self, camera: Projection) -> list[Cue]:
        """A step's glide keeps time with the hero's slide. A jump of a whole screen is a cut."""
        before, self._shown = self._shown, camera
        if not before or (before.area.width, before.zoom) != (camera.area.width, camera.zoom):
            return []
        dx, dy = int(before.x - camera.x), int(before.y - camera.y)
        if not (dx or dy) or abs(dx) > camera.span[0] or abs(dy) > camera.span[1]:
            return []
        length = ACTION if max(abs(dx), abs(dy)) == 1 else LONG_GLIDE
        return [cues.Slide(CAMERA, dx, dy, start=0, length=length)]

    def _entrances(self, world: World) -> list[Cue]:
        """A boss is announced when it is first seen awake: it rears, and the ground shakes."""
        made: list[Cue] = []
        for boss in visible_foes(world):
            kind = boss.kind
            if kind.boss and boss.mind is not AiState.ASLEEP and kind not in self._announced:
                self._announced.add(kind)
                if boss.phase == 0:
                    made.append(cues.Entrance(kind, start=0, length=ENTRANCE))
                    made.append(cues.Flash(boss.id, start=0, length=2 * EFFECT))
                    made.append(cues.Lunge(boss.id, 0, -1, start=0, length=EFFECT))
                    made += [
                        cues.Lunge(CAMERA, 0, way, start=EFFECT + n * ACTION, length=ACTION)
                        for n, way in enumerate((0.6, -0.4, 0.2))
                    ]
        return made


def _is_wanted(cue: Cue, settings: Settings) -> bool:
    if isinstance(cue, cues.Slide | cues.Lunge):
        return settings.motion
    return settings.flashes or not isinstance(cue, cues.Flash | cues.Effect)
