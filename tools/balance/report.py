"""The figures in words, and the targets that they are held to."""

from collections import Counter
from statistics import median

from balance.tally import Tallied
from roguelike.bot.games import Result
from roguelike.content.catalogue import Content

WIN_RATE = (10, 40)
WORST_KILLER = 15  # As a percentage of all deaths.
DRY_FROM_DEPTH = 9
TABLES = ("monsters", "items", "runes", "statuses", "abilities", "talents", "paths")


def win_rates(results: list[Result]) -> dict[str, float]:
    played = Counter(result.hero_class for result in results)
    won = Counter(result.hero_class for result in results if result.outcome == "won")
    return {name: 100 * won[name] / games for name, games in played.items()}


def deaths(results: list[Result]) -> list[Result]:
    return [result for result in results if result.outcome == "died"]


def causes(results: list[Result]) -> dict[str, float]:
    """Each one's percentage of the deaths, commonest first."""
    counted = Counter(result.cause for result in deaths(results))
    return {cause: 100 * count / counted.total() for cause, count in counted.most_common()}


def deaths_by_region(results: list[Result], content: Content) -> dict[str, int]:
    counted = Counter(
        content.region_at(r.depth, content.route_of(r.route)) for r in deaths(results)
    )
    return {
        region.name: counted[region]
        for region in content.regions.values()
        if region.depths.low
        if not region.instead_of or any(region.id in result.route for result in results)
    }


def missed_targets(results: list[Result], content: Content) -> list[str]:
    low, high = WIN_RATE
    monsters = {kind.one for kind in content.monsters.values()}
    rates, shares = win_rates(results).items(), causes(results).items()
    regions = deaths_by_region(results, content).items()
    return [
        *(f"Missed: {name} wins {rate:.1f}%" for name, rate in rates if not low <= rate <= high),
        *(
            f"Missed: {cause} causes {share:.1f}% of deaths"
            for cause, share in shares
            if cause in monsters and share > WORST_KILLER
        ),
        *(f"Missed: nobody dies in {name}" for name, count in regions if not count),
        *(
            f"Missed: seed {each.seed} as {each.hero_class} {each.outcome} {each.cause}".rstrip()
            for each in results
            if each.outcome in ("stuck", "crashed")
        ),
    ]


def light_lines(games: list[Tallied]) -> list[str]:
    """How scarce fuel and food were, and how the way home went, if anybody got so far."""
    dry = [bool(game.result.ran_dry) for game in games if game.deepest >= DRY_FROM_DEPTH]
    food = [game.food_at_bottom for game in games if game.food_at_bottom is not None]
    lost = [game.result.outcome == "died" for game in games if game.took_ember]
    lines = [f"Out of fuel, of those at depth {DRY_FROM_DEPTH}: {sum(dry)} of {len(dry)}"] * bool(
        dry
    )
    lines += [f"Median food at the last depth: {median(food):,.0f} turns"] if food else []
    return lines + [f"Died on the way home: {sum(lost)} of {len(lost)}"] * bool(lost)


def on_the_way_down(games: list[Tallied]) -> list[Result]:
    """A death with the Ember belongs to the climb, not to the depth that its level stands for."""
    return [game.result for game in games if not game.took_ember]


def lines_of(games: list[Tallied], content: Content) -> list[str]:
    results = [game.result for game in games]
    commonest = list(causes(results).items())[:10]
    regions = deaths_by_region(on_the_way_down(games), content).items()
    lines = [
        f"{len(results)} games, {len(deaths(results))} deaths",
        "Wins: " + ", ".join(f"{name} {rate:.1f}%" for name, rate in win_rates(results).items()),
        "Deaths: " + ", ".join(f"{name} {count}" for name, count in regions),
        "Causes: " + ", ".join(f"{cause} {share:.1f}%" for cause, share in commonest),
        *light_lines(games),
    ]
    appeared = set().union(*(game.appeared for game in games), [("monsters", "hero")])
    mattered = set().union(*(game.mattered for game in games), [("monsters", "hero")])
    for table in TABLES:
        ids = [(table, name) for name in content.tables[table]]
        absent = [key[1] for key in ids if key not in appeared]
        idle = [key[1] for key in ids if key in appeared and key not in mattered]
        lines += [f"Never appears, in {table}: {', '.join(absent)}"] if absent else []
        lines += [f"Never matters, in {table}: {', '.join(idle)}"] if idle else []
    return lines
