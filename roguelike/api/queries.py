"""The rules' own questions, to put to `Observation.world`. None changes the game.

This is of the API's advanced layer, whose names may change between releases. See docs/api.md.
"""

from roguelike.control.draughts import blown_harm
from roguelike.control.flames import torch_to_tend
from roguelike.control.forecast import forecast
from roguelike.control.intents import Stop
from roguelike.control.pacing import paced
from roguelike.control.pathfinding import (
    Safety,
    beside_suspect_walls,
    is_choking,
    is_near_explosive,
    is_safe,
    known_stairs,
    next_along,
    route_to,
    safe_ground,
    step_along,
)
from roguelike.control.plans import plan_at, usual_plan
from roguelike.control.waiting import ends_by_waiting, is_mark_to_stay_on
from roguelike.control.warnings import peril_of_step
from roguelike.control.wax import step_to_firm_ground, would_melt_footing
from roguelike.rules import odds
from roguelike.rules.abilities import followed, why_unusable
from roguelike.rules.airflow import downwind, upwind
from roguelike.rules.beams import beam_cells, flashed, seen_rays, swung
from roguelike.rules.beat import BAR, ride, turns_to_beat, usual_speed
from roguelike.rules.choices import DECLINE, on_offer
from roguelike.rules.choices import options as choice_options
from roguelike.rules.choices import pending as pending_choice
from roguelike.rules.draughts import plume, throws_sparks
from roguelike.rules.effects.footprint import (
    Aim,
    Footprint,
    ability_footprint,
    footprint,
    throw_footprint,
)
from roguelike.rules.effects.on_draughts import lanes_reversed
from roguelike.rules.effects.on_places import is_movable
from roguelike.rules.effects.pushing import ROLL_FORCE, roll_path, slam_damage
from roguelike.rules.ember import worth_as_food
from roguelike.rules.equipment import ROOM as SLOT_ROOM
from roguelike.rules.fire import fuel_carried
from roguelike.rules.footing import hurts_to_stand_on, is_walled
from roguelike.rules.gloom import FULL as GLOOM_FULL
from roguelike.rules.gloom import SEEN as GLOOM_SEEN
from roguelike.rules.gloom import gloom
from roguelike.rules.habits import habits_seen
from roguelike.rules.inventory import POTENCY_PER_BONUS
from roguelike.rules.lamps import cost as lamp_cost
from roguelike.rules.light import is_lit_by_terrain
from roguelike.rules.movement import struck_by_step
from roguelike.rules.perception import (
    is_lit,
    is_seen,
    marked_cells,
    seen_at,
    visible_foes,
    visible_monsters,
    windup_cells,
)
from roguelike.rules.recovery import HUNGRY, mends_to
from roguelike.rules.side_doors import side_beyond, turns_left
from roguelike.rules.trade import (
    IDENTIFY_FEE,
    UNBIND_FEE,
    asking_price,
    is_smithy,
    points_moved,
    reforge_fee,
    reforged,
)
from roguelike.rules.trade import offer as shop_offer
from roguelike.rules.trajectory import Surroundings
from roguelike.rules.wax import is_firm

__all__ = [
    "BAR", "DECLINE", "GLOOM_FULL", "GLOOM_SEEN", "HUNGRY", "IDENTIFY_FEE", "POTENCY_PER_BONUS",
    "ROLL_FORCE", "SLOT_ROOM", "UNBIND_FEE", "Aim", "Footprint", "Safety", "Stop", "Surroundings",
    "ability_footprint", "asking_price", "beam_cells", "beside_suspect_walls", "blown_harm",
    "choice_options", "downwind", "ends_by_waiting", "flashed", "followed", "footprint", "forecast",
    "fuel_carried", "gloom", "habits_seen", "hurts_to_stand_on", "is_choking", "is_firm", "is_lit",
    "is_lit_by_terrain", "is_mark_to_stay_on", "is_movable", "is_near_explosive", "is_safe",
    "is_seen", "is_smithy", "is_walled", "known_stairs", "lamp_cost", "lanes_reversed",
    "marked_cells", "mends_to", "next_along", "odds", "on_offer", "paced", "pending_choice",
    "peril_of_step", "plan_at", "plume", "points_moved", "reforge_fee", "reforged", "ride",
    "roll_path", "route_to", "safe_ground", "seen_at", "seen_rays", "shop_offer", "side_beyond",
    "slam_damage", "step_along", "step_to_firm_ground", "struck_by_step", "swung",
    "throw_footprint", "throws_sparks", "torch_to_tend", "turns_left", "turns_to_beat", "upwind",
    "usual_plan", "usual_speed", "visible_foes", "visible_monsters", "why_unusable", "windup_cells",
    "worth_as_food", "would_melt_footing",
]  # fmt: skip
