"""What is to be played: the dungeon, a map, a scenario or an adventure."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Never, TypedDict

from roguelike.base.errors import InputError, unknown
from roguelike.content.catalogue import Content
from roguelike.content.kinds import HeroClass
from roguelike.content.packages import id_of, is_zip
from roguelike.loop.adventures import check_class_is_open
from roguelike.loop.new_game import new_world, world_of_map
from roguelike.maps.reading import MapFile, read_map
from roguelike.model.world import World
from roguelike.rules.challenges import take_on
from roguelike.storage.home import Home, using_home
from roguelike.storage.mod_folders import with_mod_around
from roguelike.storage.mods import new_run_content, open_mod, tool_content
from roguelike.storage.own_vaults import own_vaults
from roguelike.storage.runs import players_world
from roguelike.storage.scenario_files import opening_world, read_scenario

File = str | os.PathLike[str]


class TaskOptions(TypedDict, total=False):
    """The arguments of `Task`, for those who pass them on."""

    hero_class: str | None
    map: File | None
    scenario: File | None
    adventure: File | None
    level: str | None
    depth: int
    challenge: int | str
    mods: Iterable[File]
    one_level: bool
    retries: bool


class Task:
    """All of a game but its seed. Its files are read once. Raises `InputError`."""

    def __init__(
        self,
        hero_class: str | None = None,
        map: File | None = None,
        scenario: File | None = None,
        adventure: File | None = None,
        level: str | None = None,
        depth: int = 0,
        challenge: int | str = 0,
        mods: Iterable[File] = (),
        one_level: bool = False,
        retries: bool = False,
        **strays: Never,
    ) -> None:
        if strays:
            raise InputError(unknown("option", next(iter(strays)), TaskOptions.__annotations__))
        places = {"map": map, "scenario": scenario, "adventure": adventure, "depth": depth or None}
        if len(given := [name for name, value in places.items() if value is not None]) > 1:
            raise InputError(f"{' and '.join(given)} each say what to play; give only one")
        if level is not None and adventure is None:
            raise InputError("level is a level of an adventure, so it needs adventure")
        self.one_level, self._retries = one_level, retries
        self._level, self._depth = level, depth
        paths = [Path(mods)] if isinstance(mods, str | os.PathLike) else [Path(m) for m in mods]
        self._home = Home.of_user().adding(*paths)
        for path in self._home.added_mods:
            open_mod(path)
        if map is not None and Path(map).suffix.lower() == ".scenario":
            map, scenario = None, map
        self._is_scenario = scenario is not None
        self._file = self._read(Path(file)) if (file := map or scenario) is not None else None
        self.content: Content = self._file.content if self._file else self._content(adventure)
        self._class = self._class_called(hero_class)
        self._rung = self._rung_called(challenge)
        if type(depth) is not int or not 0 <= depth <= self.content.deepest:
            raise InputError(f"depth: {depth!r} is not from 0 to {self.content.deepest}")

    def __deepcopy__(self, memo: object) -> "Task":
        return self

    def world(self, seed: int) -> World:
        """The start of a game. It is the true world, so it is for `Game` and not for players."""
        file, content, home = self._file, self.content, self._home
        if file and self._is_scenario:
            if (world := opening_world(file, seed)) is None:
                raise file.document.header["start"].error("this starts at a screen, not in a game")
        elif file:
            world = world_of_map(file, seed, hero_class=self._class)
        elif self._depth:
            vaults = own_vaults(home, content)
            world = new_world(
                content, seed, hero_class=self._class, depth=self._depth, vaults=vaults,
                challenge=self._rung,
            )  # fmt: skip
        else:
            world = players_world(home, content, seed, "", self._class, self._level, self._rung)
        if file and self._rung:
            take_on(world, self._rung)
        world.one_life = not self._retries
        return world

    def _read(self, path: Path) -> MapFile:
        if self._is_scenario:
            return using_home(self._home)(read_scenario)(path)
        return read_map(path, tool_content(with_mod_around(self._home, path)))

    def _content(self, adventure: File | None) -> Content:
        """As for `--adventure`, a bare word is an id."""
        if adventure is None:
            return new_run_content(self._home)
        path = Path(adventure)
        if path.name != adventure or is_zip(path):
            return new_run_content(self._home.adding(path), id_of(path))
        return new_run_content(self._home, path.name)

    def _class_called(self, name: str | None) -> HeroClass | None:
        if name is None:
            return None
        if self._is_scenario:
            raise InputError("hero_class: a scenario has a hero of its own")
        if str(name).lower() not in self.content.classes:
            raise InputError(f"hero_class: {unknown('class', str(name), self.content.classes)}")
        if not self._file:
            check_class_is_open(self.content, self._level, name)
        return self.content.classes[name.lower()]

    def _rung_called(self, challenge: int | str) -> int:
        if challenge in (0, "0"):
            return 0
        if self.content.adventure:
            raise InputError("challenge: an adventure has none")
        try:
            return self.content.rung_called("gentle" if challenge == -1 else str(challenge))
        except ValueError as error:
            raise InputError(f"challenge: {error}") from None
