"""Working the editor as a designer does: by keys and the mouse, and by reading the screen."""

from tcod.console import Console

from roguelike.engine.font import console_text
from roguelike.engine.input import Click, Hover, Key, Release
from roguelike_editor.launch import editor_app
from roguelike_editor.state import editor_of, state_of

ROOM = "-- map --\n#######\n#@....#\n#.....#\n#.....#\n#######\n"
VAULT = "depths: 1..2\nweight: 1000\n-- map --\n#####\n#.g.#\n##+##\n-- legend --\ng = goblin\n"


class Designer:
    def __init__(self, home, path=None):
        self.app, self.path = editor_app(home, path), path
        self.app.settings.animation = "off"
        while "editor" not in self.stack:
            self.app.stack.update(0)
        self.app.stack.update(0)

    @property
    def state(self):
        return state_of(self.app)

    @property
    def stack(self):
        return [state.name for state in self.app.stack.states]

    @property
    def top(self):
        return self.app.stack.states[-1]

    @property
    def rows(self):
        return ["".join(row) for row in self.state.doc.glyphs]

    @property
    def screen(self):
        return console_text(self.draw())

    @property
    def labels(self):
        return [entry.label for entry in self.top.entries(self.app)]

    def at(self, x, y):
        return self.state.doc.meaning_at(x, y)

    def draw(self):
        console = Console(*self.app.size)
        self.app.stack.draw(console)
        return console

    def settle(self):
        self.app.stack.settle()
        self.app.after_frame()

    def send(self, *events):
        for event in events:
            self.app.stack.input(event)

    def keys(self, *names):
        self.send(*map(Key, names))

    def choose(self, label):
        self.top.cursor = [text.startswith(label) for text in self.labels].index(True)
        self.keys("enter")

    def place(self, point):
        return editor_of(self.app).place_of(self.app, *point)

    def hover(self, point):
        self.send(Hover(*self.place(point)))

    def drag(self, start, *through):
        self.send(Click(*self.place(start)))
        for point in through:
            self.hover(point)
        self.send(Release())

    def brush(self, meaning):
        self.keys("p", *meaning, "enter")

    def fill_in(self, **values):
        for label, text in values.items():
            self.top.cursor = self.labels.index(label.replace("_", " "))
            self.keys("delete", *str(text))
        self.keys("enter")

    def file(self, entry, name):
        self.keys("escape")
        self.choose(entry)
        self.keys(*str(name), "enter")

    def saved(self):
        self.keys("ctrl+s")
        assert self.stack == ["editor"], self.screen
        return self.path.read_bytes()
