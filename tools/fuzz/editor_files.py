"""The editor's damaged drafts and lists of recent files."""

import json
import zlib

from msgspec import msgpack

from fuzz.event_lines import ROOM, EventWriter
from fuzz.harness import Case, patience
from fuzz.monkey import Monkey
from fuzz.mutation import damaged_bytes, damaged_text, damaged_tree
from fuzz.routes import follow
from roguelike.content.loading import standard_content
from roguelike.model.codec import encode
from roguelike.ui.app import App
from roguelike_editor import files, recovery
from roguelike_editor.launch import editor_app
from roguelike_editor.state import EditorState, state_of


def _editor(case: Case) -> App:
    app = editor_app(case.home, None)
    app.stack.settle()
    return app


def _damaged_draft(case: Case) -> bytes:
    rng, text = case.rng, "title: A room" + ROOM.format(up="<", down=">")
    text += EventWriter(rng, standard_content()).section() if rng.random() < 0.3 else ""
    (path := case.folder / "a.map").write_text(text, "utf-8")
    state = EditorState.of("title: A room" + ROOM.format(up="<", down=">"), str(path))
    state.commit(
        state.doc.with_lines("events", tuple(text.partition("events --\n")[2].split("\n")))
    )
    draft = msgpack.decode(encode(recovery.Draft.of(state)))
    del draft["file_name"]  # A damaged one could name any file, and the editor would save there.
    sheet, luck = draft["sheet"], rng.random()
    if luck < 0.2:
        draft["original"] = damaged_text(rng, draft["original"], ["map", "legend", "events"])
    elif luck < 0.35:
        sheet["cells"] = rng.choice("Z\0\n字\t-").encode("utf-32-le") + sheet["cells"][4:]
    elif luck < 0.5:
        table = sheet[rng.choice(("legend", "header"))]
        key = rng.choice((*table, "depths", "weight", "omen", "light"))
        table[key] = damaged_text(rng, table.get(key, "1..3"), ["hero", "outside", "wall"])
    elif luck < 0.95:
        draft = damaged_tree(rng, draft)
    draft["file_name"] = rng.choice((b"", bytes(path), bytes(path), bytes(path) + b"\0"))
    whole = recovery.FORMAT.first_line + zlib.compress(msgpack.encode(draft))
    return damaged_bytes(rng, whole) if rng.random() < 0.05 else whole


def drafts(case: Case) -> None:
    """A draft is recovered, or else it is left as it is."""
    (path := case.home.data / "drafts" / "old.draft").parent.mkdir(parents=True)
    path.write_bytes(data := _damaged_draft(case))
    with patience():
        monkey = Monkey(case.uncounted(), app := _editor(case))
        monkey.draw()
        if app.stack.states[-1].name == "recover":
            follow(app, ["Recover it"])
    if path.exists():
        assert path.read_bytes() == data
        case.tally["refused"] += 1
    else:
        assert state_of(app).unsaved and any(path.parent.glob("*.draft")), "the work is lost"
        monkey.draw()
        with patience():
            follow(app, [case.rng.choice(("ctrl+s", "f5", "f", "e", "n"))])
        monkey.play(6)
        case.tally["worked"] += 1
    app.autosave(closing=True)


def recent(case: Case) -> None:
    rng, path = case.rng, case.home.config / files.RECENT_LIST
    (real := case.folder / "a.map").write_text(ROOM.format(up="<", down=">"), "utf-8")
    odd = rng.choice(("", "\0", "\ud800", "\udcff", "W" * 5000, "\n", "字\x1b[2J", "a.map/b"))
    names = [str(real), f"{case.folder}/{odd}", f"{case.folder}/gone.map"]
    names += [rng.choice((None, 1, [], {}))] * (rng.random() < 0.2)  # type: ignore[list-item]
    path.parent.mkdir(parents=True)
    data = json.dumps(names).encode()
    path.write_bytes(data[: rng.randrange(len(data))] if rng.random() < 0.2 else data)
    with patience():
        case.tally["worked" if files.recent(case.home) else "refused"] += 1
        follow(app := _editor(case), ["ctrl+o"])
        (monkey := Monkey(case.uncounted(), app)).draw()
        follow(app, ["down"] * rng.randrange(3) + ["enter"])
        monkey.draw()
    app.autosave(closing=True)
