"""The words that could come next in a line of events or of a script."""

import re

from roguelike.maps.clauses import ACTIONS, CONDITIONS, TRIGGERS
from roguelike.maps.legend import placeable_kinds
from roguelike.maps.words import MAX_LINE, masked
from roguelike.scenario.steps import STEPS
from roguelike_editor.mods import loaded_content

OPENINGS = {"on": "TRIGGER: ACTION", "every": "TRIGGER: ACTION", "answer": '"TEXT": ACTION'}


def completions(section: str, front: str) -> tuple[str, dict[str, str]]:
    """The word being typed at the end of `front`, and those that start so, with their forms."""
    front = masked(front[-MAX_LINE:]).lower()
    if '"' in front or front.lstrip().startswith("#"):
        return "", {}
    typed = re.split(r"[\s:;]", front)[-1]
    before = front[: len(front) - len(typed)].strip()
    last = before.rpartition(" ")[2]
    if not before:
        forms = OPENINGS if section == "events" else dict.fromkeys(sorted([*STEPS, "expect"]), "")
    elif section == "events" and before in ("on", "every"):
        forms = TRIGGERS
    elif section == "events" and before.endswith((":", ";")):
        forms = ACTIONS
    elif section == "events" and last in ("if", "and", "not"):
        forms = CONDITIONS
    else:
        forms = dict.fromkeys(placeable_kinds(loaded_content()) if typed else (), "")
    return typed, {word: form for word, form in forms.items() if word.startswith(typed)}
