"""The game as a Gymnasium environment. Importing this registers it. See docs/api.md."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note("The environment is an extra: pip install 'tallowdeep[gym]'")
    raise

from roguelike.gym.controls import BUTTONS
from roguelike.gym.environment import Rewards, TallowdeepEnv
from roguelike.gym.sensors import PACK_COLUMNS, STATS

__all__ = ["BUTTONS", "PACK_COLUMNS", "STATS", "Rewards", "TallowdeepEnv"]

gymnasium.register("Tallowdeep-v0", f"{__name__}:TallowdeepEnv", max_episode_steps=100_000)
