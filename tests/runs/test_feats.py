"""Every feat is earned by playing it, and not by playing something short of it."""

from typing import NamedTuple

import pytest

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.content.loading import load_content, standard_content
from roguelike.model.commands import STEPS, step_between
from roguelike.model.past import Past
from roguelike.scenario import Playtest

CONTENT = standard_content()
LEGEND = {
    "g": "goblin hp=1 asleep", "G": "goblin hp=999 asleep", "B": "cellarer hp=1 asleep",
    "f": "goblin hp=1 asleep status=burning", "C": "chasm", "i": "cold_lamp", "E": "first_ember",
    "k": "goblin_cooper hp=999 hunting", "a": "goblin ally invulnerable speed=300",
}  # fmt: skip
TACTICS = ("dodge", "spoil", "stun", "fall")
WIN = 'on enter 1,0: win "Done."'


class Play(NamedTuple):
    """A map, with / between its rows, and steps, the last of which earns the feat."""

    rows: str
    steps: str
    hero: str = ""
    legend: str = ""
    header: str = ""
    events: str = ""
    setting: dict = {}  # What no map can say: fields of the world, and of the level's place.


def times(count, steps):
    return "; ".join([steps] * count)


def lamps(count, hero=""):
    steps = times(count - 1, "move n; move e") + "; move n"
    return Play(f"{'i' * count}/@{'.' * (count - 1)}", f"give torch lit fuel=9000; {steps}", hero)


def doomed(count, status="burning", **more):
    """So many foes in view, who die of a status at the end of the turn."""
    legend = f"d = goblin hp=1 asleep status={status}"
    return Play(f"@.{'d' * count}", "wait", legend=legend, **more)


def in_a_row(count, foe, hero=""):
    """So many sleepers, each killed by an ambush."""
    steps = times(count - 1, "move e 2") + "; move e"
    return Play(f"@{'d' * count}", steps, hero, f"d = {foe} hp=1 asleep speed=1 status=stunned")


def until(feat, step):
    return f"{step} until feat {feat}"


def held_in(terrain, feat):
    events = f"on start: terrain 2,0 {terrain}"
    return Play("@.d", until(feat, "wait"), legend="d = goblin hp=1 status=stuck", events=events)


def road(*names):
    return {"deepest": 20, "route": [CONTENT.regions[name] for name in names]}


PLAYS = {
    "not_there": Play("...../..@k./.....", "dodge"),
    "all_elbows": Play("...../..@k./.....", "dodge", "path=tumbler"),
    "as_i_was_saying": Play("@k" + "." * 30, "spoil"),
    "full_peal": Play("@k" + "." * 30, "spoil", "path=bellringer"),
    "out_of_turn": Play("#####/#@K.#/#####", "stun", legend="K = cellarer hp=9999 hunting"),
    "one_trip": doomed(4),
    "not_a_mark": Play("@B", "move e"),
    "last_crumb": Play("@B", "move e", setting={"hp": 1}),
    "just_passing": Play("@>", "move e; descend", setting={"depth": 6}),
    "lamplighters_round": lamps(12),
    "by_feel": Play("@B", "move e"),
    "night_shift": doomed(5, hero="gloom=80"),
    "no_introductions": in_a_row(4, "goblin"),
    "saving_oil": Play("@>", "move e; descend", setting={"depth": 8}),
    "mind_the_step": Play("CCCCC/ggggg/@....", times(4, "shove n; move e") + "; shove n"),
    "bath_night": held_in("deep_water", "bath_night"),
    "well_done": doomed(6),
    "keg_party": Play("@....gKg", until("keg_party", "wait"), legend="K = lit_keg"),
    "load_bearing": Play("###/ggg/@..", times(2, "shove n; move e") + "; shove n"),
    "the_quick_way": Play("@C#B", "fall"),
    "light_fingers": Play("@N", "move e", legend="N = old_nibs hp=1 asleep"),
    "odd_stock": in_a_row(6, "goblin mutation=shrill"),
    "bail": Play("ccc/.@.", "move nw; move n; move ne", legend="c = goblin captive"),
    "delegation": Play("@.aB", until("delegation", "wait"), legend="B = cellarer hp=1 hunting"),
    "kept_the_fire_in": doomed(15, hero="path=firebrand"),
    "seen_for_miles": lamps(8, "path=beacon"),
    "many_hands": Play(
        "@a" + "h" * 15, until("many_hands", "wait"), "path=wickherd", "h = rat hp=1 hunting"
    ),
    "house_full": doomed(3, hero="path=doorkeeper"),
    "evicted": Play("GGGGGGGG/@.......", times(7, "shove n; move e") + "; shove n", "path=bailiff"),
    "have_we_met": in_a_row(8, "goblin", "path=cutthroat"),
    "arms_length": Play(
        "@..B", "give dart count=9; " + until("arms_length", "throw dart at 3,0"), "path=poacher"
    ),
    "spring_cleaning": doomed(10, "poisoned", hero="path=fumigator"),
    "breakages": Play(
        "@....g/.....g/....g.", "give powder_flask; throw powder_flask at 5,0", "path=powderhand"
    ),
    "one_for_the_stairs": Play(
        "@", "give haste_potion count=4; " + times(4, "use haste_potion"), "path=toper"
    ),
    "mantelpiece": Play(
        "@>", "move e; descend", " ".join(f"relic={r}" for r in [*CONTENT.relics][:8])
    ),
    "never_woke": Play(
        "@D", "move e; descend; ascend", "relic=teapot", "D = side_door", "side: dormitory"
    ),
    "lost_wax": held_in("molten_wax", "lost_wax"),
    "good_draw": doomed(3, setting={"region": CONTENT.regions["flues"]}),
    "done_with_mirrors": Play(
        "....@/L..M./...../...i.", "move sw", legend="L = limelight\nM = rising_mirror"
    ),
    "season_ticket": Play(
        f"@{'T' * 32}.", "move e; " + until("season_ticket", "wait"), legend="T = track_east"
    ),
    "the_old_road": Play("@E", "move e; get", setting=road()),
    "the_back_stairs": Play(
        "@E", "move e; get", setting=road("waxworks", "flues", "silvering", "clockworks")
    ),
    "let_them_lie": Play("@>", "move e; descend", header="omen: asleep"),
    "one_spark": doomed(3, header="omen: oil_soaked"),
    "handle_with_care": Play("@>", "move e; descend", header="omen: brittle"),
    "on_account": Play("@E#B", "move e; get"),
    "home": Play("@.", "move e", events=WIN),
    "guests": Play("@.#aa", "move e", events=WIN),
    "owing_nothing": Play("@.", "move e", events=WIN),
    "still_warm": Play("@.", "move e", events=WIN),
    "small_print": Play("@>", "move e; descend", setting={"pieces": [*CONTENT.pieces][:7]}),
    **{
        feat: Play("@E.", "move e; get; move e", events=f"on enter 2,0: ending {ending}")
        for feat, ending in (
            ("a_good_price", "sold"), ("fair_shares", "shared"), ("signed_for", "surety"),
            ("good_neighbours", "guest"),
        )
    },
    "the_hard_winter": Play("@.", "move e", events=WIN, setting={"challenge": 5}),
}  # fmt: skip
IN_TEST_GHOSTS = {"something_to_go_home_by", "settled"}


def begin(play, counting="on"):
    legend = LEGEND | dict(line.split(" = ") for line in play.legend.splitlines())
    legend = {glyph: meaning for glyph, meaning in legend.items() if glyph in play.rows}
    lines = [f"feats: {counting}", play.header, "-- map --", *play.rows.split("/"), "-- legend --"]
    lines += [f"@ = hero hp=100 invulnerable {play.hero}", *map(" = ".join, legend.items())]
    game = Playtest("\n".join([*lines, "-- events --", play.events]))
    world = game.world
    for key, value in play.setting.items():
        if key == "depth":
            world.level.id, world.level.depth = str(value), value
        elif key == "region":
            world.level.region = value
        else:
            setattr(world.hero if hasattr(world.hero, key) else world, key, value)
    return game


def carry_out(game, way):
    """One move of one of the `TACTICS`. All but a fall wait for a wind-up."""
    world = game.world
    grid, hero, foe = world.level.grid, world.hero, world.level.monsters[0]
    if way == "fall":  # Under a boss's seal, a fall leads back to the ledge.
        game.driver.app.game.play(STEPS["e"])
    elif not foe.windup:
        game.run("wait")
    elif way == "dodge":
        safe = (c for c in grid.neighbours(hero.cell) if c not in foe.windup.cells)
        to = next(cell for cell in safe if world.level.is_free(cell))
        game.run(f"move {step_between(grid, hero.cell, to).direction}")
    elif way == "stun":
        game.run("give sleep_flask", "throw sleep_flask at 2,1")
    else:
        game.run("shove e")


def test_every_feat_is_played_here():
    assert set(PLAYS) | IN_TEST_GHOSTS == set(CONTENT.feats)
    assert len(CONTENT.feats) >= 42


@pytest.mark.parametrize("feat", PLAYS)
def test_it_can_be_earned(feat):
    play = PLAYS[feat]
    game = begin(play)
    *before, last = play.steps.split("; ")
    game.run(*before, f"expect not feat {feat}")
    for _ in range(300 if last in TACTICS else 0):
        if feat not in game.world.feats:
            carry_out(game, last)
    game.run("" if last in TACTICS else last, f"expect feat {feat}")
    assert game.world.feats.count(feat) == 1


@pytest.mark.parametrize(
    ("feat", "changes"),
    [
        ("one_trip", in_a_row(4, "goblin")._asdict()),
        ("well_done", {"legend": "d = goblin hp=1 asleep status=poisoned"}),
        ("well_done", {"rows": "@#dddddd"}),  # Unseen.
        ("not_a_mark", {"events": "on start: hurt 1", "steps": "wait; move e"}),
        ("not_a_mark", {"rows": "@g"}),
        ("by_feel", {"steps": "give torch lit; move e"}),
        ("just_passing", {"rows": "@g>", "steps": "move e 3; descend"}),
        ("just_passing", {"rows": "@<", "steps": "move e; ascend"}),
        ("on_account", {"rows": "@E"}),
        ("guests", {"rows": "@.#a"}),
        ("home", {"events": "on enter 1,0: hurt 999", "setting": {"invulnerable": False}}),
        ("still_warm", {"setting": {"actions": 99_999}}),
        ("the_old_road", {"setting": road("flues")}),
        *((feat, {"setting": {}}) for feat in ("last_crumb", "saving_oil", "the_hard_winter")),
        ("fair_shares", {"events": "on enter 2,0: ending sold"}),
        ("small_print", {"setting": {}}),
        ("good_draw", {"setting": {}}),
        *((feat, {"hero": ""}) for feat in ("night_shift", "house_full", "mantelpiece")),
        ("one_spark", {"header": ""}),
        ("never_woke", {"header": "side: wickworks"}),
    ],
)
def test_it_is_not_earned_by_less(feat, changes):
    play = PLAYS[feat]._replace(**changes)
    begin(play).run(*play.steps.split("; "), f"expect not feat {feat}")


def test_a_map_counts_none_unasked():
    game = begin(PLAYS["home"], counting="off")
    game.run("move e", "expect won")
    assert (game.world.feats, game.world.tallies) == ([], {})


def test_one_that_the_player_has_already_is_not_told_again():
    game = begin(PLAYS["by_feel"]._replace(setting={"past": Past(feats=("by_feel",))}))
    game.run("move e", "expect feat by_feel", 'expect not message "By Feel"')


def test_a_mod_adds_its_own_and_is_told_of_a_misspelling(tmp_path):
    (tmp_path / "feats.toml").write_text('[ratter]\nabout = "Rats."\non = "slay"\nof = ["ratt"]\n')
    with pytest.raises(InputError, match=r"feats.toml:4: \[ratter\] of: .*did you mean 'rat'"):
        load_content(data_folder(), [tmp_path])
