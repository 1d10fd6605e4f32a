"""The environment."""

from collections.abc import Mapping
from operator import index
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

import gymnasium
import numpy as np
from numpy.typing import NDArray

from roguelike.api import Game, IllegalActionError, InputError, Task, Try
from roguelike.api.layers import Legend, legend_of
from roguelike.api.tasks import TaskOptions
from roguelike.base.errors import unknown
from roguelike.base.rng import MAX_SEED
from roguelike.gym import controls
from roguelike.gym.sensors import Arrays, sense, space_of
from roguelike.model.world import World

if TYPE_CHECKING:
    from roguelike.gym.pictures import Screen

Info = dict[str, Any]
MOST_RADIUS = 100


class Rewards(NamedTuple):
    """What each thing is worth."""

    depth: float = 1  # For each depth below the deepest so far.
    win: float = 10
    death: float = -1
    kill: float = 0
    ground: float = 0  # For each cell that is seen for the first time.
    illegal: float = 0  # For a button that the mask did not allow.


class TallowdeepEnv(gymnasium.Env[Arrays, int]):
    """A `Game` behind fixed arrays and buttons. It takes the options of a `Task`."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}
    game: Game  # From the first `reset` on.

    def __init__(
        self,
        render_mode: str | None = None,
        radius: int = 10,
        activities: bool = False,
        rewards: Rewards | Mapping[str, float] | None = None,
        tiles: bool = True,
        record: bool = False,
        **options: Unpack[TaskOptions],
    ) -> None:
        if render_mode not in (None, *(modes := self.metadata["render_modes"])):
            raise InputError(f"render_mode: {unknown('mode', str(render_mode), modes)}")
        if type(radius) is not int or not 1 <= radius <= MOST_RADIUS:
            raise InputError(f"radius: {radius!r} is not from 1 to {MOST_RADIUS}")
        self.render_mode, self.task = render_mode, Task(**options)
        self.rewards = rewards if isinstance(rewards, Rewards) else _rewards(rewards or {})
        self.action_space = gymnasium.spaces.Discrete(len(controls.BUTTONS))  # type: ignore[assignment]
        self.observation_space = space_of(self.task.content, radius)  # type: ignore[assignment]
        self._radius, self._activities, self._record = radius, activities, record
        self._tiles = tiles and render_mode == "rgb_array"
        self._screen: Screen | None = None
        self._cursor, self._mask = 0, np.zeros(len(controls.BUTTONS), np.int8)

    @property
    def legend(self) -> Legend:
        """What the numbers in the observations stand for."""
        return legend_of(self.task.content)

    @property
    def _world(self) -> World:
        """The true one, as a copy of what is known would double a step's cost. See tests/leaks."""
        return self.game._control.world

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Arrays, Info]:
        """Begin the game of that seed, or of the next that it leads to.

        With the option `game`, go on from a clone of that game instead.
        """
        super().reset(seed=seed)
        for name in (name for name in options or {} if name != "game"):
            raise InputError(f"options: {unknown('option', name, ['game'])}")
        if options:
            if not isinstance(saved := options["game"], Game):
                raise InputError("options: game must be a Game")
            if saved._control.world.content is not self.task.content:
                raise InputError("options: that game has other mods, so its numbers would differ")
            self.game = saved.clone()
        else:
            if seed is None or seed > MAX_SEED:
                seed = int(self.np_random.integers(MAX_SEED))
            self.game = Game(seed, self.task, record=self._record)
        self._cursor = controls.usual_target(self._world)
        return self._sensed(illegal=False)

    def step(self, action: int) -> tuple[Arrays, float, bool, bool, Info]:
        """Press a button. One that the mask does not allow does nothing, and takes no time."""
        if not hasattr(self, "game"):
            raise gymnasium.error.ResetNeeded("call reset before step")
        game, world, button = self.game, self._world, self._button(action)
        reward, legal = 0.0, bool(self._mask[button]) and not game.over
        if not legal:
            reward += self.rewards.illegal
        elif (cursor := controls.aimed(world, self._cursor, button)) is not None:
            self._cursor = cursor
        else:
            before = self._worth(world)
            game.act(Try(controls.action_of(world, self._cursor, button)))
            reward, self._cursor = self._worth(world) - before, controls.usual_target(world)
        seen, info = self._sensed(illegal=not legal)
        return seen, reward, game.over, False, info

    def _button(self, action: int) -> int:
        try:
            if 0 <= (button := index(action)) < len(controls.BUTTONS):
                return button
        except TypeError:
            pass
        cause = f"{action!r:.60}: an action is a number from 0 to {len(controls.BUTTONS) - 1}"
        raise IllegalActionError(cause, self.game.seed, self.game.turn)

    def _worth(self, world: World) -> float:
        rewards = self.rewards
        worth = rewards.depth * world.deepest + rewards.ground * world.hero.covered
        if outcome := self.game.outcome:
            worth += rewards.win if outcome == "won" else rewards.death
        if rewards.kill:
            worth += rewards.kill * world.kills
        return float(worth)

    def _sensed(self, illegal: bool) -> tuple[Arrays, Info]:
        game, world = self.game, self._world
        self._mask = controls.mask_of(world, self._cursor, self._activities)
        info = {
            "action_mask": self._mask.copy(),
            "illegal": illegal,
            "seed": game.seed,
            "won": game.outcome == "won",
        }
        return sense(world, self._cursor, self._radius), info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, for libraries that ask the environment for it."""
        return self._mask.astype(np.bool_)

    def render(self) -> Any:
        """The play screen: as text, or as pixels."""
        if self.render_mode is None:
            return None
        if self._screen is None:
            from roguelike.gym.pictures import Screen  # Only here, as few who train ever render.

            self._screen = Screen(self._tiles)
        draw = self._screen.text if self.render_mode == "ansi" else self._screen.pixels
        return draw(self.game._control)

    def __getstate__(self) -> dict[str, Any]:
        """A deep copy has a clone of the game, and makes a screen of its own."""
        return vars(self) | {"_screen": None}


def _rewards(given: Mapping[str, float]) -> Rewards:
    for name in (name for name in given if name not in Rewards._fields):
        raise InputError(f"rewards: {unknown('reward', name, Rewards._fields)}")
    return Rewards(**given)
