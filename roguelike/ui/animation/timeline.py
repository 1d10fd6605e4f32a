"""Turning a turn's events into cues: one beat for each action, in order, and overlapped."""

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell
from roguelike.content.visuals import Visual
from roguelike.model import events as e
from roguelike.model.actor import HERO_ID
from roguelike.model.events import ActorRef
from roguelike.model.world import World
from roguelike.rules.perception import is_seen, seen_at
from roguelike.ui import theme
from roguelike.ui.animation import cues
from roguelike.ui.animation.cues import Cue
from roguelike.ui.animation.pauses import FLIGHT_STEP, is_heros, is_shown, shows_at

# Seconds, at the normal pace. By the end of a TURN everyone has moved and every blow has landed.
TURN, ACTION, IMPACT = 0.15, 0.09, 0.04
FLASH, EFFECT, DEATH, NUMBER = 0.12, 0.22, 0.25, 0.65  # These only fade, and may outlast it.
LONGEST_SLIDE = 5  # Cells.
ACTIONS = (e.Moved, e.Hit, e.Missed, e.AbilityUsed, e.WindupBegan, e.Threw, e.Used, e.Shoved)


class Timeline:
    """Gathers cues from the events that the hero perceived. No other takes even a beat's time."""

    def __init__(self) -> None:
        self._beats: list[list[Cue]] = []
        self._doer: int | None = None
        self._flight: cues.Flight | None = None
        self._harm: dict[int, cues.Rise] = {}  # One number for each victim, which adds up.
        self.turned: dict[int, bool] = {}  # Who has turned, and whether to the right.

    def cues(self) -> list[Cue]:
        """Return all the cues, with each beat begun a little after the last. Call it once."""
        beats = [beat for beat in self._beats if beat]
        gap = (TURN - ACTION) / max(len(beats) - 1, 1)
        for number, beat in enumerate(beats):
            for cue in beat:
                cue.start += number * gap
        return [cue for beat in beats for cue in beat]

    def add(self, event: e.Event, world: World) -> None:
        """Add the cues for an event, as soon as it has happened."""
        if not event.perceived:
            return
        if isinstance(event, ACTIONS) and event.actor.seen and event.actor.id != self._doer:
            self._doer, self._flight = event.actor.id, None
            self._beats.append([])
        elif not self._beats:
            self._beats.append([])
        self._beats[-1] += self._cues_of(event, world)

    def _cues_of(self, event: e.Event, world: World) -> list[Cue]:
        match event:
            case e.Moved(actor, start):
                return self._slide(actor, start, world)
            case e.Teleported(actor):
                self._beats[-1][:] = [c for c in self._beats[-1] if not isinstance(c, cues.Slide)]
            case e.Hit(actor, target) | e.Shoved(actor, target):
                return self._lunge(actor, target, world)
            case e.Missed(actor, target):
                return self._lunge(actor, target, world) + _miss(target)
            case e.MissileMissed(actor=victim):
                return _miss(victim)
            case e.Damaged(actor, amount=amount) if amount:
                return self._wound(actor, amount)
            case e.Healed(actor, amount, sudden=True):
                return [_rise(actor.cell, f"+{amount}", theme.GOOD)]
            case e.Died(actor) if actor.id != HERO_ID:
                return [cues.Death(actor, start=IMPACT, length=DEATH)]
            case e.StatusBegan(actor, status) if status.look:
                return _effect([actor.cell], status.look, status.look.colour)
            case e.Struck(cell, look) if look and seen_at(world, cell):
                return _effect([cell], look, look.colour)
            case e.Spread(rings, colour, look):
                return _effect([c for c in rings[-1] if shows_at(world, c, True)], look, colour)
            case e.Flew() if is_shown(event, world):
                return self._fly(event, world)
        return []

    def _slide(self, actor: ActorRef, start: Cell, world: World) -> list[Cue]:
        """One that comes out of the dark just appears, as where it came from is not known."""
        dx, dy = world.level.grid.delta(actor.cell, start)
        if max(abs(dx), abs(dy)) > LONGEST_SLIDE or not (
            actor.id == HERO_ID or is_seen(world, start)
        ):
            return []
        if dx:
            self.turned[actor.id] = dx < 0
        return [cues.Slide(actor.id, dx, dy, start=0, length=ACTION)]

    def _lunge(self, actor: ActorRef, target: ActorRef, world: World) -> list[Cue]:
        if not (actor.seen and target.seen):
            return []
        dx, dy = world.level.grid.delta(actor.cell, target.cell)
        if dx:
            self.turned[actor.id] = dx > 0
        far = max(abs(dx), abs(dy), 1)
        return [cues.Lunge(actor.id, dx / far, dy / far, start=0, length=ACTION)]

    def _wound(self, victim: ActorRef, amount: int) -> list[Cue]:
        flash = cues.Flash(victim.id, start=IMPACT, length=FLASH)
        if number := self._harm.get(victim.id):
            number.text = str(int(number.text) + amount)
            return [flash]
        colour = theme.BAD if victim.side == "hero" else theme.HARM_DONE
        number = self._harm[victim.id] = _rise(victim.cell, str(amount), colour)
        return [flash, number]

    def _fly(self, flight: e.Flew, world: World) -> list[Cue]:
        """Each of a flight's events adds a point to its cue."""
        point, trail = world.level.grid.xy(flight.path[-1]), []
        if flight.glows and not flight.thing:
            trail = _effect([flight.path[-1]], flight.look, flight.colour)
        if self._flight and self._flight.flight.path[0] == flight.path[0]:
            self._flight.points.append(point)
            self._flight.length = ACTION
            return trail
        length = FLIGHT_STEP * 2 if is_heros(flight, world) else ACTION
        self._flight = cues.Flight([point], flight, start=0, length=length)
        return [self._flight, *trail]


def _rise(cell: Cell, text: str, colour: Colour) -> cues.Rise:
    return cues.Rise(cell, text, colour, start=IMPACT, length=NUMBER)


def _miss(target: ActorRef) -> list[Cue]:
    dodge = cues.Lunge(target.id, 0.45, 0, start=0, length=ACTION)
    return [dodge, _rise(target.cell, "miss", theme.MISS)] if target.seen else []


def _effect(cells: list[Cell], look: Visual | None, colour: Colour) -> list[Cue]:
    return [cues.Effect(cells, look, colour, start=IMPACT / 2, length=EFFECT)] if cells else []
