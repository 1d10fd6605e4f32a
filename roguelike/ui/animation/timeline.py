"""Turning a turn's events into cues: one beat for each action, in order, and overlapped."""

import math
from collections import Counter

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell
from roguelike.content.visuals import Visual
from roguelike.model import events as e
from roguelike.model.actor import HERO_ID
from roguelike.model.events import ActorRef
from roguelike.model.world import World
from roguelike.rules.perception import is_seen, seen_at, visible_monsters
from roguelike.ui import theme
from roguelike.ui.animation import cues
from roguelike.ui.animation.cues import Cue
from roguelike.ui.animation.pauses import FLIGHT_STEP, is_waited_for, shows_at

# Seconds, at the normal pace. By the end of a TURN everyone has moved and every blow has landed.
TURN, ACTION, IMPACT = 0.15, 0.09, 0.04
FLASH, EFFECT, DEATH, NUMBER = 0.12, 0.22, 0.25, 0.65  # These only fade, and may outlast it.
LAMP_RINGS, HEARTH_RINGS, RING_GAP = 2, 12, 0.14
LONGEST_SLIDE = 5  # Cells.
DODGE, REARING, GESTURE = 0.45, -0.5, 0.6  # Shares of a blow's lunge.
ACTIONS = (e.Moved, e.Hit, e.Missed, e.AbilityUsed, e.WindupBegan, e.Threw, e.Used, e.Shoved)


class Timeline:
    """Gathers cues from the events that the hero perceived. No other takes even a beat's time."""

    def __init__(self, world: World) -> None:
        self.facing_right: set[int] = set()  # Actors, by id.
        self._world, self._grid = world, world.level.grid
        self._beats: list[list[Cue]] = [[]]
        self._doer: int | None = None  # Whose beat the last one is.
        self._thrower: ActorRef | None = None
        self._vanished: int | None = None  # Whose next move is no walk.
        self._flight: cues.Flight | None = None  # In the last beat.
        self._flown: tuple[Cell, ...] = ()  # The path of the last flight, so far.
        self._command = world.commands
        self._totals: Counter[tuple[int, str]] = Counter()  # In this command, by actor and sign.

    def take(self) -> list[Cue]:
        """Return the cues since the last call, with each beat begun a little after the last."""
        beats = [beat for beat in self._beats if beat]
        self._beats, self._doer, self._flight = [[]], None, None
        gap = (TURN - ACTION) / max(len(beats) - 1, 1)
        for number, beat in enumerate(beats):
            for cue in beat:
                cue.start += number * gap
        return [cue for beat in beats for cue in beat]

    def add(self, event: e.Event) -> None:
        """Add the cues for an event, as soon as it has happened."""
        if not event.perceived:
            return
        if self._command != self._world.commands:
            self._command, self._totals = self._world.commands, Counter()
        if isinstance(event, ACTIONS) and event.actor.seen and event.actor.id != self._doer:
            self._doer, self._flight = event.actor.id, None
            self._beats.append([])
        self._beats[-1] += self._movements(event) + self._outcomes(event) + self._lights(event)

    def _movements(self, event: e.Event) -> list[Cue]:
        match event:
            case e.Moved(actor, start):
                return self._slide(actor, start)
            case e.Teleported(actor):
                self._vanished = actor.id
            case e.Hit(actor, target) | e.Shoved(actor, target) | e.Missed(actor, target):
                return self._lunge(actor, target.cell) if target.seen else []
            case e.WindupBegan(cell, _, actor) if self._shows_aim(cell):
                return self._lunge(actor, cell, REARING)
            case e.AbilityUsed(actor, _, missed, int(cell)):
                plain = is_seen(self._world, cell) if missed else self._shows_aim(cell)
                return self._lunge(actor, cell if plain else actor.cell, GESTURE)
            case e.Threw(actor):
                self._thrower = actor
            case e.Flew():
                return self._fly(event)
        return []

    def _outcomes(self, event: e.Event) -> list[Cue]:
        world = self._world
        match event:
            case e.Missed(target=victim) | e.MissileMissed(actor=victim) if victim.seen:
                dodge = cues.Lunge(victim.id, DODGE, 0, start=self._impact - IMPACT, length=IMPACT)
                return [dodge, self._miss(victim.id, victim.cell)]
            case e.AbilityUsed(missed=True):
                return self._dodged(event)
            case e.Damaged(actor, amount=amount) if amount:
                colour = theme.BAD if actor.side == "hero" else theme.HARM_DONE
                flash = cues.Flash(actor.id, start=self._impact, length=FLASH)
                ailing = self._effect([actor.cell], _status_look(event, world), on=actor.id)
                return [*ailing, flash, self._number(actor, "", amount, colour)]
            case e.Healed(actor, amount, sudden=True):
                return [self._number(actor, "+", amount, theme.GOOD)]
            case e.Died(actor) | e.Fell(actor) if actor.id != HERO_ID:
                return [cues.Death(actor, start=self._impact, length=DEATH)]
            case e.StatusBegan(actor, status):
                return self._effect([actor.cell], status.look, on=actor.id)
            case e.MachineryMoved(presses=presses) if presses:
                return self._effect(list(presses), world.content.looks.get("crush"))
            case e.Struck(cell, look) if seen_at(world, cell):
                return self._effect([cell], look)
            case e.Spread(rings, colour, look):
                return self._effect(
                    [c for c in rings[-1] if shows_at(world, c, True)], look, colour
                )
        return []

    def _lights(self, event: e.Event) -> list[Cue]:
        """Lamps, the Gloom's creatures, and the homecoming."""
        match event:
            case e.LampLit(cell) | e.LampKindled(cell):
                return self._glow(cell, LAMP_RINGS, RING_GAP / 3)
            case e.HearthLit(cell):
                return self._glow(cell, HEARTH_RINGS, RING_GAP)
            case e.EmberFed(actor, turns=turns):
                about = (actor.id, "fed")
                return [
                    cues.Rise(about, actor.cell, f"+{turns}", theme.GOLD, start=0, length=NUMBER)
                ]
            case e.Emerged(actor):
                return self._effect([actor.cell], None, theme.EYES)
            case e.CameOut(actor):
                self._turn(actor, self._grid.delta(actor.cell, self._world.hero.cell)[0])
                return [*self._effect([actor.cell], None, theme.GOLD), *_jumps(actor.id, 0, 1)]
            case e.TownWoke():
                people = enumerate(visible_monsters(self._world))
                return [cue for n, each in people for cue in _jumps(each.id, n % 3 * ACTION, 4)]
        return []

    def _glow(self, cell: Cell, rings: int, gap: float) -> list[Cue]:
        """Light runs outwards from a cell, over what is in sight."""
        level, grid = self._world.level, self._grid
        box = grid.around(cell, rings)
        cells = grid.cells_where(level.view.visible[box], box)
        ring_of = {each: round(math.hypot(*grid.delta(cell, each))) for each in cells}
        return [
            cues.Effect(ring, None, theme.GOLD, start=n * gap, length=EFFECT)
            for n in range(rings + 1)
            if (ring := [each for each in cells if ring_of[each] == n])
        ]

    @property
    def _impact(self) -> float:
        """When this beat's blow lands: in mid-lunge, or at the end of a flight."""
        return ACTION if self._flight else IMPACT

    def _shows_aim(self, cell: Cell) -> bool:
        """Whether turning towards a cell would point at nobody whom the hero cannot see."""
        return seen_at(self._world, cell) is not None

    def _turn(self, actor: ActorRef, dx: int) -> None:
        if dx:
            (self.facing_right.add if dx > 0 else self.facing_right.discard)(actor.id)

    def _slide(self, actor: ActorRef, start: Cell) -> list[Cue]:
        """One that comes out of hiding just appears, as where it came from is not known."""
        dx, dy = self._grid.delta(actor.cell, start)
        vanished, self._vanished = self._vanished == actor.id, None
        if vanished or max(abs(dx), abs(dy)) > LONGEST_SLIDE or not self._was_seen(actor, start):
            return []
        self._turn(actor, -dx)
        return [cues.Slide(actor.id, dx, dy, start=0, length=ACTION)]

    def _was_seen(self, actor: ActorRef, cell: Cell) -> bool:
        world = self._world
        if actor.id == HERO_ID:
            return True
        now = world.level.occupants.get(actor.cell)
        if now and now.id == actor.id and now.traits.unseen:
            return self._grid.distance(cell, world.hero.cell) == 1
        return is_seen(world, cell)

    def _lunge(self, actor: ActorRef, towards: Cell, share: float = 1) -> list[Cue]:
        """Towards its own cell, it jumps."""
        if not actor.seen:
            return []
        dx, dy = self._grid.delta(actor.cell, towards) if towards != actor.cell else (0, -1)
        self._turn(actor, dx)
        reach = share / max(abs(dx), abs(dy))
        return [cues.Lunge(actor.id, dx * reach, dy * reach, start=0, length=ACTION)]

    def _fly(self, flight: e.Flew) -> list[Cue]:
        """A flight that the game waits for has a cue for each step. Any other has one in all."""
        world, path, made = self._world, flight.path, list[Cue]()
        goes_on, self._flown = len(path) > 1 and path[:-1] == self._flown, path
        thrower, self._thrower = self._thrower, None
        if thrower:
            made += self._lunge(thrower, path[0], GESTURE)
        new = [c for c in (path[-1:] if goes_on else path) if shows_at(world, c, flight.glows)]
        if not new:
            return made
        if flight.glows and not flight.thing:
            made.append(cues.Effect(new, flight.look, flight.colour, start=0, length=EFFECT))
        points = [self._grid.xy(cell) for cell in new]
        if is_waited_for(flight):  # It rests at the end, in case the next step is late.
            behind = [c for c in path[-2:-1] if goes_on and shows_at(world, c, flight.glows)]
            points = [*map(self._grid.xy, behind), *points, points[-1]]
            made.append(cues.Flight(points, flight, start=0, length=2 * FLIGHT_STEP))
        elif self._flight and self._flight.flight.path[0] == path[0] and goes_on:
            self._flight.points += points
        else:
            self._flight = cues.Flight(points, flight, start=0, length=ACTION)
            made.append(self._flight)
        return made

    def _number(self, actor: ActorRef, sign: str, amount: int, colour: Colour) -> Cue:
        """All of a turn's harm to one victim is one number, and all its healing another."""
        self._totals[key := (actor.id, sign)] += amount
        text = f"{sign}{self._totals[key]}"
        return cues.Rise(key, actor.cell, text, colour, start=self._impact, length=NUMBER)

    def _miss(self, about: int | None, cell: Cell) -> Cue:
        return cues.Rise(
            (about, "miss"), cell, "miss", theme.MISS, start=self._impact, length=NUMBER
        )

    def _dodged(self, event: e.AbilityUsed) -> list[Cue]:
        """The word goes on the hero or, for an ally's wind-up, where it was aimed."""
        hero, cell = self._world.hero, event.target
        aimed = [cell] if cell and cell != event.actor.cell and is_seen(self._world, cell) else []
        if event.actor.side == hero.side:
            words = [self._miss(None, each) for each in aimed]
        else:
            words = [self._miss(hero.id, hero.cell)]
        return self._effect(aimed, event.ability.look) + words

    def _effect(
        self,
        cells: list[Cell],
        look: Visual | None,
        colour: Colour | None = None,
        on: int | None = None,
    ) -> list[Cue]:
        colour = colour or (look.colour if look else None)
        start = self._impact - IMPACT / 2
        return (
            [cues.Effect(cells, look, colour, on, start=start, length=EFFECT)]
            if colour and cells
            else []
        )


def _jumps(actor: int, start: float, times: int) -> list[Cue]:
    return [
        cues.Lunge(actor, 0, -GESTURE, start=start + 2 * n * EFFECT, length=EFFECT)
        for n in range(times)
    ]


def _status_look(wound: e.Damaged, world: World) -> Visual | None:
    """The look of the status that dealt a wound, if one did."""
    statuses = world.content.statuses.values() if wound.injury == "status" else ()
    return next((s.look for s in statuses if s.damage and wound.cause == (s.cause or s.name)), None)
