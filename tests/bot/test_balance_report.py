from balance.plots import plot
from balance.report import lines_of, missed_targets
from balance.tally import Tallied, tallied
from balance.variety import figures
from PIL import Image

from roguelike.bot.games import Result


def balanced():
    """A quarter win, and the deaths are spread over every region and ten causes."""
    return [
        Result(n, "warden", "died" if n % 4 else "won", 1 + n % 20, 100, f"cause {n // 8}")
        for n in range(80)
    ]


def test_each_missed_target_is_named(content):
    assert missed_targets(balanced(), content) == []
    results = [Result(n, "warden", "died", 1, 9, "a goblin") for n in range(9)]
    results.append(Result(9, "prowler", "stuck", 3, 9, ""))
    assert missed_targets(results, content)[:4] == [
        "Missed: warden wins 0.0%",
        "Missed: prowler wins 0.0%",
        "Missed: a goblin causes 100.0% of deaths",
        "Missed: nobody dies in The Rootways",
    ]
    assert missed_targets(results, content)[-1] == "Missed: seed 9 as prowler stuck"


def test_content_that_never_appears_or_matters_is_listed(content):
    everything = {(table, name) for table, kinds in content.tables.items() for name in kinds}
    seen = everything - {("monsters", "jackal")}
    game = Tallied(balanced()[1], seen, seen - {("items", "dart")})
    assert lines_of([game], content)[4:] == [
        "Never appears, in monsters: jackal",
        "Never matters, in items: dart",
    ]


def test_deaths_on_the_way_home_are_counted_apart(content):
    dead, won = Result(1, "warden", "died", 4, 9, "x", 2), Result(2, "warden", "won", 0, 9, "")
    lines = lines_of([Tallied(each, set(), set(), 20, True, 700) for each in (dead, won)], content)
    assert lines[2].startswith("Deaths: The Undercroft 0,")
    assert lines[4:7] == [
        "Out of fuel, of those at depth 9: 1 of 2",
        "Median food at the last depth: 700 turns",
        "Died on the way home: 1 of 2",
    ]


def test_a_real_game_is_tallied_and_plotted(content, tmp_path):
    game = tallied((1, "warden"))
    assert {("items", "maul"), ("statuses", "poised")} <= game.mattered < game.appeared
    plot(
        [game, *(Tallied(each, set(), set()) for each in balanced())],
        content,
        tmp_path / "balance.png",
    )
    with Image.open(tmp_path / "balance.png") as picture:
        assert len(picture.getcolors(10**6)) > 10


def test_the_figures_of_variety(content):
    def game(seed, outcome, talents, weapon):
        result = Result(seed, "warden", outcome, 18, 9, "", path="bailiff", weapon=weapon)
        result.talents, result.met = talents, ["rat", f"rare {seed}", f"odd {seed}", "goblin"]
        return Tallied(result, set(), set(), 18)

    games = [game(1, "won", ["a", "b", "c"], "maul"), game(2, "died", ["a", "d", "e"], "pike")]
    assert figures(games, content) == [
        ("Path bailiff wins 50.0% (1 of 2)", False),
        ("Two of 2 deep runs share 33.3% of talents and relics", True),
        ("Two of 2 deep runs share 50.0% of monsters", False),
        ("The commonest weapon is maul: 50.0% (1 of 2)", False),
    ]
