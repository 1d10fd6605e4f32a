"""Working out what a hero can get to and bring about, on one level or through several.

Nothing is played. Whatever can be done is taken to be done, and in the right order, until nothing
more can. Two things cannot be taken back, spending a key and giving a one-time answer, so for what
is *sure* each way of choosing them is followed to its own end.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from roguelike.base.geometry import Cell
from roguelike.content.kinds import ItemKind
from roguelike.content.regions import LevelId
from roguelike.maps.survey import Figure, Survey
from roguelike.model.actor import PEACEFUL
from roguelike.model.level import Level
from roguelike.model.wiring import Clause, EventLine, Wiring

MAX_ORDERS = 256  # Sets of choices to try. Past that, each is followed up in one way only.
HELD = ("take", "drop", "use", "throw", "equip", "light", "douse")  # Triggers that need an item.


class Route(NamedTuple):
    """The levels to be walked, where the hero comes in, and with what."""

    levels: dict[LevelId, Level]
    starts: dict[LevelId, list[Cell]]
    kit: Counter[ItemKind]
    has_oddments: bool = False  # Something to throw, as any hero on a real run has.
    # The levels that are left to the generator, and where each leads.
    generated: dict[LevelId, list[LevelId]] = {}
    prizes: tuple[LevelId, ...] = ()  # Those of them on which the run can be won.


class Line(NamedTuple):
    """A line of events, and where it is."""

    level: LevelId
    wiring: Wiring
    at: int  # Its index.

    @property
    def event(self) -> EventLine:
        """The line itself."""
        return self.wiring.lines[self.at]


class Choices(NamedTuple):
    """The locks that have been opened, and the answers that have been given."""

    locks: frozenset[tuple[LevelId, Cell]] = frozenset()
    answers: frozenset[tuple[Line, int]] = frozenset()


def sure_ends(route: Route) -> list["Walkthrough"]:
    """Each dead end or finish that some order of choices comes to, over lasting ground alone."""
    waiting, ends = [Choices()], []
    tried = set(waiting)
    while waiting:
        walk = Walkthrough(route, sure=True, choices=waiting.pop())
        following = walk.next_choices()
        if not following:
            ends.append(walk)
        following = following[: 1 if len(tried) > MAX_ORDERS else None]
        waiting += [each for each in following if each not in tried]
        tried.update(following)
    return ends


class Walkthrough:
    """All that follows from some choices. Unless it is to be `sure`, every choice goes well."""

    def __init__(self, route: Route, sure: bool, choices: Choices | None = None) -> None:
        self.route, self.sure, self.choices = route, sure, choices or Choices()
        self.surveys = {
            name: Survey(level, sure, [cell for at, cell in self.choices.locks if at == name])
            for name, level in route.levels.items()
        }
        self.held = route.kit.copy()
        self.flags: set[str] = set()
        self.won = False
        self.visited: set[LevelId] = set()
        self.stairs_taken: set[tuple[LevelId, Cell]] = set()
        self.fired: dict[Line, None] = {}
        self.done: list[tuple[Line, Clause]] = []  # Every action that has been carried out.
        self._signalled: set[tuple[Wiring, str]] = set()
        self._answered: set[tuple[Line, int]] = set()
        self._unanswered: list[Line] = []
        self._progress = 0
        for name, cells in route.starts.items():
            self._arrive(name, cells)
        before = -1
        while before != self._progress:
            before = self._progress
            for name in [name for name in self.surveys if name in self.visited]:
                self._go_over(self.surveys[name])

    def next_choices(self) -> list[Choices]:
        """The ways to go on from here, each with one more irrevocable step."""
        locks, answers = self.choices
        for line in self._unanswered:
            if offered := [n for n, e in enumerate(line.event.answers) if self._hold(line, e)]:
                return [Choices(locks, answers | {(line, number)}) for number in offered]
        shut = {(n, cell): key for n, s in self.surveys.items() for cell, key in s.locks.items()}
        spent = (self.route.levels[name].terrain.at(cell).key for name, cell in locks)
        keys = self.held - Counter(key for key in spent if key)
        facing = [
            (n, c) for (n, c), key in shut.items() if keys[key] and self.surveys[n].beside.item(c)
        ]
        if facing and keys >= Counter(shut.values()):  # None can be wasted.
            return [Choices(locks.union(facing), answers)]
        return [Choices(locks | {lock}, answers) for lock in facing]

    def _arrive(self, name: LevelId, cells: list[Cell], origin: LevelId = "") -> None:
        is_new = name not in self.visited
        self.visited.add(name)
        self._progress += is_new
        if survey := self.surveys.get(name):
            survey.enter(cells or [survey.level.way_in_from(origin)])
            self._progress += survey.is_stale
        elif is_new:
            self.won |= name in self.route.prizes
            for onward in self.route.generated.get(name, ()):
                self._arrive(onward, [], name)

    def _go_over(self, survey: Survey) -> None:
        """Do whatever can now be done on one level."""
        level = survey.level
        if survey.is_stale:
            survey.flood()
        self._fight(survey)
        self._gather(survey)
        worked = dict.fromkeys(cell for cell in survey.switches if self._can_work(survey, cell))
        survey.switches = [cell for cell in survey.switches if cell not in worked]
        survey.worked += worked
        for cell in worked:
            self._work(survey, cell)
        for cell, key in [] if self.sure else list(survey.locks.items()):
            if self.held[key] and survey.beside.item(cell):
                survey.open(cell, level.terrain.floor)
        self._fire(Line(level.id, w, at) for w in level.wirings for at in range(len(w.lines)))
        self._leave(survey)
        self._progress += survey.is_stale

    def is_sealed(self, survey: Survey) -> bool:
        """Whether a boss is left, which seals the way down and the prize."""
        return any(each.actor.kind.boss and not each.beaten for each in survey.figures)

    def _can_throw_to(self, survey: Survey, cell: Cell) -> bool:
        is_armed = self.route.has_oddments or any(not kind.money for kind in self.held)
        return (is_armed or not self.sure) and survey.can_throw_to(cell)

    def _fight(self, survey: Survey) -> None:
        for each in survey.figures:
            actor, cell = each.actor, each.cell
            if each.beaten or actor.invulnerable or (each.peaceful and self.sure):
                continue
            matters = each.wiring or survey.level.wirings or actor.pack or actor.kind.boss
            if matters and (survey.beside.item(cell) or self._can_throw_to(survey, cell)):
                each.beaten = True
                survey.piles += [(cell, item) for item in actor.pack]
                self._progress += 1

    def _gather(self, survey: Survey) -> None:
        left, terrain = [], survey.level.terrain
        for cell, item in survey.piles:
            near = survey.beside if terrain.at(cell).on_take else survey.reached
            if not near.item(cell) or (item.kind.wins and self.is_sealed(survey)):
                left.append((cell, item))
                continue
            self.held[item.kind] += item.count
            self.won |= item.kind.wins
            self._progress += 1
        survey.piles = left

    def _can_work(self, survey: Survey, cell: Cell) -> bool:
        is_plate = bool(survey.level.terrain.at(cell).on_enter)
        return survey.beside.item(cell) or (is_plate and self._can_throw_to(survey, cell))

    def _work(self, survey: Survey, switch: Cell) -> None:
        level, terrain = survey.level, survey.level.terrain
        if wiring := level.wiring_at(switch):
            self._signal(survey, wiring, wiring.channels[switch])
            return
        for signal in terrain.at(switch).signals:
            box = level.grid.around(switch, signal.radius)
            for cell in level.grid.cells_where(terrain.where("channel", box), box):
                gate = terrain.at(cell)
                if gate.signals_to and gate.channel == signal.channel and not level.wiring_at(cell):
                    survey.open(cell, gate.signals_to)

    def _signal(self, survey: Survey, wiring: Wiring, channel: str) -> None:
        self._progress += (wiring, channel) not in self._signalled
        self._signalled.add((wiring, channel))
        for cell in wiring.cells_on.get(channel, ()):
            if after := survey.level.terrain.at(cell).signals_to:
                survey.open(cell, after)

    def _leave(self, survey: Survey) -> None:
        level, terrain = survey.level, survey.level.terrain
        for cell, way in survey.stairs.items():
            if survey.reached.item(cell) and not (way > 0 and self.is_sealed(survey)):
                self.stairs_taken.add((level.id, cell))
                if to := level.exits.get(cell) or (level.place.down if way > 0 else level.place.up):
                    self._arrive(to, [], level.id)
        if (below := self.surveys.get(level.place.down or "")) and not self.is_sealed(survey):
            drops = level.grid.cells_where(terrain.where("swallows") & survey.beside)
            if any(terrain.at(cell).swallows == "down" for cell in drops):
                self._arrive(below.level.id, [below.level.entrance])

    def _fire(self, lines: Iterable[Line]) -> None:
        """Fire each line that can. One that a signal wakes is tried at once, and not next time."""
        queue = deque(lines)
        while queue:
            line = queue.popleft()
            if line not in self.fired:
                if not (self._can_happen(line) and self._hold(line, line.event)):
                    continue
                self.fired[line] = None
                self._progress += 1
                queue += self._act(line, line.event)
                if self._is_final(line) and line not in dict(self.choices.answers):
                    self._unanswered.append(line)
            for number, answer in enumerate(line.event.answers):
                given = not self._is_final(line) or (line, number) in self.choices.answers
                if given and (line, number) not in self._answered and self._hold(line, answer):
                    self._answered.add((line, number))
                    self._progress += 1
                    queue += self._act(line, answer)

    def _is_final(self, line: Line) -> bool:
        """Whether it asks only once, so that the other answers are lost."""
        return self.sure and bool(line.event.answers) and not line.event.repeats

    def _called(self, line: Line, who: str) -> list[Figure]:
        return [f for f in self.surveys[line.level].figures if f.is_called(line.wiring, who)]

    def _can_happen(self, line: Line) -> bool:
        survey, wiring, trigger = self.surveys[line.level], line.wiring, line.event.trigger
        name, named = trigger.name, self._called(line, trigger.who) if trigger.who else []
        match trigger.verb:
            case "enter" | "open":
                return survey.reaches(wiring, trigger)
            case "read":
                return bool(survey.beside.item(wiring.frame.cell(trigger.point or (0, 0))))
            case "see" | "windup":
                return any(survey.can_see(each.cell) for each in named)
            case "talk" | "hurt":
                return any(survey.beside.item(each.cell) for each in named) or (
                    trigger.verb == "hurt" and any(each.beaten for each in named)
                )
            case "death":
                return any(each.beaten for each in named)
            case "signal":
                return (wiring, name) in self._signalled
            case verb if verb in HELD:  # What is held can be put down and taken again.
                held = any(name in ("", kind.id) for kind in self.held)
                return held or (self.route.has_oddments and not (name and self.sure))
        return True

    def _hold(self, line: Line, event: EventLine) -> bool:
        return all(self._can_hold(line, condition) for condition in event.conditions)

    def _can_hold(self, line: Line, condition: Clause) -> bool:
        match condition.verb, condition.negated:
            case "flag", False:
                # A vault may be waiting for another map's flag.
                return condition.name in self.flags or (self.route.has_oddments and not self.sure)
            case "has", False:
                kind = self.route.levels[line.level].terrain.content.items[condition.name]
                may_bring = not self.sure and (self.route.has_oddments or kind.money)
                return may_bring or self.held[kind] >= max(condition.number, 1)
            case "alive", True:
                return all(each.beaten for each in self._called(line, condition.who))
            case "at", False:
                return self.surveys[line.level].reaches(line.wiring, condition)
        return True

    def _act(self, line: Line, event: EventLine) -> Iterator[Line]:
        """Carry out what bears on the way. Yields the lines that its signals may wake."""
        survey, wiring = self.surveys[line.level], line.wiring
        for action in event.actions:
            self.done.append((line, action))
            cell = wiring.frame.cell(action.point or (0, 0))
            match action.verb:
                case "set":
                    self.flags.add(action.name)
                case "win":
                    self.won = True
                case "signal":
                    self._signal(survey, wiring, action.name)
                    for at in wiring.listeners.get(("signal", action.name), ()):
                        yield Line(line.level, wiring, at)
                case "terrain" if action.terrain:
                    survey.open(cell, action.terrain)
                case "give" if action.item:
                    self.held[action.item.kind] += action.item.count
                    self.won |= action.item.kind.wins
                case "spawn" if action.item:
                    survey.piles.append((cell, action.item))
                case "spawn" if actor := action.actor:
                    figure = Figure(actor, cell, wiring, action.who, actor.mind is PEACEFUL)
                    survey.figures.append(figure)
                case "make" | "remove":
                    for each in self._called(line, action.who):
                        each.peaceful = each.peaceful and action.name == "peaceful"
                        each.beaten |= action.verb == "remove"
                    survey.is_stale = True
