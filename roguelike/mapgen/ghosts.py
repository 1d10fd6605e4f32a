"""The player's dead heroes: which a run can meet, and putting one where they fell."""

import re

from msgspec import structs

from roguelike.base.distance import UNREACHED
from roguelike.base.fov import field_of_view
from roguelike.base.geometry import Cell, grown
from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.shapes import neighbour_counts
from roguelike.mapgen.side_levels import STAND_IN
from roguelike.maps.vaults import vault_map
from roguelike.model.actor import Actor
from roguelike.model.level import Level
from roguelike.model.past import AT_REST, Forebear, Past
from roguelike.model.wiring import Clause, EventLine, Frame, Wiring

MEETING = "where_they_fell"  # The vault that has the ghosts' kinds and words.
LABEL = "G"
IN_SIGHT = 14  # Cells from the stairs, within which its glow is seen on arriving.
LEEWAY = 3  # Steps beyond the nearest spot that would do.


def deal_ghosts(past: Past, seed: int) -> list[Forebear]:
    """The last hero to die, and one from another depth. Those at rest are left in peace."""
    dead = [each for each in past.forebears if each.depth and not (each.won or each.at_rest)]
    others = [each for each in dead if each.depth != dead[0].depth]
    return dead[:1] + ([Stream(seed, "ghosts").choice(others)] if others else [])


def place_ghost(level: Level, plan: LevelPlan, past: Past, seed: int) -> None:
    """Put on a new level whoever is dealt to its depth and region, if it has open ground."""
    content, place = level.terrain.content, level.place
    here = (place.id, place.region.id)
    forebear = next((f for f in deal_ghosts(past, seed) if (str(f.depth), f.region) == here), None)
    if forebear is None or MEETING not in content.vault_files:
        return
    meeting = vault_map(content, MEETING)
    kinds = [each.actor.kind for each, _ in meeting.legend.get(LABEL, ()) if each.actor]
    suited = [kind for kind in kinds if kind.depths.low <= place.depth <= kind.depths.high] or kinds
    if not (suited and (cells := open_spots(level, plan))):
        return
    ghost = level.spawn(suited[0], Stream(seed, f"ghost {place.id}").choice(cells))
    ghost.name, ghost.summoned = f"the ghost of {forebear.name}", True  # Its death earns nothing.
    killer = killer_of(content, forebear)
    lines = tuple(_personal(line, forebear, killer) for line in meeting.events)
    width = level.grid.width
    frame = Frame(ghost.cell - width - 1, 1, width, 3, 3)
    wiring = Wiring(f"{MEETING}.map", frame, lines, is_vault=True)
    wiring.cast(ghost, LABEL)
    level.wirings.append(wiring)


def blamed(content: Content, cause: str) -> ActorKind | None:
    """The kind of monster that a cause of death names, less any mutation."""
    kinds = (kind for kind in content.monsters.values() if f" {cause}".endswith(f" {kind.name}"))
    return max(kinds, key=lambda kind: len(kind.name), default=None)


def killer_of(content: Content, forebear: Forebear) -> ActorKind | None:
    """What killed them, if it is a common monster that can fight anywhere."""
    kind = blamed(content, forebear.cause)
    if kind is None or kind.boss or kind.named or kind.confined or kind.of_gloom or kind.peaceful:
        return None
    return kind if kind.depths.low <= forebear.depth else None  # Not one that came from below.


def open_spots(level: Level, plan: LevelPlan) -> list[Cell]:
    """Cells with free floor all round, so that a ghost blocks no way. Best is by the stairs."""
    terrain = level.terrain
    steps = plan.steps_from(level.entrance, terrain.routes)
    ground = plan.ground() & terrain.routes & (steps != UNREACHED)
    ground.put([*level.items, *level.occupants], False)
    spots = ground & (neighbour_counts(ground) == 8) & ~plan.reserved
    safe = ~grown(terrain.where("hazard") | terrain.where("stairs"))
    box, in_line = field_of_view(level.grid, terrain.where("transparent"), level.entrance, IN_SIGHT)
    seen = plan.blank()
    seen[box] = in_line
    for wanted in (safe, seen, ~plan.kept_clear):
        spots = spots & wanted if (spots & wanted).any() else spots
    if spots.any():
        spots &= steps <= steps[spots].min() + LEEWAY
    if (bare := spots & terrain.where("bare")).any():
        spots = bare
    return level.grid.cells_where(spots)


def _personal(line: EventLine, forebear: Forebear, killer: ActorKind | None) -> EventLine:
    """A line for this hero. It is parsed already, so that a name can only ever be text."""
    answers = [each for each in line.answers if killer or not any(map(_is_killer, each.actions))]
    return structs.replace(
        line,
        actions=tuple(_action(action, forebear, killer) for action in line.actions),
        answers=tuple(_personal(answer, forebear, killer) for answer in answers),
    )


def _is_killer(action: Clause) -> bool:
    return action.actor is not None and action.actor.kind.id == STAND_IN


def _action(action: Clause, forebear: Forebear, killer: ActorKind | None) -> Clause:
    if (action.verb, action.name) == ("set", AT_REST):
        return structs.replace(action, name=forebear.rest_flag)
    if killer and action.actor and _is_killer(action):
        actor = Actor.new(action.actor.id, killer, action.actor.cell)
        actor.mind, actor.summoned, actor.pack = action.actor.mind, True, []  # It leaves nothing.
        actor.refresh()
        return structs.replace(action, actor=actor)
    words = {"name": forebear.name, "class": forebear.hero_class, "cause": forebear.cause}
    text, *others = (
        re.sub("<(name|class|cause)>", lambda found: words[found[1]], each)
        for each in (action.text, *action.others)
    )
    return structs.replace(action, text=text, others=tuple(others))
