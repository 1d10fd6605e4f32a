"""Draw sprites on one sheet, to judge them by eye.

python tools/sprite_sheet.py sheet.png monsters/kiln items --scale 3
"""

import argparse
import io
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from roguelike.cli import guarded
from roguelike.cli.output_files import write_output
from roguelike.content.catalogue import Content
from roguelike.content.loading import standard_content
from roguelike.engine.tiles import figures
from roguelike.engine.tiles.ground import Ground, pixels_of
from roguelike.engine.tiles.palette import Inks, coloured
from roguelike.engine.tiles.sprite_files import CELL, Sprite, Sprites, load_sprites

SHEET_WIDTH, CAPTION_HEIGHT = 1500, 14
ROOM = ("########", "#.....*#", "#.**..*#", "#.***..#", "##.*..##", "########")
NOOK = ("#*###", "#.*.*", "#####")
Shown = Iterator[tuple[str, Image.Image]]


def ground_picture(
    sprites: Sprites, sprite: Sprite, plan: tuple[str, ...], stone: list[str], phase: int = 0
) -> Image.Image:
    """Draw a plan, in which `*` is the sprite, and `#` and `.` are the wall and floor `stone`."""
    wall, floor = (sprites["terrain", name] for name in stone)
    if sprite.style == "wall":
        wall = sprite
    kinds = np.array([[" #.*".index(sign) for sign in row] for row in plan], np.uint8)
    ground = Ground([wall, wall, floor, sprite], wall, floor, sprites)
    tiles = ground.compose(np.pad(kinds, 1), 0, 0, phase, kinds > 0)
    return Image.fromarray(pixels_of(tiles))


def figure_picture(
    sprites: Sprites, frames: list[Inks], tint: tuple[int, int, int], stone: list[str]
) -> Image.Image:
    """Draw frames side by side on the floor."""
    height, width = frames[0].shape
    columns, rows = -(-(width + 1) * len(frames) // CELL), -(-(height + 1) // CELL)
    picture = ground_picture(sprites, sprites["terrain", stone[1]], ("." * columns,) * rows, stone)
    picture = picture.crop((0, 0, (width + 1) * len(frames) + 3, max(height, CELL) + 4))
    for number, frame in enumerate(frames):
        at = (2 + number * (width + 1), picture.height - height - 2)
        picture.alpha_composite(Image.fromarray(coloured(frame, tint)), at)
    return picture


def pictures(content: Content, wanted: list[str], stone: list[str], hero: str) -> Shown:
    """A sprite that several ids share is shown once."""
    sprites = load_sprites()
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
    content = standard_content()
    parser = argparse.ArgumentParser(description="Draw sprites on one sheet.")
    parser.add_argument("out", type=Path, help="a .png file")
    parser.add_argument("wanted", nargs="*", default=[""], help="ids, groups, or GROUP/FILE")
    parser.add_argument("--force", action="store_true", help="replace it if it exists")
    parser.add_argument("--scale", type=int, choices=range(1, 9), default=3)
    parser.add_argument("--region", choices=content.regions, default="undercroft")
    parser.add_argument("--hero", choices=content.classes, default="lamplighter")
    parser.add_argument("--blind", action="store_true", help="number them, with the key in a .txt")
    given = parser.parse_args()
    region = content.regions[given.region]
    stone = [region.wall.id, region.floor.id]
    if not all(("terrain", name) in load_sprites() for name in stone):
        stone = ["wall", "floor"]
    shown = pictures(content, given.wanted, stone, given.hero)
    if given.blind:
        shown = numbered(shown, given.out.with_suffix(".txt"), given.force)
    laid_out(shown, given.scale).save(png := io.BytesIO(), "PNG")
    write_output(given.out, png.getvalue(), given.force)
    return 0


if __name__ == "__main__":
    raise SystemExit(guarded(main))
