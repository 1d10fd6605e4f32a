"""Whatever is pressed, the game is repeatable, saves at any moment, and does not crash."""

import random

import pytest

from roguelike.engine.input import KEY_NAMES, Click, Hover, Key, Scroll
from roguelike.model.codec import encode
from roguelike.model.events import Flew, Spread
from roguelike.scenario import Playtest
from roguelike.ui.animation.pauses import PACE
from roguelike.ui.forecast import ShownForecast

ARENA = """
    light: dark
    -- map --
    ########################
    #S.!...#....."".....r..#
    #.@....+..g..""...p....#
    #..$...#.....""...pp.x.#
    #<.~~..'...j....P......#
    #..~~.)#..m....l.....w.#
    #.....g#...........t..>#
    ########################
    -- legend --
    @ = hero class=lamplighter hp=200 gold=400
    S = shop
    P = pillar
    ! = haste_potion
    ) = sword
    $ = gold count=20
    t = torch lit fuel=40
    g = goblin asleep
    j = jackal
    l = goblin_slinger
    m = snuffer_moth
    p = puffball asleep
    r = rat
    w = rime_wisp
    x = sexton asleep
"""
EMPTY_HALL = "light: dark\n-- map --\n@" + "." * 30
SUPPLIES = ["fire_wand", "frost_flask count=3", "fume_flask count=3", "dart count=9"]
ANY_KEY = [*KEY_NAMES, *map(chr, range(32, 127)), "é", "字", "ctrl+s"]
FRAME = 0.02


def arena(seed, animation="normal", text=ARENA):
    play = Playtest(text, seed)
    play.run(*(f"give {item}" for item in SUPPLIES))
    play.driver.app.settings.animation = animation
    return play


def gesture(rng, play):
    """A few keys that suit the top screen, since wholly random ones would seldom throw a flask."""
    match play.driver.stack_names.split()[-1]:
        case "play":
            item = rng.choice([item.letter for item in play.world.hero.pack] or "a")
            walk = [rng.choice("hjklllyubn")] * rng.randint(1, 3)
            other = [rng.choice([*".gcfoo<>ix?", "escape"])]
            return rng.choice([walk, walk, other, other, ["t", item], [rng.choice("azzd")]])
        case "targeting":
            return [*rng.choice("hjkllun") * rng.randint(0, 4), "enter"]
        case "inventory" | "shop":
            return rng.choice([["down"], ["tab"], ["enter"], ["enter"], ["escape"]])
        case "title" | "death" | "victory":
            return ["down"]
    return ["escape"]


def press(play, key):
    play.driver.app.stack.input(Key(key))


def pass_frames(play, count):
    for _ in range(count):
        if (due := play.driver.app.stack.due_in()) is not None:
            play.driver.app.stack.update(max(due, FRAME))


def picture(play):
    """Every cell's glyph and colours."""
    return play.driver.draw().rgba.tobytes()


def assert_same(loaded, original):
    assert loaded.driver.stack_names == original.driver.stack_names
    # While an action plays out, the last forecast lingers on the screen. It is not saved.
    original.driver.app.forecast = ShownForecast(original.driver.app)
    assert loaded.screen.splitlines() == original.screen.splitlines()
    assert picture(loaded) == picture(original)
    assert encode(loaded.world) == encode(original.world)


@pytest.mark.parametrize("seed", range(4))
def test_animation_and_drawing_never_change_the_game(seed):
    rng, plain = random.Random(seed), arena(seed, "off")
    others = [(arena(seed, pace), drawn) for pace in PACE for drawn in (False, True)]
    for _ in range(40):
        for key in gesture(rng, plain):
            press(plain, key)
            plain.driver.app.stack.settle()
            for play, drawn in others:
                press(play, key)
                pass_frames(play, 1)
                if drawn:
                    play.driver.app.clock += FRAME
                    play.driver.draw()
                play.driver.app.stack.settle()
        assert {encode(play.world) for play, _ in others} == {encode(plain.world)}
    assert plain.world.hero.actions > 3


def test_another_seed_is_another_game():
    games = [arena(seed, "off") for seed in (1, 2)]
    for play in games:
        play.run("wait 20")
    first, second = ([monster.cell for monster in play.world.level.monsters] for play in games)
    assert first != second


@pytest.mark.parametrize("seed", range(6))
def test_saving_at_random_points_changes_nothing(seed):
    rng, original, loaded = random.Random(seed), arena(seed), arena(seed)
    for _ in range(45):
        for key in gesture(rng, original):
            frames = rng.choice([0, 1, 2, 4, 7, 30])
            for play in (original, loaded):
                press(play, key)
                pass_frames(play, frames)
            if rng.random() < (0.7 if original.driver.control.game.busy else 0.15):
                for play in (original, loaded):
                    play.driver.draw()  # The camera moves only when it is drawn.
                loaded.run("saveload", settle=False)
                assert_same(loaded, original)
    assert encode(loaded.world) == encode(original.world)
    assert original.world.hero.actions > 3


def showing(event_type):
    return lambda play: isinstance(play.driver.control.game.paused_at, event_type)


def on_top(name):
    return lambda play: play.driver.stack_names.endswith(name)


def on_an_activity(play):
    return play.driver.control.state.activity and play.world.hero.actions > 1


@pytest.mark.parametrize(
    ("steps", "has_come"),
    [
        pytest.param(["use spark_wand at 6,2"], showing(Flew), id="bolt"),
        pytest.param(["throw fire_flask at 6,3"], showing(Spread), id="blast"),
        pytest.param(["keys z enter l l"], on_top("targeting"), id="aiming"),
        pytest.param(["move nw", "keys down enter tab"], on_top("shop"), id="shop"),
        pytest.param(["reveal", "travel 20,0"], on_an_activity, id="travel"),
        pytest.param(["explore"], on_an_activity, id="explore"),
    ],
)
def test_saving_on_every_frame_of_a_moment_changes_nothing(steps, has_come):
    text = EMPTY_HALL if has_come is on_an_activity else ARENA  # A monster would stop an activity.
    original, loaded = arena(1, text=text), arena(1, text=text)
    for play in (original, loaded):
        play.run(*steps, settle=False)
    came = False
    for _ in range(12):
        came = came or has_come(original)
        loaded.run("saveload", settle=False)
        assert_same(loaded, original)
        for play in (original, loaded):
            pass_frames(play, 1)
    assert came
    for play in (original, loaded):
        play.run("keys enter escape . . l l . .")
    assert_same(loaded, original)


@pytest.mark.parametrize("frames", range(6))
@pytest.mark.parametrize("key", ["j", ".", "i", "escape"])
def test_a_key_skips_an_animation_and_is_not_lost(key, frames):
    patient, hasty = arena(1), arena(1)
    patient.run("throw fire_flask at 6,2", f"keys {key}")
    hasty.run("throw fire_flask at 6,2", settle=False)
    pass_frames(hasty, frames)
    assert hasty.driver.control.game.busy
    hasty.run(f"keys {key}")
    assert hasty.world.hero.actions == 2 or not hasty.driver.stack_names.endswith("play")
    assert_same(hasty, patient)


def test_a_bolt_flies_cell_by_cell_and_a_blast_spreads_ring_by_ring():
    play = Playtest("@........")
    play.driver.app.settings.animation = "normal"
    play.run("give frost_flask", "throw frost_flask at 4,0", settle=False)
    shown = []
    while play.driver.control.game.busy:
        event = play.driver.control.game.paused_at
        shown.append((type(event), len(event.path if isinstance(event, Flew) else event.rings)))
        pass_frames(play, 1)
    assert shown == [(Flew, n) for n in (1, 2, 3, 4)] + [(Spread, n) for n in (2, 3)]


def test_a_key_stops_an_activity():
    play = Playtest("@..........")
    play.run("travel 10,0", settle=False)
    pass_frames(play, 3)
    play.run("keys escape", "expect at @ 3,0", "expect stack play")
    assert play.world.hero.actions == 3


@pytest.mark.parametrize("seed", range(8))
def test_occupants_match_actors(seed):
    rng, play = random.Random(seed), arena(seed, "off")
    play.run("give escape_scroll count=3")
    for _ in range(120):
        play.run(f"keys {' '.join(gesture(rng, play))}")
        world = play.world
        for level in (world.level, *world.left_levels.values()):
            actors = [*level.monsters, world.hero] if level is world.level else level.monsters
            assert level.occupants == {actor.cell: actor for actor in actors}
            assert len(level.occupants) == len(actors)
            assert all(0 < monster.hp <= monster.max_hp for monster in level.monsters)
            assert all(level.terrain.at(cell).walkable for cell in level.occupants)


def any_input(rng, size):
    x, y = rng.randrange(size[0]), rng.randrange(size[1])
    if rng.random() < 0.5:  # Lists are in the middle of the screen.
        x, y = size[0] // 2 + rng.randint(-8, 8), size[1] // 2 + rng.randint(-8, 8)
    common = Key(rng.choice([*"hjklabct", "enter", "tab", "up", "down"]))
    mouse = [Click(x, y), Click(x, y, right=rng.random() < 0.3), Hover(x, y)]
    return rng.choice([*mouse, Scroll(rng.randint(-9, 9)), Key(rng.choice(ANY_KEY)), *[common] * 3])


TITLE = "start: title\n-- map --\n@"
DOOMED = "-- map --\n@g\n-- legend --\n@ = hero hp=1\ng = goblin hunting"
WINNING = "-- map --\n@*\n-- legend --\n* = hearth"
SCREENS = {
    "title": (TITLE, []),
    "create": (TITLE, ['choose "New game"']),
    "options": (TITLE, ['choose "Options"']),
    "credits": (TITLE, ['choose "Credits"']),
    "play": (ARENA, []),
    "menu": (ARENA, ["keys escape"]),
    "help": (ARENA, ["keys ?"]),
    "inventory": (ARENA, [*["give dagger"] * 12, "keys i"]),
    "look": (ARENA, ["keys x"]),
    "targeting": (ARENA, ["keys z enter"]),
    "shop": (ARENA, ["move nw"]),
    "death": (DOOMED, ["wait until not alive @"]),
    "victory": (WINNING, ["give first_ember", "move e"]),
}


@pytest.mark.parametrize("name", SCREENS)
def test_any_input_at_any_size_is_survived(name):
    text, steps = SCREENS[name]
    for seed in range(3):
        rng, play = random.Random(f"{name} {seed}"), Playtest(text, seed)
        play.run(*steps, f"expect stack {name}")
        app = play.driver.app
        app.settings.animation, app.size = "normal", (80, 28)
        for _ in range(40):
            assert play.screen.strip()
            app.stack.input(any_input(rng, app.size))
            pass_frames(play, rng.randint(0, 3))
            if not app.stack.states:  # Quit was chosen.
                break
            if rng.random() < 0.15:
                app.size = rng.choice([(80, 28), (rng.randint(80, 240), rng.randint(28, 70))])
