"""Checking the sprites and the music of mods, which only the window reads."""

import logging
from pathlib import Path

from roguelike.base.errors import Faults, unknown
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.engine.tiles.sprite_files import load_sprites
from roguelike.ui.sound.library import music_folder
from roguelike.ui.sound.scores import EFFECTS, parse_scores

# The tables whose ids each group of sprites may have. Marks have names of their own.
DRAWN = {
    "monsters": ("monsters",), "items": ("items", "families"), "terrain": ("terrain",),
    "heroes": ("classes",),
}  # fmt: skip


def check_media(content: Content, faults: Faults) -> list[str]:
    """Note the faults of the mods' sprites and scores. Returns what is sound, but never used."""
    unused = []
    with faults.noting():
        unused += _unused_sprites(content)
    tunes = _tunes_played(content)
    for name, (path, text) in content.music_files.items():
        if Path(path).parent != music_folder():
            with faults.noting():
                parse_scores(text, Path(path))
            if name not in tunes:
                cause = "name it for a region, or give its name as an adventure's `music`"
                unused.append(f"{path}:1: this tune is never played; {cause}")
    return unused


def with_sound_sprites(content: Content) -> Content:
    """Return content for a new game, or raise `InputError` with all its sprites' faults."""
    if content.sprite_files:
        _warn_of_unused(content)
    return content


@content_cache()  # Each is told once.
def _warn_of_unused(content: Content) -> None:
    for line in _unused_sprites(content):
        logging.getLogger(__name__).warning("%s", line)


def _tunes_played(content: Content) -> set[str]:
    moods = ("boss", "climb", "gloom")
    tunes = {EFFECTS, "title", "victory", *moods, *content.regions}
    tunes |= {f"{region}_{mood}" for region in content.regions for mood in moods}
    if adventure := content.adventure:
        tunes |= {adventure.rules.music, *(level.music for level in adventure.levels.values())}
    return tunes


def _unused_sprites(content: Content) -> list[str]:
    """Those of no kind, and the kinds that name a sprite which there is not."""
    sprites, standard, unused = load_sprites(content.sprite_files), load_sprites(), []
    linked = {name for sprite in sprites.values() for name in sprite.options.values()}
    for group, tables in DRAWN.items():
        kinds = [kind for table in tables for kind in content.tables[table].values()]
        wanted = linked | {name for kind in kinds for name in content.sprite_names(kind)}
        drawn = [name for each, name in sprites if each == group]
        for name in drawn:
            if (group, name) not in standard and name.partition("@")[0] not in wanted:
                cause = unknown(f"id in {tables[0]}:", name, wanted)
                unused.append(f"{sprites[group, name].place}: this sprite is never used: {cause}")
        known = {"", *drawn, *(kind.id for kind in kinds)}
        for kind in (kind for kind in kinds if kind.sprite not in known):
            cause = unknown("sprite", kind.sprite, drawn)
            if "." in kind.sprite:
                cause += f"; name no file, but head the sprite '== {kind.id}' and leave this out"
            unused.append(f"{content.where(kind, 'sprite')}: [{kind.id}] sprite: {cause}")
    return unused
