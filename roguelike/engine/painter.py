"""Painting a console and its scenes with an SDL renderer, which may be a window's or not."""

import logging
from collections.abc import Iterator
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np
from tcod.cffi import ffi, lib
from tcod.sdl.render import BlendMode, Renderer, ScaleMode, Texture, TextureAccess

from roguelike.base.geometry import Mask
from roguelike.engine.font import Font
from roguelike.engine.recolouring import recoloured
from roguelike.engine.tiles.scene import HOLE, Fill, Picture, Scene, SceneConsole, Stamp
from roguelike.engine.typesetter import Typesetter

OPAQUE = lib.SDL_PIXELFORMAT_XRGB8888  # As a window is, so that copying to it converts nothing.
TRANSLUCENT = lib.SDL_PIXELFORMAT_ARGB8888
BACKDROP = (0, 0, 0, 255)

logging.getLogger("tcod").addHandler(logging.NullHandler())  # Or SDL chatters on stderr.


class Painter:
    """Composes each scene at the art's size, enlarges it, and lays the console's text over it."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._textures: WeakKeyDictionary[Picture, Texture] = WeakKeyDictionary()
        self._canvases: dict[tuple[int, int], Texture] = {}
        self._text: tuple[Typesetter, Texture] | None = None
        self._text_style: tuple[int, str, tuple[int, int]] | None = None

    def forget(self) -> None:
        """Drop every texture. Call it before the renderer goes, or when it has lost them."""
        self._textures.clear()
        self._canvases.clear()
        self._text = None

    def paint(self, console: SceneConsole, font: Font) -> None:
        """Paint a frame in the middle of the renderer's output, ready to be presented."""
        renderer, (high, wide) = self._renderer, font.tile_shape
        text = self._set_text(console, font)
        canvases = [self._compose(scene, console.scheme) for scene in console.scenes]
        self._canvases = {(canvas.width, canvas.height): canvas for canvas in canvases}
        width, height = renderer.output_size
        left, top = (width - text.width) // 2, (height - text.height) // 2
        renderer.draw_color = BACKDROP
        renderer.clear()
        holes = console.ch == HOLE
        for scene, canvas in zip(console.scenes, canvases, strict=True):
            x, y, columns, rows = scene.area
            area = np.s_[y : y + rows, x : x + columns]
            if (first := holes[area].argmax()) or holes[y, x]:
                canvas.color_mod = console.fg[area][divmod(first, columns)].tolist()
                scale = max(rows * high // canvas.height, 1)
                size = canvas.width * scale, canvas.height * scale
                renderer.copy(canvas, dest=(left + x * wide, top + y * high, *size))
        for x, y, columns, rows in _rectangles(~holes):
            size = columns * wide, rows * high
            renderer.copy(
                text, (x * wide, y * high, *size), (left + x * wide, top + y * high, *size)
            )

    def _set_text(self, console: SceneConsole, font: Font) -> Texture:
        size = console.width * font.tile_width, console.height * font.tile_height
        if self._text is None or self._text_style != (font.tile_height, console.scheme, size):
            texture = self._renderer.new_texture(*size, format=OPAQUE, access=TextureAccess.STATIC)
            texture.blend_mode, texture.scale_mode = BlendMode.NONE, ScaleMode.NEAREST
            self._text = Typesetter(font, console.scheme), texture
            self._text_style = font.tile_height, console.scheme, size
        typesetter, texture = self._text
        for x, y, pixels in typesetter.changes(console):
            # tcod's `Texture.update` refuses a part of a texture.
            rect = ffi.new("SDL_Rect*", (x, y, pixels.shape[1], len(pixels)))
            lib.SDL_UpdateTexture(texture.p, rect, ffi.from_buffer(pixels), 4 * rect.w)
        return texture

    def _compose(self, scene: Scene, scheme: str) -> Texture:
        renderer = self._renderer
        if (canvas := self._canvases.pop(scene.size, None)) is None:
            canvas = renderer.new_texture(*scene.size, format=OPAQUE, access=TextureAccess.TARGET)
            canvas.scale_mode = ScaleMode.NEAREST
        with renderer.set_render_target(canvas):
            renderer.draw_color, renderer.draw_blend_mode = BACKDROP, BlendMode.BLEND
            renderer.clear()
            if scene.ground:
                self._stamp(scene.ground, BlendMode.NONE)
            if scene.light:
                self._stamp(scene.light, BlendMode.MOD, ScaleMode.LINEAR)
            for each in scene.above:
                if isinstance(each, Fill):
                    renderer.draw_color = (*each.colour, each.alpha)
                    renderer.fill_rect(each[:4])
                else:
                    self._stamp(each, BlendMode.BLEND)
            seen = None if scheme == "standard" else recoloured(renderer.read_pixels(), scheme)
        if seen is not None:
            canvas.update(_as_sdl_has_it(seen))
        return canvas

    def _stamp(
        self, stamp: Stamp, blend: BlendMode, scaling: ScaleMode = ScaleMode.NEAREST
    ) -> None:
        picture, x, y, colour, alpha, scale = stamp
        if (texture := self._textures.get(picture)) is None:
            pixels = _as_sdl_has_it(picture.pixels)
            format_ = TRANSLUCENT if blend is BlendMode.BLEND else OPAQUE
            texture = self._textures[picture] = self._renderer.upload_texture(
                pixels, format=format_
            )
            texture.blend_mode, texture.scale_mode = blend, scaling
        texture.color_mod, texture.alpha_mod = colour, alpha
        self._renderer.copy(texture, dest=(x, y, texture.width * scale, texture.height * scale))


def _as_sdl_has_it(rgba: np.ndarray) -> np.ndarray:
    """Swap red and blue."""
    swapped = rgba.copy()
    swapped[..., 0], swapped[..., 2] = rgba[..., 2], rgba[..., 0]
    return swapped


def _rectangles(mask: Mask) -> Iterator[tuple[int, int, int, int]]:
    """Cover a mask with rectangles: bands of rows that are alike, cut into runs."""
    changes = np.flatnonzero((mask[1:] != mask[:-1]).any(axis=1)) + 1
    for top, bottom in pairwise([0, *changes.tolist(), len(mask)]):
        ends = np.flatnonzero(np.diff(mask[top], prepend=False, append=False)).tolist()
        for left, right in zip(ends[::2], ends[1::2], strict=True):
            yield left, top, right - left, bottom - top
