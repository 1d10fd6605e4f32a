"""Draw sprites, or real levels in tiles, on one sheet, to judge them by eye.

python tools/contact_sheet.py sheet.png monsters/kiln items --scale 3
python tools/contact_sheet.py levels.png --depths 5..8 --scale 2
"""

import argparse
import io
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from roguelike.cli import guarded
from roguelike.cli.options import add_route_option
from roguelike.cli.output_files import write_output
from roguelike.content.catalogue import Content
from roguelike.content.loading import standard_content
from roguelike.content.packages import id_of
from roguelike.content.regions import Route
from roguelike.engine.screenshots import frame_pixels
from roguelike.engine.tiles import figures
from roguelike.engine.tiles.ground import Ground, pixels_of
from roguelike.engine.tiles.palette import Inks, coloured
from roguelike.engine.tiles.scene import SceneConsole
from roguelike.engine.tiles.sprite_files import CELL, Sprite, Sprites, load_sprites
from roguelike.engine.widgets import Rect
from roguelike.loop.new_game import new_world
from roguelike.loop.travel import change_level
from roguelike.maps.document import parse_range
from roguelike.rules.perception import visible_monsters
from roguelike.rules.sight import reveal, update_sight
from roguelike.storage.home import Home
from roguelike.storage.mods import content_with
from roguelike.ui.layout import Projection
from roguelike.ui.map.tile_view import TileView

SHEET_WIDTH, CAPTION_HEIGHT = 1500, 14
ROOM = ("########", "#.....*#", "#.**..*#", "#.***..#", "##.*..##", "########")
NOOK = ("#*###", "#.*.*", "#####")
SCENE = (23, 15)  # In cells.
Shown = Iterator[tuple[str, Image.Image]]


def ground_picture(
    sprites: Sprites, sprite: Sprite, plan: tuple[str, ...], stone: list[str]
) -> Image.Image:
    """Draw a plan, in which `*` is the sprite, and `#` and `.` are the wall and floor `stone`."""
    wall, floor = (sprites["terrain", name] for name in stone)
    if sprite.style == "wall":
        wall = sprite
    kinds = np.array([[" #.*".index(sign) for sign in row] for row in plan], np.uint8)
    ground = Ground([wall, wall, floor, sprite], wall, floor, sprites)
    tiles = ground.compose(np.pad(kinds, 1), 0, 0, 0, kinds > 0)
    return Image.fromarray(pixels_of(tiles))


def figure_picture(
    sprites: Sprites, frames: list[Inks], tint: tuple[int, int, int], stone: list[str]
) -> Image.Image:
    """Draw frames side by side on the floor."""
    height, width = frames[0].shape
    columns, rows = ((width + 1) * len(frames) + 3) // CELL + 1, height // CELL + 2
    picture = ground_picture(sprites, sprites["terrain", stone[1]], ("." * columns,) * rows, stone)
    picture = picture.crop((0, 0, (width + 1) * len(frames) + 3, max(height, CELL) + 4))
    for number, frame in enumerate(frames):
        at = (2 + number * (width + 1), picture.height - height - 2)
        picture.alpha_composite(Image.fromarray(coloured(frame, tint)), at)
    return picture


def pictures(content: Content, wanted: list[str], stone: list[str], hero: str) -> Shown:
    """A sprite that several ids share is shown once."""
    sprites = load_sprites(content.sprite_files)
    for (group, name), sprite in sprites.items():
        place = Path(sprite.place).as_posix()
        if name != sprite.ids[0] or not any(w == name or f"/{w}" in place for w in wanted):
            continue
        if group == "terrain":
            plan = ROOM if sprite.style in ("floor", "wall", "patch", "decal") else NOOK
            yield name, ground_picture(sprites, sprite, plan, stone)
            if "moves" not in sprite.options:
                continue
        frames = list(sprite.frames)
        if group == "held":
            frames = [figures.stacked([sprites["heroes", hero].frames[0], f]) for f in frames]
        if "bare" not in sprite.options and group != "terrain":
            frames = [figures.outlined(frame) for frame in frames]
        kinds = content.tables.get(group, {}) | content.families
        tint = getattr(kinds.get(name), "colour", (200, 90, 200))
        yield name, figure_picture(sprites, frames, tint, stone)


def scenes(content: Content, seed: int, depths: range, route: Route = ()) -> Shown:
    """Each level is known, and the hero stands with a torch where there is most to see."""
    for depth in depths:
        world = new_world(content, seed)
        world.route = list(route)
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
        x, y = level.grid.xy(world.hero.cell)
        console = SceneConsole(2 * SCENE[0], SCENE[1])
        area = Rect(0, 0, console.width, console.height)
        TileView(console, world, Projection(area, x - SCENE[0] // 2, y - SCENE[1] // 2)).draw()
        yield f"depth {depth}", Image.fromarray(frame_pixels(console, CELL))


def laid_out(shown: Shown, scale: int) -> Image.Image:
    """Set pictures in rows, each over its caption."""
    placed, x, y, tallest = [], 0, 0, 0
    for caption, picture in shown:
        large = picture.resize((picture.width * scale, picture.height * scale), 0)
        width = max(large.width, 6 * len(caption)) + 6
        if x and x + width > SHEET_WIDTH:
            x, y, tallest = 0, y + tallest, 0
        placed.append((caption, large, x, y))
        x, tallest = x + width, max(tallest, large.height + CAPTION_HEIGHT)
    sheet = Image.new("RGB", (SHEET_WIDTH, max(y + tallest, 1)))
    for caption, large, x, y in placed:
        sheet.paste(large, (x, y))
        ImageDraw.Draw(sheet).text((x, y + large.height), caption)
    return sheet


def numbered(shown: Shown, key: Path, force: bool) -> Shown:
    """Shuffle pictures, and caption them with numbers, whose meanings go to a file."""
    shuffled = list(shown)
    random.Random(0).shuffle(shuffled)
    answers = "".join(f"{number} {name}\n" for number, (name, _) in enumerate(shuffled, 1))
    write_output(key, answers.encode(), force)
    return ((str(number), picture) for number, (_, picture) in enumerate(shuffled, 1))


def main() -> int:
    mods = argparse.ArgumentParser(add_help=False)  # Read first, as the other options name content.
    mods.add_argument("--mod", type=Path, help="a mod's folder or zip, whose sprites to add")
    mod = mods.parse_known_args()[0].mod
    content = content_with(Home.of_user().adding(mod), [id_of(mod)]) if mod else standard_content()
    about = "Draw sprites, or levels in tiles, on one sheet."
    parser = argparse.ArgumentParser(description=about, parents=[mods])
    parser.add_argument("out", type=Path, help="a .png file")
    parser.add_argument("wanted", nargs="*", default=[""], help="ids, groups, or GROUP/FILE")
    parser.add_argument("--force", action="store_true", help="replace it if it exists")
    parser.add_argument("--scale", type=int, choices=range(1, 9), default=3)
    parser.add_argument("--region", choices=content.regions, default="undercroft")
    parser.add_argument("--hero", choices=content.classes, default="lamplighter")
    parser.add_argument("--blind", action="store_true", help="number them, with the key in a .txt")
    add_route_option(parser)
    parser.add_argument("--depths", type=lambda text: parse_range(text, "depths"))
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if given.depths and given.depths[-1] > content.deepest:
        parser.error(f"the deepest level is {content.deepest}")
    region = content.regions[given.region]
    stone = [region.wall.id, region.floor.id]
    shown = pictures(content, given.wanted, stone, given.hero)
    if given.depths:
        shown = scenes(content, given.seed, given.depths, content.route_of(given.route))
    if given.blind:
        shown = numbered(shown, given.out.with_suffix(".txt"), given.force)
    laid_out(shown, given.scale).save(png := io.BytesIO(), "PNG")
    write_output(given.out, png.getvalue(), given.force)
    return 0


if __name__ == "__main__":
    raise SystemExit(guarded(main))
