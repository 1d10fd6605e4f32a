"""Events and conversations, in each kind of file that may have them, and adventures."""

from collections.abc import Callable
from functools import partial
from random import Random

from fuzz.event_lines import PERSON, ROOM, EventWriter
from fuzz.harness import Case, patience, works_or_names
from fuzz.mods import Modder
from fuzz.mutation import damaged_text
from fuzz.playing import play_on
from fuzz.scratch_content import content_having, scratch_content
from fuzz.worlds import put_beside, small_world
from roguelike.base.errors import Faults
from roguelike.content.adventures import AdventureRules, LevelRules, Source
from roguelike.content.catalogue import Content
from roguelike.content.manifest import About, Manifest
from roguelike.content.packages import open_package
from roguelike.loop.adventures import adventure_world
from roguelike.loop.new_game import new_world, world_of_map
from roguelike.loop.people import place_people
from roguelike.loop.travel import change_level
from roguelike.maps.adventure_check import adventure_faults
from roguelike.maps.adventures import read_mod_maps
from roguelike.maps.check import map_faults
from roguelike.maps.lint import wiring_faults
from roguelike.maps.people import story_maps
from roguelike.maps.reading import parse_map

LEVELS = ("a", "b", "c")
HEADERS = (
    "",
    "",
    "light: dark",
    "gloom: on",
    "items: unknown",
    "challenge: gentle",
    "challenge: 5",
)


def events(case: Case) -> None:
    rng, content = case.rng, scratch_content()
    header = rng.choice((*HEADERS, f"omen: {rng.choice(list(content.omens))}"))
    text = header + ROOM.format(up="<", down=".") + EventWriter(rng, content).section()
    with works_or_names(case, "events.map", with_line=True):
        with patience():
            map_file = parse_map(text, "events.map", content)
            map_faults(map_file, range(1))
            list(wiring_faults([map_file], []))
        hero_class = rng.choice(list(content.classes.values()))
        play_on(case, world_of_map(map_file, 1, hero_class=hero_class))


def _source(rng: Random, header: str, body: str) -> Source:
    if rng.random() < 0.2:
        header = damaged_text(rng, header, ["camp", "home", "region", "weight", "kiln"])
    return Source("story.map", header + body)


def _check_maps(content: Content) -> None:
    with patience():
        read_mod_maps(content, faults := Faults())
        faults.raise_any()
        maps = story_maps(content)
        for map_file in maps:
            map_faults(map_file, range(1))
        list(wiring_faults(maps, maps))


def people(case: Case) -> None:
    rng, writer = case.rng, EventWriter(case.rng, scratch_content(), is_person=True)
    extra = rng.choice(("", "met: down", "by: lever", "by: wall", f"if: {writer.conditions()}"))
    file = _source(rng, f"depths: 0..3\n{extra}\n", PERSON + writer.section())
    files = {"people_files": {"tom": file}, "mod_stories": {file}, "mods": ()}
    with content_having(**files) as content, works_or_names(case, file.path, with_line=True):
        _check_maps(content)
        place_people(world := small_world(rng, content), world.level)
        play_on(case, world)


def quests(case: Case) -> None:
    rng, room = case.rng, ROOM.format(up=".", down=".").replace("@", ".")
    file = _source(rng, "depths: 2\n", room + EventWriter(rng, scratch_content()).section())
    files = {"quest_files": {"errand": file}, "mod_stories": {file}, "mods": ()}
    with content_having(**files) as content, works_or_names(case, file.path, with_line=True):
        _check_maps(content)
        with patience():
            world = new_world(content, rng.randrange(10**6), depth=2)
        for wiring in (each for each in world.level.wirings if each.source == file.path):
            put_beside(rng, world, wiring.frame.cell((2, 2)))
            case.reached["the quest's vault"] += 1
        play_on(case, world)


def sides(case: Case) -> None:
    rng, side = case.rng, case.rng.choice(list(scratch_content().side_levels.values()))
    text = scratch_content().side_files[side.id].text
    if rng.random() < 0.5:
        text = ROOM.format(up="<", down=".") + EventWriter(rng, scratch_content()).section()
    else:
        text = damaged_text(rng, text, [*scratch_content().terrain, *scratch_content().monsters])
    with (
        content_having(side_files={side.id: Source("side.map", text)}) as content,
        works_or_names(case, "side.map", with_line=True),
    ):
        _check_maps(content)
        with patience():
            change_level(world := small_world(rng, content), side.level_at(1))
        play_on(case, world)


def adventures(case: Case) -> None:
    """A `mod.toml` whose values are drawn from its schema, and levels for it to join."""
    rng, folder = case.rng, case.folder / "adventure"
    folder.mkdir()
    (folder / "mod.toml").write_text(_manifest(rng), "utf-8")
    maps = {}
    for name in LEVELS:
        text = ROOM.format(up="<", down=">") + f"> = stairs_down to={rng.choice(LEVELS)}\n"
        text += EventWriter(rng, scratch_content()).section() if rng.random() < 0.25 else ""
        maps[name] = Source(f"{name}.map", text.replace(".t.>", ">t.."))
    with (
        content_having(adventure=None, side_files={}) as content,
        works_or_names(case, "mod.toml", ".map", with_line=True),
    ):
        with patience():
            manifest = Manifest(open_package(folder))
            content.adventure = manifest.adventure(content, maps, manifest.faults)
            read_mod_maps(content, manifest.faults)
            manifest.faults.raise_any()
            if rng.random() < 0.2:
                adventure_faults(content)
            world = adventure_world(content, rng.randrange(10**6), "Wren")
        play_on(case, world, 30)


def _manifest(rng: Random) -> str:
    modder, level = Modder(rng), partial(rng.choice, [repr(name) for name in LEVELS])
    known: dict[str, Callable[[], str]] = {
        "start": level,
        "up": level,
        "down": level,
        "music": lambda: "'town'",
    }
    known["class"] = lambda: repr(rng.choice(["none", *scratch_content().classes]))
    rules = modder.fields(AdventureRules, rng.randint(1, 6), known) | {"start": level()}
    tables = {"": modder.fields(About, 1, {"needs": lambda: "[]"}), "[adventure]": rules}
    for name in rng.sample(LEVELS, rng.randrange(3)):
        tables[f"[adventure.levels.{name}]"] = modder.fields(LevelRules, rng.randint(1, 3), known)
    if rng.random() < 0.1:
        generated = {"region": repr(rng.choice(list(scratch_content().regions)))}
        tables["[adventure.levels.d]"] = modder.fields(LevelRules, 2, known) | generated
        rules["start"] = "'d'"
    text = "".join(
        heading + "\n" + "".join(f"{key} = {value}\n" for key, value in values.items())
        for heading, values in tables.items()
    )
    return damaged_text(rng, text, ["levels", "adventure", *LEVELS]) if rng.random() < 0.2 else text
