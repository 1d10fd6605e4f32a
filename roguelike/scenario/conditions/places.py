"""Conditions on a place on the map, or on the whole of it."""

from roguelike.base.errors import unknown
from roguelike.content.kinds import ItemKind
from roguelike.content.terrain import TerrainKind
from roguelike.maps.document import TEXT_SECTIONS
from roguelike.maps.reading import parse_grid
from roguelike.rules.beat import pressed_cells
from roguelike.scenario import grids
from roguelike.scenario.conditions.parsing import Condition, Verdict, condition
from roguelike.scenario.driver import Driver
from roguelike.scenario.tokens import Tokens


@condition
def _known(tokens: Tokens) -> Condition:
    point = tokens.point()

    def judge(driver: Driver) -> Verdict:
        known = bool(driver.world.level.known.flat[driver.cell(point)])
        return Verdict(known, "it is known" if known else "it is unknown", (point,))

    return judge


@condition
def _marked(tokens: Tokens) -> Condition:
    point = tokens.point()

    def judge(driver: Driver) -> Verdict:
        windups = [monster.windup for monster in driver.world.level.monsters if monster.windup]
        names = [each.ability.id for each in windups if driver.cell(point) in each.cells]
        if driver.cell(point) in pressed_cells(driver.world):
            names.append("the beat")
        return Verdict(bool(names), f"it is marked by {', '.join(names) or 'nothing'}", (point,))

    return judge


@condition
def _terrain(tokens: Tokens) -> Condition:
    point, kind = tokens.point(), tokens.kind(TerrainKind)

    def judge(driver: Driver) -> Verdict:
        terrain, cell = driver.world.level.terrain, driver.cell(point)
        # Ground that is covered doesn't count, or grass would pass for plain floor.
        showing = [
            k for k in terrain.stack_at(cell) if k.layer != "ground" or k is terrain.at(cell)
        ]
        turned = driver.transform.orientation.terrain(kind)
        return Verdict(turned in showing, f"it is {', '.join(k.id for k in showing)}", (point,))

    return judge


@condition
def _item(tokens: Tokens) -> Condition:
    point, kind = tokens.point(), tokens.kind(ItemKind)

    def judge(driver: Driver) -> Verdict:
        pile = [item.kind for item in driver.world.level.items.get(driver.cell(point), [])]
        names = ", ".join(each.id for each in pile) or "nothing"
        return Verdict(kind in pile, f"{names} lies there", (point,))

    return judge


@condition
def _map(tokens: Tokens) -> Condition:
    map_file = tokens.map_file
    sections, name = map_file.document.sections, tokens.word("a grid's name").lower()
    if name not in sections or name in TEXT_SECTIONS:
        raise ValueError(unknown("grid section", name, sorted(sections.keys() - {*TEXT_SECTIONS})))
    kinds = (map_file.content.terrain, map_file.content.monsters, map_file.content.items)
    drawn = {kind.glyph for table in kinds for kind in table.values()}
    expected = parse_grid(sections[name], [*map_file.legend, *sorted(drawn)])

    def judge(driver: Driver) -> Verdict:
        wanted, marks = grids.compare(driver, expected)
        differ = "1 cell differs" if len(marks) == 1 else f"{len(marks)} cells differ"
        return Verdict(not marks, differ, marks, wanted)

    return judge
