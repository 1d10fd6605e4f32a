from hypothesis import given, settings
from hypothesis import strategies as st

from roguelike.model.codec import encode
from roguelike.scenario import Playtest

ARENA = """
-- map --
###########
#@..\"\"\"..g#
#$.\"\"\"\"~.+#
#>..\"\"..g.#
###########
-- legend --
@ = hero invulnerable gold=500
g = goblin hunting
$ = shop
"""
STEPS = [
    "keys right", "keys down", "keys left", "keys up", "keys .", "keys i", "keys escape escape",
    "keys o", "keys >", "keys t a l l l enter", "keys t b l l l enter", "keys f",
]  # fmt: skip


def played(seed, moves, saving):
    game = Playtest(ARENA, seed)
    app = game.driver.app
    app.settings.animation = "normal"
    game.run("give torch lit", "give torch count=3")
    for step, frames, save in moves:
        if game.driver.stack_names not in ("title play", "title play inventory"):
            game.run("keys escape")  # So that a menu is never told to leave the run.
        game.run(step, settle=False)
        for _ in range(frames):
            stack = game.driver.app.stack
            stack.update(stack.due_in() or 0)
        if save and saving:
            game.run("saveload", settle=False)
    game.driver.settle()
    return encode(game.world), game.driver.stack_names


@settings(max_examples=40, deadline=None, database=None)
@given(
    st.integers(0, 1000),
    st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 4), st.booleans()), max_size=25),
)
def test_saving_at_any_point_leaves_the_future_as_it_was(seed, moves):
    assert played(seed, moves, saving=True) == played(seed, moves, saving=False)


def test_a_throw_can_be_saved_in_mid_air():
    game = Playtest(ARENA)
    game.driver.app.settings.animation = "normal"
    game.run("give torch", "throw torch at 4,1", "saveload", settle=False)
    assert game.driver.control.game.busy
    game.driver.settle()
    game.run("expect item 4,1 torch")
