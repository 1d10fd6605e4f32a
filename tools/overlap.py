"""How much two runs have in common: their monsters, and the landmarks of their first depths."""

import argparse
from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from statistics import mean

from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.loading import standard_content
from roguelike.content.mutations import mutation_of
from roguelike.mapgen.generate import generate, generate_level
from roguelike.mapgen.roster import threat
from roguelike.model.level import Level


def levels_of(content: Content, seed: int) -> list[Level]:
    """A seed's way down, on a route that is taken at random."""
    rng = Stream(seed, "route")
    usual = dict.fromkeys(content.region_at(depth) for depth in range(1, content.deepest + 1))
    route = [rng.choice(content.rivals(region)) for region in usual]
    return [generate_level(content, seed, d, route=route) for d in range(1, content.deepest + 1)]


def landmarks_of(content: Content, seed: int) -> set[str]:
    """The first depth's vaults and great rooms, and the squad that is put by its entrance."""
    plan = generate(content, seed, content.place_at(1)).plan
    return {
        *plan.vaults,
        *plan.centrepieces,
        *(squad.id for _, squad in plan.posts if squad.is_fixture),
    }


def shared(runs: Sequence[set[str]]) -> float:
    """Of what one run has, the share that another has too, averaged over pairs."""
    return mean(len(ours & theirs) / len(ours) for ours, theirs in permutations(runs, 2))


def main() -> None:
    """Print the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--runs", type=int, default=12, help="how many whole dungeons")
    parser.add_argument("--openings", type=int, default=60, help="how many first depths")
    options, content = parser.parse_args(), standard_content()
    if options.runs > 1:
        runs = [levels_of(content, options.first + n) for n in range(options.runs)]
        kinds = [[m.kind for level in run for m in level.monsters] for run in runs]
        met = [{kind.id for kind in run} for run in kinds]
        print(f"Monsters shared: {shared(met):.0%} of {mean(map(len, met)):.0f} kinds in a run")
        print(f"Mutants in a run: {mean(sum(bool(mutation_of(k)) for k in r) for r in kinds):.1f}")
        print(f"Threat in a run: {mean(sum(threat(k.base) for k in r) for r in kinds):.0f}")
    if options.openings > 1:
        found = [landmarks_of(content, options.first + n) for n in range(options.openings)]
        alike = mean(bool(ours & theirs) for ours, theirs in permutations(found, 2))
        name, count = Counter(name for each in found for name in sorted(each)).most_common(1)[0]
        print(f"Landmarks shared: {shared(found):.0%}; pairs with any in common: {alike:.0%}")
        print(f"Commonest landmark: {name}, on {count} of {len(found)} first depths")


if __name__ == "__main__":
    main()
