"""How each kind is drawn in REXPaint. Its code and colour are what tell it from the others."""

from functools import cache
from typing import NamedTuple

from tcod.tileset import CHARMAP_CP437

from roguelike.base.appearance import Colour
from roguelike.content.catalogue import Content

CP437 = "".join(map(chr, CHARMAP_CP437))
STAND_INS = {"×": "x", "Ψ": "¥", "¤": "*", "†": "┼"}
BLACK = (0, 0, 0)


class Look(NamedTuple):
    code: int
    colour: Colour


def code_of(glyph: str) -> int:
    return CP437.index(glyph if glyph in CP437 else STAND_INS.get(glyph, "?"))


@cache
def looks(content: Content) -> dict[str, Look]:
    """By id. Kinds that look alike in the game differ here by a shade too slight to see."""
    taken = {Look(code_of(" "), BLACK)}  # Anyone's blank cell, which is not to be read as rock.
    found = {}
    for table in (content.terrain, content.monsters, content.items):
        for name, kind in table.items():
            if name != "nothing":
                red, green, blue = kind.colour
                shades = (Look(code_of(kind.glyph), (red, green, blue ^ n)) for n in range(256))
                found[name] = next(look for look in shades if look not in taken)
                taken.add(found[name])
    return found
