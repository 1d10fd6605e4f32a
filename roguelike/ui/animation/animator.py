"""Playing cues against the clock, and gliding the camera."""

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
CAMERA = -1  # It slides as an actor does, under this id.


class Animator:
    """Hears the game's events, and says what is in motion at each frame. None of it is saved."""

    def __init__(self) -> None:
        self._timeline = Timeline()
        self._cues: list[Cue] = []
        self._level: Level | None = None
        self._shown: Projection | None = None
        self._facing_right: set[int] = set()
        self._announced: set[int] = set()  # Bosses, by id.

    @property
    def busy(self) -> bool:
        """Whether the next frame will differ."""
        return bool(self._cues)

    def hear(self, events: list[e.Event], world: World) -> None:
        """Note events that have just happened. They begin to play at the next frame."""
        left = [index for index, event in enumerate(events) if type(event) is e.LevelEntered]
        if left:
            self._timeline = Timeline()
        for event in events[left[-1] :] if left else events:
            self._timeline.add(event, world)

    def frame(
        self, world: World, camera: Projection, settings: Settings, clock: float
    ) -> tuple[Moment, Projection]:
        """Return what to draw now, and where the camera has got to on its way to `camera`."""
        if world.level is not self._level:
            self._level, self._shown, self._cues = world.level, None, []
        timeline, self._timeline = self._timeline, Timeline()
        for actor, right in timeline.turned.items():
            (self._facing_right.add if right else self._facing_right.discard)(actor)
        pace = PACE[settings.animation]
        for cue in (*timeline.cues(), *self._glide(camera), *self._entrances(world)):
            if pace and _is_wanted(cue, settings):
                cue.start, cue.length = clock + cue.start * pace - HEAD_START, cue.length * pace
                self._cues.append(cue)
        self._cues = [cue for cue in self._cues if clock < cue.start + cue.length]
        moment = Moment(clock if settings.flicker else None, settings.motion)
        moment.facing_right = self._facing_right
        for cue in self._cues:
            if clock < cue.start:
                cue.wait(moment)
            else:
                cue.show(moment, min((clock - cue.start) / cue.length, 0.999))
        lag = moment.pose(CAMERA)
        return moment, camera._replace(x=camera.x + lag.dx, y=camera.y + lag.dy)

    def _glide(self, camera: Projection) -> list[Cue]:
        """A step's glide keeps time with the hero's slide. A jump of a whole screen is a cut."""
        before, self._shown = self._shown, camera
        if (
            not before
            or before == camera
            or (before.area, before.zoom) != (camera.area, camera.zoom)
        ):
            return []
        dx, dy = int(before.x - camera.x), int(before.y - camera.y)
        if abs(dx) > camera.span[0] or abs(dy) > camera.span[1]:
            return []
        length = ACTION if max(abs(dx), abs(dy)) == 1 else LONG_GLIDE
        return [cues.Slide(CAMERA, dx, dy, start=0, length=length)]

    def _entrances(self, world: World) -> list[Cue]:
        """A boss is announced when it is first seen awake and unhurt."""
        made: list[Cue] = []
        for boss in visible_foes(world):
            if (
                boss.kind.boss
                and boss.mind is not AiState.ASLEEP
                and boss.id not in self._announced
            ):
                self._announced.add(boss.id)
                if boss.phase == 0:
                    made.append(cues.Entrance(boss.kind, start=0, length=ENTRANCE))
                    made.append(cues.Flash(boss.id, start=0, length=2 * EFFECT))
                    made += [cues.Lunge(boss.id, 0, -1, start=0, length=EFFECT)]
                    made += [
                        cues.Lunge(CAMERA, 0, way, start=EFFECT + n * ACTION, length=ACTION)
                        for n, way in enumerate((0.6, -0.4, 0.2))
                    ]
        return made


def _is_wanted(cue: Cue, settings: Settings) -> bool:
    if isinstance(cue, cues.Slide | cues.Lunge):
        return settings.motion
    return settings.flashes or not isinstance(cue, cues.Flash | cues.Effect)
