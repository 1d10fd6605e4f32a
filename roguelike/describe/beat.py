"""The beat and its machinery, in words."""

from roguelike.base.geometry import COMPASS
from roguelike.base.grammar import lines, so_many
from roguelike.content.terrain import TerrainKind
from roguelike.model.world import World
from roguelike.rules import beat
from roguelike.rules.perception import visible_monsters

CRUSHING = "The beat is about to fall, and would catch you there."


def beat_matters(world: World, in_view: bool = False) -> bool:
    """Whether the hero knows of machinery here, or sees it, or of anyone who keeps the beat."""
    level = world.level
    if level.terrain.has_machinery:
        known = level.view.visible if in_view else level.known
        if (level.memory.where("is_machine") & known).any():
            return True
    return any(actor.traits.on_beat for actor in (world.hero, *visible_monsters(world)))


def beat_label(world: World) -> str:
    """'Beat in 3 turns'."""
    left = beat.turns_to_beat(world)
    return "Beat this turn" if left == 1 else f"Beat in {so_many(left, 'turn')}"


def machine_rules(kind: TerrainKind) -> str:
    """What machinery does on the beat, apart from its `on_beat`."""
    if not kind.is_machine:
        return ""
    after = kind.beats_to
    return lines(
        f"The beat falls every {beat.BAR} turns.",
        f"On the beat it carries you {COMPASS[kind.conveys]}, and on along the track, for up to"
        f" {beat.CARRIED_CELLS} cells."
        if kind.conveys
        else "",
        "On the beat it opens." if after and after.walkable and not kind.walkable else "",
        "On the beat it shuts, unless anything is in it." if after and not after.walkable else "",
        "A monster that is pushed onto it loses a turn." if kind.moves_actors else "",
    )
