"""How much one run differs from the next, and whether each path and route is a fair choice."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import combinations
from statistics import mean
from typing import NamedTuple

from balance.tally import Tallied
from roguelike.bot.games import Result
from roguelike.content.catalogue import Content
from roguelike.content.regions import Region

DEEP = 17  # A run is deep once it has reached this depth.
PATH_WINS = (10, 45)
MOST_SHARED_BUILD, MOST_SHARED_MONSTERS, COMMONEST_WEAPON = 40, 50, 25
MOST_DEADLY = 2  # Times its rival.


class Figure(NamedTuple):
    text: str
    met: bool = True


def figures(games: list[Tallied], content: Content) -> list[Figure]:
    """Each figure that these games are enough to give."""
    deep = [game.result for game in games if game.deepest >= DEEP]
    return [*_paths([game.result for game in games]), *_sameness(deep), *_routes(games, content)]


def _share(part: int, whole: int) -> str:
    return f"{100 * part / whole:.1f}% ({part} of {whole})"


def _paths(results: list[Result]) -> Iterable[Figure]:
    played = Counter((result.hero_class, result.path) for result in results if result.path)
    won = Counter(result.path for result in results if result.outcome == "won")
    for (_, path), count in sorted(played.items()):
        fair = PATH_WINS[0] <= 100 * won[path] / count <= PATH_WINS[1]
        yield Figure(f"Path {path} wins {_share(won[path], count)}", fair)


def _shared(pairs: list[tuple[Result, Result]], of: Callable[[Result], list[str]]) -> float:
    """The percentage of what a run had that the other of a pair had too, on average."""
    both = [(set(of(one)), set(of(other))) for one, other in pairs]
    return mean(200 * len(a & b) / max(len(a) + len(b), 1) for a, b in both)


def _sameness(deep: list[Result]) -> Iterable[Figure]:
    pairs = [(one, other) for one, other in combinations(deep, 2) if one.seed != other.seed]
    if of_a_class := [pair for pair in pairs if pair[0].hero_class == pair[1].hero_class]:
        build = _shared(of_a_class, lambda result: result.talents + result.relics)
        told = f"Two of {len(deep)} deep runs share"
        yield Figure(f"{told} {build:.1f}% of talents and relics", build < MOST_SHARED_BUILD)
        met = _shared(pairs, lambda result: result.met)
        yield Figure(f"{told} {met:.1f}% of monsters", met < MOST_SHARED_MONSTERS)
        (weapon, count), *_ = Counter(result.weapon for result in deep).most_common(1)
        rare = 100 * count < COMMONEST_WEAPON * len(deep)
        yield Figure(f"The commonest weapon is {weapon}: {_share(count, len(deep))}", rare)


def _routes(games: list[Tallied], content: Content) -> Iterable[Figure]:
    for usual in (region for region in content.regions.values() if not region.instead_of):
        rivals = content.rivals(usual)
        for what, at_boss in (("Deaths", False), ("Deaths on the boss's depth", True)):
            tolls = {region: _toll(games, region, at_boss) for region in rivals}
            if len(rivals) > 1 and all(came for _, came in tolls.values()):
                rates = [died / came for died, came in tolls.values()]
                told = ", ".join(f"{region.id} {_share(*toll)}" for region, toll in tolls.items())
                yield Figure(f"{what}: {told}", max(rates) <= MOST_DEADLY * min(rates))
    if routes := {tuple(game.result.route) for game in games if game.result.outcome == "won"} - {
        ()
    }:
        yield Figure(f"Routes that were won: {len(routes)}")


def _toll(games: list[Tallied], region: Region, at_boss: bool) -> tuple[int, int]:
    """How many died on the way down through a region or its last depth, and how many came."""
    first, last = region.depths.high if at_boss else region.depths.low, region.depths.high
    came = [game for game in games if region.id in game.result.route and game.deepest >= first]
    fell = [game for game in came if game.result.outcome == "died" and game.deepest <= last]
    return sum(not game.took_ember for game in fell), len(came)
