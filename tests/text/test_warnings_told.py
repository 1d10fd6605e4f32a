"""Text mode has the window's safeguards."""


def test_a_leap_onto_a_trap_asks(on_map):
    shell = on_map("#@..v.#", "@ = hero, blinking_staff", "v = trapdoor")
    shell.obey("get")
    assert "You would land on the trapdoor!" in shell.obey("zap blinking at 3 east")


def test_a_long_wait_in_the_air_ends_while_land_is_in_reach(on_map):
    shell = on_map("#@LLLLLLLL#", "@ = hero status=floating:20", "L = lava")
    shell.obey("east")
    assert "You are over lava" in shell.obey("east")
    shell.obey("wait 50")
    assert "Your flight ends in 2 turns, and land is 2 steps away." in shell.obey("wait")


def test_the_ember_is_named_and_taken_whatever_fell_on_it(on_map):
    shell = on_map("#@..E#", "E = first_ember, spark_wand")
    shell.obey("go ember")
    assert "You pick up the First Ember" in shell.obey("get")
