"""Draw generated levels side by side, to judge them by eye.

python tools/level_sheet.py sheet.png --seeds 1..3 --depths 5..8
"""

import argparse
import io
from pathlib import Path

from PIL import Image, ImageDraw

from roguelike.cli import guarded
from roguelike.cli.options import add_route_option
from roguelike.cli.output_files import write_output
from roguelike.content.loading import standard_content
from roguelike.mapgen.generate import DUNGEON_GRID, generate, generator_at
from roguelike.maps.document import parse_range
from roguelike.ui.map.picture import draw_level

CELL = 16  # Pixels.
CAPTION = 18


def main() -> int:
    parser = argparse.ArgumentParser(description="Draw generated levels side by side.")
    parser.add_argument("out", type=Path, help="a .png file")
    parser.add_argument("--force", action="store_true", help="replace it if it exists")
    parser.add_argument("--seeds", type=lambda text: parse_range(text, "seeds"), default="1")
    parser.add_argument("--depths", type=lambda text: parse_range(text, "depths"), default="1..20")
    parser.add_argument("--columns", type=int, default=4)
    add_route_option(parser)
    arguments = parser.parse_args()

    content = standard_content()
    cases = [(seed, depth) for seed in arguments.seeds for depth in arguments.depths]
    width, height = DUNGEON_GRID.width * CELL, DUNGEON_GRID.height * CELL + CAPTION
    columns = min(arguments.columns, len(cases))
    sheet = Image.new("RGB", (columns * width, -(-len(cases) // columns) * height))
    for number, (seed, depth) in enumerate(cases):
        place = content.place_at(depth, content.route_of(arguments.route))
        level, plan, _ = generate(content, seed, place)
        x, y = number % columns * width, number // columns * height
        sheet.paste(draw_level(level, longest=CELL * level.grid.width), (x, y + CAPTION))
        caption = f"seed {seed}, depth {depth}, {generator_at(content, seed, place)}: "
        ImageDraw.Draw(sheet).text((x + 4, y + 2), caption + ", ".join(plan.vaults), font_size=14)
    sheet.save(png := io.BytesIO(), "PNG")
    write_output(arguments.out, png.getvalue(), arguments.force)
    return 0


if __name__ == "__main__":
    raise SystemExit(guarded(main))
