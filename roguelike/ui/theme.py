"""The interface's colours."""

from roguelike.base.appearance import Colour
from roguelike.engine import widgets
from roguelike.model.world import Tone

VOID: Colour = (7, 7, 11)
SIDEBAR: Colour = (20, 18, 26)
LOG: Colour = (14, 13, 19)
PANEL, BORDER, SELECTED, CARD = widgets.PANEL, widgets.BORDER, widgets.SELECTED, widgets.CARD

TEXT, DIM, GOLD = widgets.TEXT, widgets.DIM, widgets.GOLD
GOOD: Colour = (160, 220, 140)
BAD: Colour = (255, 140, 120)

HEALTH: Colour = (155, 42, 44)
DANGER: Colour = (235, 30, 25)
FUEL: Colour = (152, 100, 26)
EMBER: Colour = (190, 92, 20)
GLOOM: Colour = (78, 60, 132)
GLOOM_SEEN: Colour = (126, 52, 170)
STIRRING: Colour = (70, 36, 120)  # The dark on the map, and what looks out of it.
EYES: Colour = (150, 110, 215)
FOOD: Colour = (52, 104, 62)
FRIEND: Colour = (40, 92, 84)
BEAT: Colour = (40, 112, 120)
MARKED: Colour = (150, 24, 28)
AIMED: Colour = (200, 96, 20)
WOUNDS: Colour = (226, 58, 52)  # A health bar on the map.
HARM_DONE: Colour = (255, 240, 170)
MISS: Colour = (170, 200, 235)
BOSS: Colour = (196, 48, 44)
BOSS_CARD: Colour = (22, 8, 12)
ENEMY: Colour = (72, 56, 92)

TONES: dict[Tone, Colour] = {"plain": TEXT, "good": GOOD, "bad": BAD, "notice": GOLD}
