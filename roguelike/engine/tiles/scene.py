"""A scene: pictures at the art's own size, to be shown through a hole in the console.

It is plain data, so that screens draw the same whether there is a window or not.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.engine.tiles.palette import Rgba

WHITE: Colour = (255, 255, 255)
HOLE = 0xA0  # A console cell with this blank character shows the scene, dimmed by its colour.


@dataclass(frozen=True, eq=False)
class Picture:
    """Pixels that never change. Its texture is kept for as long as it is."""

    pixels: Rgba

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return len(self.pixels)


class Stamp(NamedTuple):
    """A picture at a place, multiplied by a colour."""

    picture: Picture
    x: int
    y: int
    colour: Colour = WHITE
    alpha: int = 255
    scale: int = 1


class Fill(NamedTuple):
    """A rectangle of one colour."""

    x: int
    y: int
    width: int
    height: int
    colour: Colour
    alpha: int = 255


@dataclass
class Scene:
    """Drawn in this order: the `ground`, the `light` that multiplies it, and all `above` that."""

    area: tuple[int, int, int, int]  # In console cells. The scene is enlarged to fit.
    size: tuple[int, int]  # In its own pixels.
    ground: Stamp | None = None
    light: Stamp | None = None  # It is stretched smoothly.
    above: list[Stamp | Fill] = field(default_factory=list)


class SceneConsole(Console):
    """A console, with the scenes that show through it and the colour scheme for its pictures."""

    def __init__(self, width: int, height: int, over: Console | None = None) -> None:
        """Make a new one, or one that draws on the cells of another."""
        super().__init__(width, height, buffer=None if over is None else over.rgba)
        self.scenes: list[Scene] = over.scenes if isinstance(over, SceneConsole) else []
        self.scheme = "standard"


def show_scene(console: Console, scene: Scene) -> None:
    """Cut a hole for a scene. Whatever is drawn there later covers it."""
    console.draw_rect(*scene.area, ch=HOLE, fg=WHITE, bg=(0, 0, 0))
    if isinstance(console, SceneConsole):
        console.scenes.append(scene)


def blit_with_scenes(source: SceneConsole, console: Console) -> None:
    """Copy one console onto the top left of another, and its scenes with it."""
    rows, columns = min(source.height, console.height), min(source.width, console.width)
    console.rgba[:rows, :columns] = source.rgba[:rows, :columns]
    if isinstance(console, SceneConsole):
        console.scenes += source.scenes
