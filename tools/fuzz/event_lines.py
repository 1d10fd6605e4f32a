"""Lines of `-- events --`, drawn from the language's own forms, for one small map."""

from collections.abc import Callable, Iterable
from random import Random

from fuzz.mutation import damaged_text
from roguelike.content.catalogue import Content
from roguelike.maps import clauses
from roguelike.maps.clauses import ACTIONS, CONDITIONS, TRIGGERS

ROOM = """
-- map --
#########
#K.g.S.r#
+.@.L.|.+
#{up}.t.{down}.A#
#########
-- legend --
K = elder name="Old Tom"
g = goblin hp=1 as=foe
r = rat asleep
S = sign text="Mind."
L = lever channel=a
| = gate channel=a
A = altar channel=b, dagger
t = torch
"""
PERSON = '\n-- map --\nK\n-- legend --\nK = elder name="Old Tom" as=foe\n'
PROSE = (
    "Well?", "Yes", "No", "1", "{hero} and {forebear}", "{forebear_depth}{0}%s{", "字\x1b[2J",
    "W" * 40, "a: b; c", '\\"', "...",
)  # fmt: skip
LONG_PROSE = ("word " * 99, "W" * 500)
HINTS = ('""', '"Press {look}."', '"{wait}" or "Type it."', f'"{LONG_PROSE[1]}"')
OFTEN = ("start", "turn", "ready", "talk", "signal", "signal")  # Or few lines would ever fire.


class EventWriter:
    """It has few flags, channels and actors, so that its lines set each other off."""

    def __init__(self, rng: Random, content: Content, is_person: bool = False) -> None:
        self.rng, self.content = rng, content
        self.size = (1, 1) if is_person else (9, 5)
        actors = ("K", "foe", "elder", "goblin") + (() if is_person else ("g", "r"))
        states = (*clauses.HERO_STATES, *content.paths, *content.classes)
        self.arguments: dict[str, Callable[[], str]] = {
            "N": self._any(("1", "1", "2", "3", "50", "1000000")),
            "X,Y": self._point,
            "AREA": lambda: "..".join(self._point() for _ in range(rng.randint(1, 2))),
            "WHO": self._any(actors),
            "TEXT": self._text,
            "TEXTS": lambda: " or ".join(self._text() for _ in range(rng.randint(1, 3))),
            "TITLE": self._any(f'"{text}"' for text in PROSE),
            "HINT": self._any(HINTS),
            "MONSTER": self._any(content.monsters),
            "REGION": self._any(content.regions),
            "PIECE": self._any(content.pieces),
            "ENDING": self._any(content.endings),
            "FATE": self._any(clauses.FATES),
            "FLAG": self._any("xy"),
            "CHANNEL": self._any("ab"),
            "ID": self._item,
            "ABILITY": self._any(content.abilities),
            "TERRAIN": self._any(content.terrain),
            "STATUS": self._any(content.statuses),
            "ITEM": lambda: self._item() + rng.choice(("", "", "", "", " count=1000")),
            "STANCE": self._any(clauses.MADE_STANCES),
            "STATE": self._any(states),
            "SIGHT": self._any((*actors, "lever", "floor")),
            "THING": lambda: f"{self._thing()} at {self._point()}",
        }  # fmt: skip

    def section(self) -> str:
        """A few lines, now and then with a slip in them."""
        rng = self.rng
        text = "".join(self._line() for _ in range(rng.randint(2, 7)))
        if rng.random() < 0.15:
            text = damaged_text(rng, text, [*TRIGGERS, *CONDITIONS, *ACTIONS])
        return f"-- events --\n{text}"

    def conditions(self) -> str:
        """One or two, joined by `and`."""
        drawn = (self._clause(CONDITIONS) for _ in range(self.rng.choice((1, 1, 2))))
        return " and ".join(self.rng.choice(("", "not ")) + each for each in drawn)

    def _line(self) -> str:
        rng = self.rng
        trigger = self._clause(TRIGGERS, rng.choice(OFTEN) if rng.random() < 0.6 else "")
        opening = "every" if trigger == "turn" else rng.choice(("on", "every"))
        line = f"{opening} {trigger}{self._consequence()}"
        if rng.random() < 0.75:
            return f"{line}\n"
        answers = (
            f"  answer {self.arguments['TITLE']()}{self._consequence()}\n"
            for _ in range(rng.choice((1, 2, 2, 9)))
        )
        return f"{line}; {self._clause(ACTIONS, 'ask')}\n{''.join(answers)}"

    def _consequence(self) -> str:
        rng = self.rng
        ends = ("win", "ending") if rng.random() < 0.7 else ()
        verbs = [verb for verb in ACTIONS if verb not in ("ask", *ends)]
        verbs += ["signal", "spawn", "terrain", "make"] * 2
        actions = (self._clause(ACTIONS, verb) for verb in rng.choices(verbs, k=rng.randint(1, 3)))
        return (f" if {self.conditions()}: " if rng.random() < 0.3 else ": ") + "; ".join(actions)

    def _clause(self, forms: dict[str, str], verb: str = "") -> str:
        verb = verb or self.rng.choice(list(forms))
        given = [each for each in forms[verb].split() if each[0] != "[" or self.rng.random() < 0.5]
        return " ".join([verb, *(self.arguments[each.strip("[]")]() for each in given)])

    def _any(self, words: Iterable[str]) -> Callable[[], str]:
        listed = list(words)
        return lambda: self.rng.choice(listed)

    def _point(self) -> str:
        point = self.rng.choice(((2, 2), *[map(self.rng.randrange, self.size)] * 3))
        return ",".join(str(n % side) for n, side in zip(point, self.size, strict=True))

    def _text(self) -> str:
        return f'"{self.rng.choice((*PROSE, *LONG_PROSE))}"'

    def _item(self) -> str:
        prizes = [name for name, kind in self.content.items.items() if kind.wins]
        return self.rng.choice(self.rng.choice(([*self.content.items], ["torch", "gold", *prizes])))

    def _thing(self) -> str:
        if self.rng.random() < 0.3:
            return self._item()
        monster = self.rng.choice([name for name in self.content.monsters if name != "hero"])
        return monster + self.rng.choice(("", "", " ally", " captive", " as=foe", " peaceful"))
