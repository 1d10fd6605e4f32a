"""The pages of the record, as rows that the window and text mode both show."""

from collections import Counter

from msgspec import Struct

from roguelike.base.grammar import capitalised, lines, paragraphs, so_many
from roguelike.base.text import printable_lines, readable
from roguelike.content.catalogue import Content
from roguelike.describe.challenges import rung_mark
from roguelike.describe.hero import depth_name
from roguelike.describe.monsters import kind_about
from roguelike.mapgen.ghosts import blamed
from roguelike.model.world import World
from roguelike.storage.home import Home
from roguelike.storage.past_runs import RunFiles, past_runs
from roguelike.storage.record import Record, read_record
from roguelike.storage.runs import Run

PAGES = {
    "Feats": "Things to try in a Classic run. None makes a hero stronger.",
    "Bestiary": "Every monster that any of your heroes has met.",
    "Story": "The pieces that you have found of why the hearth went out.",
    "History": "Your runs, to watch or to delete.",
}
ASK_RECORDING = "Delete its recording? The run can then never be watched or rewound."
ASK_RUN = (
    "Delete this run for good, with its save, score, morgue file and recording? "
    "The feats, monsters and pieces of a finished run are kept."
)


class Row(Struct):
    label: str
    note: str = ""
    about: str = ""
    group: str = ""
    found: bool = True
    id: str = ""  # A monster's, or a run's name.

    def __post_init__(self) -> None:
        self.label, self.about = readable(self.label), printable_lines(readable(self.about))


def page(name: str, home: Home | None, record: Record, content: Content) -> list[Row]:
    """The rows of one of the `PAGES`."""
    if name == "History":
        runs = past_runs(home, record) if home else []
        return [_run_row(run, content) for run in runs]
    return {"Feats": feats, "Bestiary": _bestiary, "Story": _story}[name](record, content)


def progress(name: str, rows: list[Row]) -> str:
    """'3 of 53', or '4 runs'."""
    if name == "History":
        return so_many(len(rows), "run")
    found = sum(row.found for row in rows)
    return f"{found} met" if name == "Bestiary" else f"{found} of {len(rows)}"


def feats(record: Record, content: Content, world: World | None = None) -> list[Row]:
    """Every feat, by group. Those of a `world` that is being played count as earned."""
    first, groups = record.feats, [feat.group for feat in content.feats.values()]
    rows = []
    for feat in sorted(content.feats.values(), key=lambda feat: groups.index(feat.group)):
        note, by = "", ""
        if score := first.get(feat.id):
            note, by = "earned", f"Earned by {score.title}, {score.day}."
        elif world and feat.id in world.feats:
            note = "this run"
        rows.append(Row(feat.name, note, lines(feat.about, by), feat.group, bool(note)))
    return rows


def feats_earned(home: Home | None, run: Run, most: int | None = None) -> str:
    """The `most` recent of a finished run's new feats, and counts of the rest."""
    world = run.game.world
    earned = [feat for name in world.feats if (feat := world.content.feats.get(name))]
    if not earned or run.mode != "classic":
        return ""
    others = [entry for entry in read_record(home).entries if entry.score.run != run.name]
    before = Record(others, []).feats
    new = [feat.name for feat in earned if feat.id not in before]
    repeats = len(earned) - len(new)
    again = f"{so_many(repeats, 'feat')} earned again." if repeats else ""
    named = new[-most:] if most else new
    more = [f"{len(new) - len(named)} more"] if named != new else []
    return f"New feats: {' · '.join(named + more)}. {again}".strip() if new else again


def _bestiary(record: Record, content: Content) -> list[Row]:
    slain, met = record.slain, record.met
    causes = [e.score.cause for e in record.entries if e.counts and not e.score.won]
    killers = {cause: blamed(content, cause) for cause in set(causes)}
    deaths = Counter(killers[cause] for cause in causes)
    kinds = [content.monsters[name] for name in met if name in content.monsters]
    rows = []
    for kind in sorted(kinds, key=lambda kind: (met[kind.id], kind.name)):
        toll = f" It has killed {deaths[kind]} of your heroes." if deaths[kind] else ""
        about = paragraphs(f"Health {kind.hp}.{toll}", kind_about(kind))
        note = f"{slain[kind.id]} slain" if slain[kind.id] else ""
        rows.append(Row(capitalised(kind.name), note, about, depth_name(met[kind.id]), id=kind.id))
    return rows


def _story(record: Record, content: Content) -> list[Row]:
    read = record.pieces
    return [
        Row(f"{number:2}  {piece.name}", about=piece.text)
        if name in read
        else Row(f"{number:2}  Not found", about="It is somewhere below.", found=False)
        for number, (name, piece) in enumerate(content.pieces.items(), 1)
    ]


def _run_row(run: RunFiles, content: Content) -> Row:
    if run.save:
        about = "It is saved, and has not ended."
        return Row(capitalised(run.save.summary), "saved", about, id=run.name)
    if not run.entry:
        return Row(run.name, "recording", "Only its recording is left.", id=run.name)
    score, legacy = run.entry.score, run.entry.score.legacy
    rung = rung_mark(legacy.challenge)
    facts = [run.entry.mode.capitalize(), score.adventure, rung, "modded" if score.modded else ""]
    facts += [f"Seed {score.seed}", f"Turns {score.turns:,}", f"Kills {score.kills}"]
    route = [content.regions[name].name for name in legacy.route if name in content.regions]
    earned = [content.feats[name].name for name in legacy.feats if name in content.feats]
    about = lines(
        f"{capitalised(score.fate)}.",
        " · ".join(filter(None, facts)),
        f"Route: {', '.join(route)}" if route else "",
        f"Feats: {' · '.join(earned)}" if earned and run.entry.counts else "",
    )
    return Row(score.title, f"{score.outcome:9} {score.day}", about, id=run.name)
