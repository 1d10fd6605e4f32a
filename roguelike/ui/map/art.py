"""Which picture stands for each thing: its own sprite, one that it borrows, or else its glyph."""

import logging
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from roguelike.base.appearance import Colour
from roguelike.base.errors import Faults, InputError
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind, Drawn, HeroClass, ItemKind
from roguelike.content.mutations import mutation_of
from roguelike.content.terrain import TerrainKind
from roguelike.content.visuals import Visual
from roguelike.engine.font import load_font
from roguelike.engine.tiles import figures
from roguelike.engine.tiles.ground import Ground
from roguelike.engine.tiles.palette import INKS, Inks, coloured, nearest_ink
from roguelike.engine.tiles.scene import WHITE, Picture
from roguelike.engine.tiles.sprite_files import CELL, Sprite, Sprites, load_sprites, sound_sprites
from roguelike.model.actor import Actor
from roguelike.model.level import Level

OWN_COLOUR = INKS.index("3")
LETTERS = {"+": "digit_plus"} | {str(digit): f"digit_{digit}" for digit in range(10)}


class Pictures(NamedTuple):
    """A figure's frames, each as it was drawn and then mirrored."""

    frames: list[tuple[Picture, Picture]]
    silhouettes: tuple[Picture, Picture]  # In white, to flash.
    shadow: Picture
    icon: Picture  # With no margin.

    def frame(self, number: int, mirrored: bool = False) -> Picture:
        """Return a frame. They repeat."""
        return self.frames[number % len(self.frames)][mirrored]


class Art:
    """Makes each picture when it is first asked for, and keeps it."""

    def __init__(self, content: Content) -> None:
        self.content, self.sprites = content, _sprites_of(content)
        self._made: dict[object, Pictures] = {}
        self._texts: dict[tuple[str, Colour], Picture] = {}
        self._grounds: dict[object, Ground] = {}

    def monster(self, kind: ActorKind) -> Pictures:
        """Return a monster's pictures. A mutant has a halo of its mutation's colour."""
        if kind not in self._made:
            mutation = mutation_of(kind)
            halo = nearest_ink(mutation.colour) if mutation else 0
            self._make(kind, [self._of("monsters", kind)], kind.colour, halo)
        return self._made[kind]

    def hero(self, hero_class: HeroClass | None, hero: Actor | None = None) -> Pictures:
        """Return the pictures of a class's hero, holding the weapon and the flame of any `hero`."""
        held = [hero.wearing("weapon") or hero.wearing("bow"), hero.flame] if hero else []
        key = hero_class, *(item.kind for item in held if item)
        if key not in self._made:
            own = self._find("heroes", hero_class) if hero_class else None
            in_hand = [self._find("held", item.kind) for item in held if item]
            self._make(key, [own or self.sprites["heroes", "hero"], *filter(None, in_hand)], WHITE)
        return self._made[key]

    def item(self, seems: ItemKind) -> Pictures:
        """Return an item's pictures. The stand-in for an unidentified one has its family's id."""
        key = seems.id, seems.colour
        if key not in self._made:
            family = self._find("items", seems.family) if seems.family else None
            sprite = self._find("items", seems) or family or _lettered(seems.glyph)
            self._make(key, [sprite], seems.colour)
        return self._made[key]

    def prop(self, kind: TerrainKind) -> Pictures:
        """Return the pictures of terrain by itself, as when it rolls or is listed."""
        return self._made.get(kind) or self._make(kind, [self._of("terrain", kind)], kind.colour)

    def mark(self, name: str, colour: Colour = WHITE, otherwise: str = "status") -> Pictures:
        """Return a badge's or a mark's pictures."""
        key = "marks", name, colour
        if key not in self._made:
            sprite = self.sprites.get(("marks", name)) or self.sprites["marks", otherwise]
            self._make(key, [sprite], colour)
        return self._made[key]

    def effect(self, look: Visual | None, colour: Colour, flying: bool = False) -> Pictures:
        """Return an effect's pictures. One with no sprite gets the plain burst, in its colour."""
        suffix = "_flying" * flying
        names = [f"{name}{suffix}" for name in ((look.id, look.sprite) if look else ())]
        own = next((name for name in names if ("marks", name) in self.sprites), "")
        return self.mark(own, colour, f"burst{suffix}")

    def text(self, text: str, colour: Colour) -> Picture:
        """Return the picture of a number, or of one word that has a sprite, or of a glyph."""
        if ("marks", text) in self.sprites:
            return self.mark(text, colour).icon
        if (text, colour) not in self._texts:
            if all(letter in LETTERS for letter in text):
                digits = [self.sprites["marks", LETTERS[letter]].frames[0] for letter in text]
                inks = figures.in_a_row(digits)
            else:
                inks = _lettered(text[0]).frames[0]
            inks = figures.trimmed(figures.outlined(inks))
            self._texts[text, colour] = Picture(coloured(inks, colour))
        return self._texts[text, colour]

    def ground(self, level: Level) -> Ground:
        """Return what draws a level's terrain, on its own stone."""
        place, terrain = self.content.places.get(level.id), level.terrain
        region = (level.region or place.region).id if place else ""
        key = region, terrain.wall, terrain.floor
        if key not in self._grounds:
            sprites = {kind: self._terrain(kind, region) for kind in self.content.terrain_kinds}
            stone = sprites[terrain.wall], sprites[terrain.floor]
            self._grounds[key] = Ground([*sprites.values()], *stone, self.sprites)
        return self._grounds[key]

    def _terrain(self, kind: TerrainKind, region: str) -> Sprite:
        if sprite := self._find("terrain", kind, f"@{region}"):
            return sprite
        glyph = figures.centred(_lettered(kind.glyph).frames[0], CELL)
        inks = np.where(glyph, nearest_ink(kind.colour), nearest_ink(kind.background))
        style = "floor" if kind.transparent or kind.walkable else "wall"
        return Sprite(kind.id, (kind.id,), style, {}, inks[None].astype(np.uint8))

    def _of(self, group: str, kind: Drawn) -> Sprite:
        return self._find(group, kind) or _lettered(kind.glyph)

    def _find(self, group: str, kind: Drawn | HeroClass, suffix: str = "") -> Sprite | None:
        for name in self.content.sprite_names(kind):
            if sprite := self.sprites.get((group, name + suffix), self.sprites.get((group, name))):
                return sprite
        return None

    def _make(self, key: object, layers: list[Sprite], tint: Colour, halo: int = 0) -> Pictures:
        count = max(len(layer.frames) for layer in layers)
        frames = [
            figures.stacked([layer.frames[number % len(layer.frames)] for layer in layers])
            for number in range(count)
        ]
        if layers[0].group == "monsters":  # How high one flies is a rule's to say.
            frames = figures.grounded(frames)
        if len(layers[0].frames) == 1 and layers[0].group in ("monsters", "heroes"):
            frames += [figures.breathing(frame) for frame in frames]
        if "bare" not in layers[0].options and layers[0].style in ("", "prop", "fixture"):
            frames = [figures.outlined(frame) for frame in frames]
        if halo:
            frames = [figures.outlined(frame, halo)[:-1] for frame in frames]
        white = np.where(frames[0][..., None] > 1, np.uint8(255), np.zeros(4, np.uint8))
        width = figures.trimmed(layers[0].frames[0]).shape[1]
        self._made[key] = pictures = Pictures(
            [_both_ways(coloured(frame, tint)) for frame in frames],
            _both_ways(white),
            Picture(coloured(figures.shadow(width + 2), tint)),
            Picture(coloured(figures.trimmed(frames[0]), tint)),
        )
        return pictures


def _sprites_of(content: Content) -> Sprites:
    """A new game refuses a mod's broken sprite. One that is under way does without it."""
    sprites, faults = load_sprites(), Faults()
    with suppress(InputError):  # There were too many faults to go on.
        sprites = sound_sprites(content.sprite_files, sprites, faults)
    for fault in faults.lines:
        logging.getLogger(__name__).warning("%s; it is left out", fault)
    return sprites


def _both_ways(pixels: Inks) -> tuple[Picture, Picture]:
    return Picture(pixels), Picture(pixels[:, ::-1])


def _lettered(glyph: str) -> Sprite:
    """A sprite of a glyph, for what has none."""
    font = load_font(CELL)
    inks = (font.pixels_of(ord(glyph))[..., 3] > 127) * np.uint8(OWN_COLOUR)
    return Sprite(glyph, (), "", {}, figures.trimmed(inks)[None])


@content_cache()
def art_of(content: Content) -> Art:
    """Return the art for some content."""
    return Art(content)
