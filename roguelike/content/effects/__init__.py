"""The things that can happen to a cell, each with its keys, harmfulness, children and wording.

`rules/effects/` carries them out.
"""

from roguelike.content.effects.base import *  # noqa: F403
from roguelike.content.effects.nesting import *  # noqa: F403
from roguelike.content.effects.on_actors import *  # noqa: F403
from roguelike.content.effects.on_packs import *  # noqa: F403
from roguelike.content.effects.on_terrain import *  # noqa: F403
