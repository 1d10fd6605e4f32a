"""The figures as a picture."""

from collections import Counter
from pathlib import Path

from matplotlib.figure import Figure

from balance.report import WIN_RATE, WORST_KILLER, causes, deaths, on_the_way_down, win_rates
from balance.tally import Tallied
from roguelike.content.catalogue import Content

CAUSES_SHOWN = 15
BAR = "#b8651f"


def plot(games: list[Tallied], content: Content, path: Path) -> None:
    results = [game.result for game in games]
    figure = Figure(figsize=(13, 4.2), layout="constrained")
    wins, depths, killers = figure.subplots(1, 3, width_ratios=(3, 4, 3))
    figure.suptitle(f"{len(results)} games by the bot")

    rates = win_rates(results)
    wins.axhspan(*WIN_RATE, color="#e6efe0")
    wins.bar_label(wins.bar(list(rates), list(rates.values()), color=BAR), fmt="%.1f")
    wins.set(title="Wins by class, and the target band", ylabel="% of games")

    died = Counter(result.depth for result in deaths(on_the_way_down(games)))
    every = range(1, content.deepest + 1)
    depths.bar(every, [died[depth] for depth in every], color=BAR)
    depths.bar(len(every) + 2, len(deaths(results)) - died.total(), color=BAR)
    depths.set_xticks([*every, len(every) + 2], [*map(str, every), "climb"], fontsize=8)
    depths.set(title="Deaths by depth")

    shares = dict(list(causes(results).items())[:CAUSES_SHOWN])
    killers.barh(list(shares), list(shares.values()), color=BAR)
    killers.axvline(WORST_KILLER, color="grey", linestyle=":")
    killers.invert_yaxis()
    killers.set(title="Commonest causes, and the limit", xlabel="% of deaths")
    figure.savefig(path, dpi=90)
