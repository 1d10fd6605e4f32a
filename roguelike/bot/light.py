"""What the bot does about fuel, the Gloom, lamps and the prize's flame."""

from roguelike.api import Use
from roguelike.api.model import Command, Mask, grown
from roguelike.api.queries import (
    GLOOM_FULL,
    GLOOM_SEEN,
    beam_cells,
    fuel_carried,
    gloom,
    is_lit_by_terrain,
    lamp_cost,
    torch_to_tend,
    worth_as_food,
)
from roguelike.bot.movement import Walker
from roguelike.bot.observation import Observation
from roguelike.bot.relics import SEES_WITHOUT_FLAME

DARK_UP_TO = 75  # The Gloom at which one who sees in the dark lights a flame all the same.
RESTS_DARK_UP_TO = 50
LAMP_WORTH_GLOOM, LAMP_NEEDED_AT = 30, 70
RESERVE, PLENTY = 150, 650  # Fuel to keep after lighting a lamp: for the Gloom, or for later.
LAMP_DETOUR, LIGHT_DETOUR = 10, 8  # Cells.


def sees_in_dark(obs: Observation) -> bool:
    """Whether the hero can get about with no flame."""
    return obs.hero.traits.night_sight >= SEES_WITHOUT_FLAME


def wants_flame(obs: Observation, resting: bool) -> bool:
    """Whether a flame is worth its fuel just now. The Gloom is there to be spent."""
    level = gloom(obs.world)
    if resting:
        return level >= RESTS_DARK_UP_TO and (
            obs.hero.traits.shaded or not is_lit_by_terrain(obs.level, obs.here)
        )
    return level >= DARK_UP_TO or not sees_in_dark(obs)


def tend_flame(obs: Observation, wanted: bool) -> Command | None:
    """Light the most spent torch or douse the flame, to match what is `wanted`."""
    hero = obs.hero
    if flame := obs.flame:
        return None if wanted or obs.ember else Use(flame.letter)
    torches = [item for item in obs.pack if item.kind.fuel]
    if not wanted or not torches or obs.level.memory.at(obs.here).deep:
        return None
    torch = min(torches, key=lambda item: item.fuel)
    return Use(torch.letter) if torch.count == 1 or not hero.pack_is_full else None


def is_short(obs: Observation) -> bool:
    """Whether it is time to take the stairs, and leave the rest of the depth unseen."""
    level = gloom(obs.world)
    return level >= GLOOM_FULL or (level >= GLOOM_SEEN and not fuel_carried(obs.hero))


def go_to_light(obs: Observation, walker: Walker) -> Command | None:
    """A step towards a place close by where resting would cost neither fuel nor Gloom."""
    level, view = obs.level, obs.level.view
    if not obs.world.gloom_acts or obs.ember or is_lit_by_terrain(level, obs.here):
        return None
    if obs.hero.traits.shaded:
        return None
    box = obs.grid.around(obs.here, LIGHT_DETOUR)

    def lit() -> Mask:
        found = obs.grid.mask_of([])
        found[box] = view.visible[box] & (view.lamp_light[box] + view.glow[box] > 0)
        found.put(beam_cells(obs.around, obs.here, LIGHT_DETOUR), True)
        return found & level.memory.where("bare")

    step = walker.head_for(obs, "light", lit)
    return step if len(walker.route) <= 2 * LIGHT_DETOUR else None


def light_lamp(obs: Observation, walker: Walker) -> Command | None:
    """Go and light a lamp: any that is known if the Gloom presses, or one in passing if it can."""
    level, meter = obs.level, gloom(obs.world)
    cold = obs.cells_with("is_cold_lamp")
    if meter < LAMP_NEEDED_AT and not walker.is_bound_for("lamp"):
        cold = [cell for cell in cold if obs.grid.distance(cell, obs.here) <= LAMP_DETOUR]
    if not cold or obs.ember or not obs.world.gloom_acts:
        return None
    fuel = fuel_carried(obs.hero)
    spare = 0 if meter >= LAMP_NEEDED_AT else RESERVE if meter >= LAMP_WORTH_GLOOM else PLENTY
    spare = min(spare, RESERVE) if obs.hero.traits.on_lamp else spare
    if fuel <= spare:
        return None
    swimming = level.memory.at(obs.here).deep  # No flame can be lit here, but one can be ashore.
    on_its_way = swimming and walker.is_bound_for("lamp")
    if not (obs.flame or on_its_way or tend_flame(obs, wanted=True)):
        return None
    lamps = [cell for cell in cold if fuel > spare + lamp_cost(obs.hero, level.memory.at(cell))]
    beside = [cell for cell in lamps if obs.grid.distance(cell, obs.here) == 1]
    if beside and (obs.flame or not swimming):
        return obs.step_to(beside[0]) if obs.flame else tend_flame(obs, wanted=True)

    def stands() -> Mask:
        return grown(obs.grid.mask_of(lamps)) & ~level.memory.where("deep")

    return walker.head_for(obs, "lamp", stands) if lamps else None


def feed_ember(obs: Observation) -> Command | None:
    """Feed the prize whatever it has room for."""
    prize, food = obs.ember, torch_to_tend(obs.world)
    if prize and food and prize.fuel + worth_as_food(food) <= prize.kind.fuel:
        return Use(food.letter)
    return None
