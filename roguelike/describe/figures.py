"""What effects come to in numbers, and what of that an entry's own `about` leaves to be said."""

from functools import cache

from roguelike.base.grammar import sentence, so_many
from roguelike.content import effects as e
from roguelike.content.effects import Effects, unfolded
from roguelike.describe.effects import effects_text
from roguelike.describe.redundancy import gives_figures, is_said, new_figures, overlap

FIGURES: dict[type, str] = {
    e.Harm: "damage {0.amount}",
    e.Shock: "damage {0.amount}",
    e.Drain: "drains {0.amount}",
    e.Smite: "a sure blow at {0.percent}%",
    e.Heal: "heals {0.percent}%",
    e.Toughen: "full health +{0.amount}",
    e.Feed: "feeds you for {0.turns} turns",
    e.Refuel: "fuel +{0.turns}",
    e.Push: "pushes {0.distance}",
    e.Pull: "pulls {0.distance}",
    e.Chain: "jumps {0.jumps}",
    e.Chance: "{0.percent}% of the time",
    e.Noise: "heard for {0.loudness} cells",
    e.Blast: "radius {0.radius}",
    e.Bolt: "range {0.range}",
    e.Dig: "range {0.range}",
}


@cache
def numbers(effects: Effects, about: str = "", ranged: bool = True) -> str:
    """'Damage 6-11, radius 1, range 12.', less those that `about` gives."""
    figures = [each for each in _figures(effects) if ranged or not each.startswith("range ")]
    return sentence(new_figures(about, *figures))


def covers(about: str, effects: Effects) -> bool:
    """An `about` that shares nothing with the effects is only flavour."""
    return overlap(" ".join([effects_text(effects), *_figures(effects)]), about) > 0


def statuses_explained(effects: Effects, said: str) -> list[str]:
    named = dict.fromkeys(each.status for each in unfolded(effects) if isinstance(each, e.Inflict))
    return [
        f"{status.name.capitalize()}: {status.about}"
        for status in named
        if status.about and not (is_said(status.about, said) or gives_figures(said, status.about))
    ]


def _figures(effects: Effects) -> list[str]:
    """What happens comes before how far it reaches."""
    every = list(unfolded(effects))
    reaches = [each for each in every if isinstance(each, e.Blast | e.Bolt)]
    return [
        f"{each.status.name} for {so_many(each.turns, 'turn')}"
        if isinstance(each, e.Inflict)
        else FIGURES[type(each)].format(each)
        for each in [*(each for each in every if each not in reaches), *reversed(reaches)]
        if isinstance(each, e.Inflict) or type(each) in FIGURES
    ]
