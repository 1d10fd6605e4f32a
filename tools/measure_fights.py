"""Has the bot play a game on each seed, and reports what the fights were made of.

python tools/measure_fights.py --seeds 1..200 --habit sidestep
"""

import argparse
import os
from collections import Counter
from functools import partial
from typing import Any, NamedTuple

from balance.fights import FightMeter, Figures
from balance.tally import Tally

from roguelike.bot.games import Result, in_parallel, new_game, play_out
from roguelike.bot.habits import HABITS, Habit
from roguelike.cli.batches import progress
from roguelike.content.loading import standard_content
from roguelike.maps.document import parse_range
from roguelike.model.commands import Command

FATES = ("landed", "dodged", "spoilt", "aimed elsewhere")
PARTS_SHOWN = 12


class Measured(NamedTuple):
    result: Result
    figures: Figures
    found: set[str]  # Items.
    used: set[str]


def measured(habit: Habit | None, seed: int) -> Measured:
    content = standard_content()
    game = new_game(content, seed, list(content.classes)[seed % len(content.classes)])
    meter, tally = FightMeter(game.world), Tally(game.world)

    def watch(command: Command) -> None:
        meter.note_turn()
        tally.watch(command)

    result = play_out(game, habit, watch)
    found, used = (
        {kind.id for kind in kinds if kind and kind.table == "items"}
        for kinds in (tally.appeared, tally.mattered)
    )
    return Measured(result, meter.figures, found, used)


def _share(part: int, whole: int) -> str:
    return f"{100 * part / max(whole, 1):.1f}% ({part} of {whole})"


def _parts(counts: Counter[Any]) -> str:
    parts = [(name, count) for name, count in counts.most_common() if name and count]
    shown = (f"{name} {100 * count / counts.total():.1f}%" for name, count in parts[:PARTS_SHOWN])
    return ", ".join(shown) or "none"


def _fates(windups: Counter[tuple[str, str]], monsters: set[str]) -> str:
    begun, *ended = (sum(windups[name, fate] for name in monsters) for fate in ("begun", *FATES))
    fates = ", ".join(f"{count} {fate}" for count, fate in zip(ended, FATES, strict=True))
    return f"{begun} begun, {fates}, {begun - sum(ended)} cut short"


def outcome_lines(results: list[Result]) -> list[str]:
    played = Counter(each.hero_class for each in results)
    won = Counter(each.hero_class for each in results if each.outcome == "won")
    deaths = [each for each in results if each.outcome == "died"]
    depths = sorted(Counter(each.depth for each in deaths).items())
    causes = Counter(each.cause for each in deaths).most_common()
    faults = [each for each in results if each.outcome in ("stuck", "crashed")]
    return [
        f"Wins: {_share(won.total(), len(results))}",
        *(f"  {name}: {_share(won[name], games)}" for name, games in sorted(played.items())),
        f"Deaths: {len(deaths)}",
        "  by depth: " + ", ".join(f"{depth}: {count}" for depth, count in depths),
        "  by cause: " + ", ".join(f"{cause} {count}" for cause, count in causes),
        f"Stuck or crashed: {len(faults)}",
        *(f"  seed {e.seed}, {e.hero_class}: {e.outcome} at {e.depth} {e.cause}" for e in faults),
    ]


def fight_lines(figures: Figures, each: bool) -> list[str]:
    turns, harm, damage = figures.hunters.total(), figures.harm.total(), figures.damage.total()
    by_terrain, unseen = damage - figures.damage[""], figures.unseen.total() - figures.unseen[""]
    monsters = {name for name, _ in figures.windups}
    return [
        f"Combat turns with two or more hunters: {_share(turns - figures.hunters[1], turns)}",
        f"Harm to the hero that was announced: {_share(harm - figures.harm[''], harm)}",
        f"  parts: {_parts(figures.harm)}",
        f"  all harm, by source: {_parts(figures.harmers)}",
        f"Damage to monsters by terrain: {_share(by_terrain, damage)}",
        f"  parts: {_parts(figures.damage)}",
        f"  out of the hero's sight: {_share(unseen, by_terrain)}",
        f"Wind-ups: {_fates(figures.windups, monsters)}",
        *(f"  {name}: {_fates(figures.windups, {name})}" for name in sorted(monsters) if each),
    ]


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("measure_fights", description=__doc__)
    parser.add_argument("--seeds", type=lambda text: parse_range(text, "seeds"), default="1..200")
    parser.add_argument("--habit", choices=HABITS)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--by-monster", action="store_true", help="list each one's wind-ups")
    arguments = parser.parse_args(argv)
    played = in_parallel(partial(measured, arguments.habit), arguments.seeds, arguments.jobs)
    games, figures = list(progress(played, "game", len(arguments.seeds))), Figures()
    for game in games:
        figures.add(game.figures)
    used = set[str]().union(*(game.used for game in games))
    found = Counter(name for game in games for name in game.found - used)
    idle = ", ".join(f"{name} {count}" for name, count in sorted(found.items()))
    results = [game.result for game in games]
    print("\n".join(outcome_lines(results) + fight_lines(figures, arguments.by_monster)))
    print(f"Items never used, and the games in which each was found: {idle or 'none'}")
    return int(any(result.outcome in ("stuck", "crashed") for result in results))


if __name__ == "__main__":
    raise SystemExit(main())
