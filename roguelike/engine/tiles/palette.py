"""The one palette that every sprite is drawn from. A pixel is kept as its position in it."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from roguelike.base.appearance import Colour

Inks: TypeAlias = NDArray[np.uint8]  # Positions in INKS.
Rgba: TypeAlias = NDArray[np.uint8]

# Each ramp runs from dark to light, and shifts its hue on the way.
RAMPS = {
    "grey": "k 14101c K 282234 d 3e3a4e g 626074 G 8c8ea0 l bec2ce w ece8e0 W ffffff",
    "stone": "D 332a2c a 4a403e A 6a5c56 h 8a7a70 H ab9a8a",
    "slate": "u 2c3c4c U 465c6c v 688494 V 98b4bc",
    "bone": "i b0a488 I d8ceb0",
    "wood": "n 4c2e24 N 7e5030 t aa7c44 T d6ac68",
    "skin": "X 8c4434 s c48460 S f4be92",
    "red": "x 542428 r 80202c R d03c38",
    "fire": "o b05424 O f08830 y fcc848 Y fff4aa",
    "olive": "j 34402c J 56643c z 7c8448 Z b4b464",
    "green": "e 1e4a34 E 3a803e f 70b048 F b0dc68",
    "water": "c 1c567c C 48a0c4 m 78dce6 M dcfaff",
    "blue": "b 243468 B 3e60a8 L 7c9ce8",
    "purple": "p 582c70 P a058b8 q b84c78 Q f090b0",
}
_WORDS = " ".join(RAMPS.values()).split()
COLOURS = dict(zip(_WORDS[::2], (bytes.fromhex(code) for code in _WORDS[1::2]), strict=True))
TINTS = "1234"  # The colour of the thing itself, from dark to light.
INKS = ".-" + TINTS + "".join(COLOURS)
CLEAR, SHADE, FIRST_TINT, FIRST_COLOUR = 0, 1, 2, 2 + len(TINTS)
OUTLINE = INKS.index("k")
SHADED, COLD = np.uint8(64), np.uint8(128)  # Added to the ground's inks, each picks another shade.

RGBA = np.array(
    [(0, 0, 0, 0), (0, 0, 0, 90), *[(0, 0, 0, 255)] * len(TINTS)]
    + [(*colour, 255) for colour in COLOURS.values()],
    np.uint8,
)


def coloured(inks: Inks, tint: Colour) -> Rgba:
    """Return inks as pixels, with the four tints as shades of one colour."""
    table, own = RGBA.copy(), np.array(tint)
    table[FIRST_TINT:FIRST_COLOUR, :3] = [own * 0.4, own * 0.7, own, own * 0.45 + 140]
    return table[inks]


def nearest_ink(colour: Colour) -> int:
    """Return the ink that is most like a colour."""
    errors = (RGBA[FIRST_COLOUR:, :3].astype(int) - colour) ** 2
    return FIRST_COLOUR + int(errors.sum(axis=1).argmin())
