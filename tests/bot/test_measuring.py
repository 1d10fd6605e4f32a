"""The figures of tools/measure_fights.py, on fights small enough to count."""

import measure_fights
import pytest
from balance.fights import FightMeter

from roguelike.scenario.api import Playtest


@pytest.fixture
def measure(sparring):
    def measured(row, legend, *steps, more=""):
        sparring(abilities=more)
        legend = "\n".join(["@ = hero hp=40", *legend])
        test = Playtest(f"-- map --\n{row}\n-- legend --\n{legend}\n")
        meter = FightMeter(test.world)
        for step in steps:
            meter.note_turn()
            test.run(step)
        return meter.figures

    return measured


def test_a_windup_and_its_aftermath_are_announced_but_a_blow_is_not(measure):
    figures = measure("d@..L", ["L = lobber hunting", "d = post hunting"], *["wait"] * 7)
    assert figures.windups == {("lobber", "begun"): 1, ("lobber", "landed"): 1}
    assert figures.harm["the wind-up itself"] >= 4
    assert figures.harm["statuses that it gave"] == 3
    assert figures.harm[""] == figures.harmers["post"] > 0
    assert figures.hunters == {2: 7}


def test_a_dodged_windup_counts_only_for_the_ground_that_it_left(measure):
    figures = measure(".@..L", ["L = lobber hunting"], "wait", "move w", "wait", "move e", "keys y")
    assert figures.windups == {("lobber", "begun"): 1, ("lobber", "dodged"): 1}
    assert list(figures.harm) == ["ground that it left"]


def test_a_windup_that_follows_the_hero_has_landed(measure):
    figures = measure(".@..L", ["L = lobber hunting"], "wait", "move w", more="follows = true")
    assert figures.windups == {("lobber", "begun"): 1, ("lobber", "landed"): 1}


def test_burning_belongs_to_the_ground_that_began_it_and_only_lost_health_counts(measure):
    figures = measure("@..d", ["d = hot_coals, dummy status=stuck"], *["wait"] * 4)
    assert figures.damage == {"hot coals": 5}


def test_burning_that_no_terrain_began_is_not_terrain(measure):
    steps = "give cinder_staff", "use cinder_staff at 3,0", "wait", "wait"
    figures = measure("@..d", ["d = post"], *steps)
    assert list(figures.damage) == [""]


def test_the_report_gives_each_figure_with_its_sample(capsys):
    assert measure_fights.main(["--seeds", "1", "--jobs", "1", "--habit", "charge"]) == 0
    report = capsys.readouterr().out
    assert "Wins: 0.0% (0 of 1)" in report
    for figure in ("two or more hunters", "announced", "by terrain", "Wind-ups", "never used"):
        assert figure in report
