"""Ways to change a world in which the hero could tell no difference."""

from roguelike.base.rng import Stream
from roguelike.model.actor import AiState
from roguelike.model.item import Item
from roguelike.rules.perception import can_see
from roguelike.rules.sight import SECRETS_SHOW_WITHIN


def shines(actor):
    return actor.traits.lights or any(item.light for item in actor.pack)


def free_cells(world, beyond):
    """Nearest first, since a leak is likeliest close by."""
    level, here = world.level, world.hero.cell
    cells = level.grid.cells_where(level.terrain.where("bare"))
    gaps = {cell: level.grid.distance(here, cell) for cell in cells}
    return sorted((c for c in cells if gaps[c] > beyond and level.is_free(c)), key=gaps.get)


def monsters(world, rng):
    level, content = world.level, world.content
    cells = free_cells(world, max(world.hero.traits.senses, 1))
    dark = [cell for cell in cells if not level.view.visible_at[cell]][:60]
    for monster in list(level.monsters):
        if not (can_see(world, monster) or shines(monster) or monster.windup):
            if dark and (monster.kind.boss or rng.random() < 0.5):
                level.move(monster, dark.pop(rng.randrange(len(dark))))
            else:
                level.dismiss(monster)
    lit = [cell for cell in cells if level.view.visible_at[cell]]
    for cell in dark[:3] + lit[:1] + rng.sample(lit[1:], min(len(lit[1:]), 4)):
        goblin = level.spawn(content.monsters["goblin"], cell)
        goblin.mind = AiState.HUNTING
        if cell in lit:
            goblin.statuses[content.statuses["invisible"]] = 99
            goblin.refresh()


def secrets(world, rng):
    """A secret is disguised as its neighbours, so new ones go where those are all alike."""
    level, terrain, grid = world.level, world.level.terrain, world.level.grid
    for cell in level.secrets:
        truth, seems = terrain.at(cell), level.memory.at(cell)
        if level.known.flat[cell] and (truth.transparent, truth.glow) == (
            seems.transparent, seems.glow,
        ) and not seems.light:  # fmt: skip
            terrain.set(cell, seems)
    level.secrets = [cell for cell in level.secrets if terrain.at(cell).disguise]
    kinds = world.content.terrain_kinds
    for guise, plain in (("floor", terrain.floor), ("wall", terrain.wall)):
        inner = level.known & (terrain.indexes == world.content.terrain_index[plain])
        inner[[0, -1], :] = inner[:, [0, -1]] = False
        cells = [
            cell
            for cell in grid.cells_where(inner)
            if grid.distance(cell, world.hero.cell) > SECRETS_SHOW_WITHIN
            and cell not in level.occupants
        ]
        for cell in rng.sample(cells, len(cells) // 3):
            near = [terrain.at(each) for each in grid.neighbours(cell)]
            if near.count(plain) >= 5 and not any(kind.disguise for kind in near):
                terrain.set(cell, rng.choice([kind for kind in kinds if kind.disguise == guise]))
                level.secrets.append(cell)


def terrain(world, rng):
    """Only for what lets the same light through, since light that goes round a corner is seen."""
    level, kinds = world.level, world.content.terrain
    others = [kinds[name] for name in ("chasm", "deep_water", "grass", "bog", "plate", "gate")]
    unseen = [cell for cell in free_cells(world, 1) if not level.view.visible_at[cell]]
    for cell in rng.sample(unseen, len(unseen) // 2):
        ground = level.terrain.at(cell)
        if ground.transparent and not (ground.glow or ground.light) and _is_apart(level, cell):
            level.terrain.set(cell, rng.choice(others))
    for gas in ("poison_gas", "firedamp") if unseen else ():
        level.terrain.add_gas(rng.sample(unseen, len(unseen) // 4), kinds[gas], 200)


def _is_apart(level, cell):
    return not any(near in level.secrets for near in level.grid.neighbours(cell))


def items(world, rng):
    level = world.level
    for cell, pile in list(level.items.items()):
        if not level.view.visible_at[cell] and not any(item.light for item in pile):
            del level.items[cell]
    unseen = [cell for cell in free_cells(world, 1) if not level.view.visible_at[cell]]
    for cell in unseen[:40:4]:
        kind = world.content.items[rng.choice(["sword", "dart", "hardtack"])]
        level.items.setdefault(cell, []).append(Item.new(kind))


def identities(world, rng):
    """Each look passes to another kind of its family. A shop's wares are labelled, so stay."""
    levels, becomes = [world.level, *world.left_levels.values()], {}
    for family in world.content.families.values():
        kinds = [kind for kind in world.unknown if kind.family is family]
        rng.shuffle(kinds)
        becomes.update(zip(kinds, kinds[1:] + kinds[:1], strict=True))
    world.unknown = {becomes[kind]: look for kind, look in world.unknown.items()}
    for level in levels:
        remembered = level.remembered_items
        remembered.update({cell: becomes.get(kind, kind) for cell, kind in remembered.items()})
    piles = [pile for level in levels for pile in level.items.values()]
    piles += [actor.pack for actor in (world.hero, *world.level.monsters)]
    for item in (item for pile in piles for item in pile):
        if item.kind in becomes:
            item.kind = becomes[item.kind]
            item.charges = item.kind.charges
        if item.veiled:
            runes = [rune for rune in world.content.runes.values() if rune is not item.rune]
            item.rune = rng.choice([rune for rune in runes if rune.slot == item.rune.slot])


def dice(world, rng):
    world.rng = Stream(rng.randrange(2**32), "play")


CHANGES = (identities, dice, monsters, items, secrets, terrain)
