"""What a program is told of a turn is the same, whoever the unseen are and wherever they stand."""

from roguelike.api import Game, Wait, events

MONSTERS = """
[lobber]
like = "goblin"
holds = true
unseen = true
abilities = ["lob"]

[slinger]
like = "lobber"
name = "slinger"
"""
ABILITIES = """
[lob]
verb = "lob"
warning = "take aim"
windup = 100
range = 8
cooldown = 50
effects = [{ do = "harm", amount = [4, 4] }]
"""


def test_the_unseen_leave_no_trace_in_events_or_marks(home, tmp_path):
    (mod := home.mods / "lobbers").mkdir(parents=True)
    (mod / "monsters.toml").write_text(MONSTERS, "utf-8")
    (mod / "abilities.toml").write_text(ABILITIES, "utf-8")

    def told(row, kind):
        text = f"light: lit\n-- map --\n#{row}#\n-- legend --\nx = {kind} hunting"
        (path := tmp_path / "ambush.map").write_text(text, "utf-8")
        game, heard, marks = Game(1, map=path), [], []
        for _ in range(3):
            heard += game.act(Wait())
            marks.append(game.observe().marked.sum())
        return heard, marks

    heard, marks = told("@...x..", "lobber")
    assert {events.WindupBegan, events.Damaged} <= set(map(type, heard)) and 1 in marks
    assert repr(told("@.....x", "slinger")) == repr((heard, marks))
