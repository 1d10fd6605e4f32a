"""Working out what a hero can get to and bring about, on one level or through several.

Nothing is played. Whatever can be done is taken to be done, and in the right order, until nothing
more can. Two things cannot be taken back, spending a key and giving a one-time answer, so for what
is *sure* each way of choosing them is followed to its own end.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator

from roguelike.base.geometry import Cell
from roguelike.content.kinds import ItemKind
from roguelike.content.regions import LevelId
from roguelike.maps.route import Choices, PlacedLine, Route
from roguelike.maps.survey import PlacedActor, Survey
from roguelike.model.actor import PEACEFUL
from roguelike.model.item import Item
from roguelike.model.wiring import Clause, EventLine, Wiring

MAX_ORDERS = 256  # Sets of choices to try. Past that, each is followed up in one way only.
HELD = ("take", "drop", "use", "throw", "equip", "light", "douse")  # Triggers that need an item.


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
        self._packs = defaultdict(Counter, {name: kit.copy() for name, kit in route.kits.items()})
        self.flags: set[str] = set()
        self.won = False
        self.visited: dict[LevelId, None] = {}  # In order.
        self.passages: dict[tuple[LevelId, Cell], LevelId] = {}  # Where stairs and drops have led.
        self.stairs_taken: set[tuple[LevelId, Cell]] = set()
        self.fired: dict[PlacedLine, None] = {}
        self.done: list[tuple[PlacedLine, Clause]] = []  # Every action that has been carried out.
        self._signalled: set[tuple[Wiring, str]] = set()
        self._answered: set[tuple[PlacedLine, int]] = set()
        self._unanswered: list[PlacedLine] = []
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
        spent = Counter((self._pack(n), self.route.levels[n].terrain.at(c).key) for n, c in locks)
        wanted = Counter((self._pack(name), key) for (name, _), key in shut.items())
        facing, is_safe = [], True
        for (name, cell), key in shut.items():
            spare = self._held(name)[key] - spent[self._pack(name), key]
            if spare > 0 and self.surveys[name].beside.item(cell):
                facing.append((name, cell))
                is_safe &= spare >= wanted[self._pack(name), key]
        if facing and is_safe:  # No key can be wasted.
            return [Choices(locks.union(facing), answers)]
        return [Choices(locks | {lock}, answers) for lock in facing]

    def _pack(self, name: LevelId) -> LevelId:
        """Which pack the hero has on a level. Unless each starts afresh, there is one for all."""
        return name if self.route.fresh_hero else next(iter(self.route.starts))

    def _held(self, name: LevelId) -> Counter[ItemKind]:
        return self._packs[self._pack(name)]

    def _gain(self, name: LevelId, item: Item) -> None:
        if not self._is_withheld(name, "item", item.kind.id):
            self._held(name)[item.kind] += item.count
            self.won |= item.kind.wins

    def _is_withheld(self, name: LevelId, what: str, which: str) -> bool:
        withheld = self.route.withheld
        return withheld is not None and name in withheld[0] and withheld[1:] == (what, which)

    def _arrive(self, name: LevelId, cells: list[Cell], origin: LevelId = "") -> None:
        is_new = name not in self.visited
        self.visited[name] = None
        self._progress += is_new
        if survey := self.surveys.get(name):
            level = survey.level
            survey.enter(
                cells or [level.entrance if self.route.fresh_hero else level.way_in_from(origin)]
            )
            self._progress += survey.is_stale
        elif is_new:
            self.won |= name in self.route.prizes
            for number, onward in enumerate(self.route.generated.get(name, ())):
                self.passages[name, number] = onward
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
            if self._held(level.id)[key] and survey.beside.item(cell):
                survey.open(cell, level.terrain.floor)
        self._fire(PlacedLine(level.id, w, at) for w in level.wirings for at in range(len(w.lines)))
        self._leave(survey)
        self._progress += survey.is_stale

    def is_sealed(self, survey: Survey) -> bool:
        """Whether a boss is left, which seals the way down and the prize."""
        return any(each.actor.kind.boss and not each.beaten for each in survey.figures)

    def _can_throw_to(self, survey: Survey, cell: Cell) -> bool:
        is_armed = self.route.has_throwables or any(
            not kind.money for kind in self._held(survey.level.id)
        )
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
            self._gain(survey.level.id, item)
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
                to = level.exits.get(cell) or (level.place.down if way > 0 else level.place.up)
                if to and (level.id, cell) not in self.passages:
                    self.passages[level.id, cell] = to
                    self._arrive(to, [], level.id)
        if (below := self.surveys.get(level.place.down or "")) and not self.is_sealed(survey):
            drops = level.grid.cells_where(terrain.where("swallows") & survey.beside)
            for cell in [cell for cell in drops if terrain.at(cell).swallows == "down"][:1]:
                self.passages[level.id, cell] = below.level.id
                self._arrive(below.level.id, [below.level.entrance])

    def _fire(self, lines: Iterable[PlacedLine]) -> None:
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

    def _is_final(self, line: PlacedLine) -> bool:
        """Whether it asks only once, so that the other answers are lost."""
        return self.sure and bool(line.event.answers) and not line.event.repeats

    def _called(self, line: PlacedLine, who: str) -> list[PlacedActor]:
        return [f for f in self.surveys[line.level].figures if f.is_called(line.wiring, who)]

    def _can_happen(self, line: PlacedLine) -> bool:
        survey, wiring, trigger = self.surveys[line.level], line.wiring, line.event.trigger
        name, named = trigger.name, self._called(line, trigger.who) if trigger.who else []
        match trigger.verb:
            case "enter" | "open":
                return survey.reaches(wiring, trigger)
            case "read":
                return bool(survey.beside.item(wiring.frame.cell(trigger.point or (0, 0))))
            case "see" | "windup" | "wake" | "phase":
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
                held = any(name in ("", kind.id) for kind in self._held(line.level))
                return held or (self.route.has_throwables and not (name and self.sure))
        return True

    def _hold(self, line: PlacedLine, event: EventLine) -> bool:
        return all(self._can_hold(line, condition) for condition in event.conditions)

    def _can_hold(self, line: PlacedLine, condition: Clause) -> bool:
        match condition.verb, condition.negated:
            case "flag", False:
                return condition.name in self.flags or (self.route.is_partial and not self.sure)
            case "has", False:
                kind = self.route.levels[line.level].terrain.content.items[condition.name]
                may_bring = not self.sure and (self.route.has_throwables or kind.money)
                return may_bring or self._held(line.level)[kind] >= max(condition.number, 1)
            case "alive", True:
                return all(each.beaten for each in self._called(line, condition.who))
            case "at", False:
                return self.surveys[line.level].reaches(line.wiring, condition)
        return True

    def _act(self, line: PlacedLine, event: EventLine) -> Iterator[PlacedLine]:
        """Carry out what bears on the way. Yields the lines that its signals may wake."""
        survey, wiring = self.surveys[line.level], line.wiring
        for action in event.actions:
            self.done.append((line, action))
            cell = wiring.frame.cell(action.point or (0, 0))
            match action.verb:
                case "set" if not self._is_withheld(line.level, "flag", action.name):
                    self.flags.add(action.name)
                case "win" | "ending":
                    self.won = True
                case "signal" | "after":
                    self._signal(survey, wiring, action.name)
                    for at in wiring.listeners.get(("signal", action.name), ()):
                        yield PlacedLine(line.level, wiring, at)
                case "terrain" if action.terrain:
                    survey.open(cell, action.terrain)
                case "give" if action.item:
                    self._gain(line.level, action.item)
                case "spawn" if action.item:
                    survey.piles.append((cell, action.item))
                case "spawn" if actor := action.actor:
                    figure = PlacedActor(actor, cell, wiring, action.who, actor.mind is PEACEFUL)
                    survey.figures.append(figure)
                case "make" | "remove":
                    for each in self._called(line, action.who):
                        each.peaceful = each.peaceful and action.name == "peaceful"
                        each.beaten |= action.verb == "remove"
                    survey.is_stale = True
