"""Draw every sprite in its own colours, or real play in tiles, to judge them by eye.

python tools/contact_sheet.py sheet.png terrain monsters --size 20 --magnify 2
python tools/contact_sheet.py levels.png --depths 5..8
"""

import argparse
import io
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw
from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.cli import guarded
from roguelike.cli.output_files import write_output
from roguelike.content.catalogue import Content
from roguelike.content.loading import standard_content
from roguelike.engine.atlas import load_atlas
from roguelike.engine.font import FONT_SIZES, font_for
from roguelike.engine.sprite_files import GROUPS
from roguelike.loop.new_game import new_world
from roguelike.loop.travel import change_level
from roguelike.maps.document import parse_range
from roguelike.rules.perception import visible_monsters
from roguelike.rules.sight import reveal, update_sight
from roguelike.ui import theme
from roguelike.ui.layout import LOG_HEIGHT, SIDEBAR_WIDTH, Camera
from roguelike.ui.map.view import MapView

SHEET_WIDTH = 1560
CAPTION = (78, 14)
SCENE = (32, 17)  # In cells.
Shown = Iterator[tuple[str, Console]]


def sprites(content: Content, groups: list[str]) -> Shown:
    """A sprite that several ids share is shown once, unless it is a monster's."""
    shown = set()
    for (group, name), code in load_atlas().codes.items():
        if group in groups and (code not in shown or group == "monsters"):
            shown.add(code)
            console = Console(2, 1)
            console.rgb[0] = [(code + half, *_colours(content, group, name)) for half in (0, 1)]
            yield name, console


def _colours(content: Content, group: str, name: str) -> tuple[Colour, Colour]:
    kind = content.tables.get(group, {}).get(name)
    return getattr(kind, "colour", theme.TEXT), getattr(kind, "background", theme.PANEL)


def scenes(content: Content, seed: int, depths: range) -> Shown:
    """Each level is known, and the hero stands with a torch where there is most to see."""
    for depth in depths:
        world = new_world(content, seed)
        if depth != world.level.depth:
            change_level(world, str(depth))
        level, interest = world.level, {}
        reveal(level)
        for cell in level.grid.cells_where(level.terrain.where("bare"))[::7]:
            if cell not in level.occupants:
                level.move(world.hero, cell)
                update_sight(world)
                interest[cell] = level.view.visible.sum() + 30 * len(visible_monsters(world))
        level.move(world.hero, max(interest, key=interest.__getitem__))
        update_sight(world)
        console = Console(2 * SCENE[0] + SIDEBAR_WIDTH, SCENE[1] + LOG_HEIGHT)
        x, y = level.grid.xy(world.hero.cell)
        MapView(console, world, Camera(x - SCENE[0] // 2, y - SCENE[1] // 2), tiles=True).draw(None)
        cells = console.rgba[: SCENE[1], : 2 * SCENE[0]].copy()
        yield f"depth {depth}", Console(2 * SCENE[0], SCENE[1], buffer=cells)


def laid_out(shown: Shown, size: int, magnify: int) -> Image.Image:
    pictures = [
        (name, font_for(console, size).render(console).repeat(magnify, 0).repeat(magnify, 1))
        for name, console in shown
    ]
    height, width, _ = pictures[0][1].shape
    width, height = max(width + 4, CAPTION[0]), height + CAPTION[1]
    columns = max(SHEET_WIDTH // width, 1)
    sheet = Image.new("RGB", (columns * width, -(-len(pictures) // columns) * height))
    for number, (name, pixels) in enumerate(pictures):
        x, y = number % columns * width, number // columns * height
        sheet.paste(Image.fromarray(pixels), (x, y))
        ImageDraw.Draw(sheet).text((x, y + len(pixels)), name)
    return sheet


def main() -> int:
    parser = argparse.ArgumentParser(description="Draw sprites, or levels in tiles, on one sheet.")
    parser.add_argument("out", type=Path, help="a .png file")
    parser.add_argument("--force", action="store_true", help="replace it if it exists")
    parser.add_argument("groups", nargs="*", default=list(GROUPS), help=", ".join(GROUPS))
    parser.add_argument("--size", type=int, choices=FONT_SIZES, default=24, help="of a cell")
    parser.add_argument("--magnify", type=int, choices=range(1, 5), default=1)
    parser.add_argument("--depths", type=lambda text: parse_range(text, "depths"))
    parser.add_argument("--seed", type=int, default=1)
    given, content = parser.parse_args(), standard_content()
    if not set(given.groups) <= set(GROUPS):
        parser.error(f"the groups are {', '.join(GROUPS)}")
    if given.depths and given.depths[-1] > content.deepest:
        parser.error(f"the deepest level is {content.deepest}")
    shown = (
        scenes(content, given.seed, given.depths)
        if given.depths
        else sprites(content, given.groups)
    )
    laid_out(shown, given.size, given.magnify).save(png := io.BytesIO(), "PNG")
    write_output(given.out, png.getvalue(), given.force)
    return 0


if __name__ == "__main__":
    raise SystemExit(guarded(main))
