"""The manual: its examples run, its commands parse, its links resolve, and its lists are whole."""

import argparse
import json
import re
import runpy
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from roguelike.cli import main
from roguelike.cli.options import new_parser
from roguelike.engine.tiles.sprite_files import read_sprites
from roguelike.maps import document, legend_parser
from roguelike.scenario import check_scenario
from roguelike.storage.mods import players_content
from roguelike.ui.app import App
from roguelike.ui.keys import ACTIONS, STEERING
from roguelike_editor.launch import main as editor

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
RUN_HERE = {"scenario", "map", "toml", "json", "sprite", "python", "sh"}
OUTPUT = {"text", "console", "failure"}  # Tested beside whatever prints them, if at all.
PLACEHOLDERS = {"N": "1", "A..B": "1..2", "C..D": "1..2", "H": "sidestep"}

# The examples in architecture.md are parts of modules. These are the rest, and a use of each.
MODULES = """
from roguelike.base.rng import Dice
from roguelike.content import effects
from roguelike.content.effects import Harmful
from roguelike.engine.state import Pop, Push
from roguelike.rules.actions import Events
from roguelike.rules.effects.dispatch import EffectContext, apply, handler, sweep
from roguelike.rules.effects.footprint import Aim, Area, area, footprint
from roguelike.rules.trajectory import Surroundings
from roguelike.scenario import Playtest
from roguelike.ui.app import App
from roguelike.engine.lists import MenuEntry
from roguelike.ui.lists import ListScreen
"""
USES = """
game = Playtest("@.")
hero, quake = game.world.hero, (Quake(Dice(2, 5)),)
assert hero.cell in footprint(Surroundings(game.world), hero, quake, hero.cell + 1).harmed
list(apply(game.world, quake, hero, hero.cell + 1))
assert hero.hp < hero.max_hp
hero.gold = 25
game.driver.app.stack.apply(Push(Purse()))
game.run("saveload", "expect stack purse", 'choose "25 gold"', "expect stack play")
"""


def blocks(language, page):
    return [text for found, text in FENCE.findall(PAGES[page]) if found == language]


def each_example(language):
    pages = PAGES.keys() - {"docs/adventures.md"}  # Its files are one whole: tests/runs/ builds it.
    cases = [(page, text) for page in sorted(pages) for text in blocks(language, page)]
    assert cases
    return pytest.mark.parametrize(("page", "text"), cases, ids=[page for page, _ in cases])


def prose(page):
    return FENCE.sub("", PAGES[page])


def spans(page):
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(page))]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_every_block_is_opened_and_closed():
    assert not [page for page in PAGES if "```" in prose(page)]


def test_every_block_says_what_it_is():
    found = {language for text in PAGES.values() for language, _ in FENCE.findall(text)}
    assert found <= RUN_HERE | OUTPUT
    unrun = [text for page in PAGES for language in OUTPUT for text in blocks(language, page)]
    assert not [text for text in unrun if "-- map --" in text]


@each_example("scenario")
def test_scenarios_pass_with_their_pages_mod(page, text, home, tmp_path):
    for mod in blocks("toml", page):
        write(home.mods / "monsters.toml", mod)
    check_scenario(write(tmp_path / "example.scenario", text))


@each_example("map")
def test_maps_have_no_faults(page, text, tmp_path):
    assert main(["map", "check", str(write(tmp_path / "example.map", text))]) == 0


def test_the_editors_vault_is_met_on_the_first_depth(home, tmp_path):
    write(home.vaults / "hoard.map", *blocks("map", "docs/editor.md"))
    assert main(["map", "generate", "--seeds=1", "--depths=1", f"--out={tmp_path}"]) == 0
    assert "count=777" in (tmp_path / "seed1-depth01.map").read_text(encoding="utf-8")


@each_example("toml")
def test_toml_adds_to_its_table(page, text, home, content):
    signs = {"members =": "squads", "fear =": "omens", "asks =": "side_levels", "\non =": "feats"}
    table = next((name for sign, name in signs.items() if sign in text), "monsters")
    if table == "side_levels":
        write(home.mods / "example" / "sides" / f"{text[1 : text.index(']')]}.map", "#<.#")
    write(home.mods / "example" / f"{table}.toml", text)
    assert players_content().tables[table].keys() > content.tables[table].keys()


@each_example("json")
def test_settings_are_accepted(page, text, home):
    write(home.settings, text)
    app = App(home)
    assert (app.settings_fault, app.settings.colours) == ("", json.loads(text)["colours"])


@each_example("sprite")
def test_sprites_are_read(page, text):
    group = "terrain" if "[" in text.partition("\n")[0] else "monsters"
    assert read_sprites([(f"{group}/example.txt", text)])


@pytest.mark.parametrize("page", [page for page in PAGES if blocks("python", page)])
def test_python_runs(page, tmp_path):
    """In a process of its own, as defining an effect or a screen adds it to the game."""
    code = "\n".join(blocks("python", page))
    if page == "docs/architecture.md":
        code = MODULES + code.replace("@area", "effects.Quake = Quake\n@area") + USES
    write(tmp_path / "door.scenario", blocks("scenario", "docs/scenarios.md")[0])
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def command_lines():
    for page in PAGES:
        lines = [line for text in blocks("sh", page) for line in text.splitlines()]
        for line in (*lines, *spans(page)):
            if re.match(r"(roguelike|roguelike-editor|python3? tools/\S+)( |$)", line):
                yield line


class ParsedError(Exception):
    """Stops a program once it has accepted its arguments."""


@pytest.mark.parametrize("line", sorted(set(command_lines())))
def test_commands_parse(line, monkeypatch):
    def parse(parser, arguments=None):
        real(parser, arguments)
        raise ParsedError

    real = argparse.ArgumentParser.parse_args
    monkeypatch.setattr(argparse.ArgumentParser, "parse_args", parse)
    monkeypatch.setattr(sys, "path", list(sys.path))
    words = shlex.split(re.sub(r"[][]|\.\.\.", "", line), comments=True)
    program, *arguments = (PLACEHOLDERS.get(word, word) for word in words)
    if program.startswith("python"):
        program = arguments.pop(0)
    if program == "tools/run.py":
        if arguments[:1] == ["test"] or arguments == ["build"]:
            return
        others = {"bench": "tools/bench", "editor": "roguelike-editor"}
        program = others[arguments.pop(0)] if set(arguments[:1]) & set(others) else "roguelike"
    flags = {word for word in arguments if word.startswith("--")}
    name = " ".join(word for word in arguments if word not in flags)
    if program.startswith("tools/") and not arguments:
        assert (ROOT / program).exists()
    elif program == "roguelike" and name in subcommands():  # Named, but given no values.
        assert flags <= subcommands()[name]
    else:
        with pytest.raises(ParsedError):
            start(program, arguments, monkeypatch)


def start(program, arguments, monkeypatch):
    if program.startswith("tools/"):
        monkeypatch.setattr(sys, "argv", [program, *arguments])
        runpy.run_path(str(ROOT / program), run_name="__main__")
    else:
        {"roguelike": main, "roguelike-editor": editor}[program](arguments)


def subcommands(parser=None, name=""):
    """The options of each, by its name."""
    parser = parser or new_parser()
    found = {name: {option for action in parser._actions for option in action.option_strings}}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, subparser in action.choices.items():
                found |= subcommands(subparser, f"{name} {word}".strip())
    return found


def test_every_subcommand_and_option_is_documented():
    manual = "\n".join(PAGES.values())
    for name, options in subcommands().items():
        assert f"`roguelike {name}" in PAGES["docs/commands.md"]
        assert not [option for option in options - {"-h"} if option not in manual]


def test_every_header_and_legend_option_is_documented():
    options = (
        legend_parser.MONSTER_OPTIONS | legend_parser.HERO_OPTIONS | legend_parser.ITEM_OPTIONS
    )
    named = {re.split("[:=]", s)[0] for s in spans("docs/maps.md") + spans("docs/scenarios.md")}
    assert {*document.HEADER_KEYS, *options} <= named


def test_every_action_has_a_key_in_the_table():
    rows = re.findall(r"^\| (.*?) \|", PAGES["docs/playing.md"], re.MULTILINE)
    text = " ".join(rows)
    keys = {*re.findall(r"`([^`]+)`", text), *re.findall(r"\w\w+", text.lower())}
    actions = [action for action in ACTIONS.values() if action.group not in STEERING]
    assert not [a.name for a in actions if a.keys[0].replace("escape", "esc") not in keys]


def test_the_readmes_counts(capsys, content):
    assert main(["content", "--json"]) == 0
    ids = json.loads(capsys.readouterr().out)
    ids["monsters"] = [name for name in ids["monsters"] if not content.monsters[name].peaceful]
    for table in ("classes", "monsters", "items", "runes", "vaults"):
        assert f" {len(ids[table])} {table}" in PAGES["README.md"]


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"`[^`]+`", "", prose(page))):
        name, _, anchor = target.partition("#")
        yield ((ROOT / page).parent / name if name else ROOT / page).resolve(), anchor


@pytest.mark.parametrize("page", PAGES)
def test_links_resolve(page):
    for path, anchor in links(page):
        assert path.is_file()
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(path.relative_to(ROOT).as_posix()), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_indexes_every_page():
    assert {ROOT / page for page in PAGES} - dict(links("README.md")).keys() == {ROOT / "README.md"}


@pytest.mark.parametrize("page", PAGES)
def test_the_source_files_that_it_names_exist(page):
    for span in spans(page):
        if re.fullmatch(r"(data|tests|tools|roguelike)/[\w/.]*|[\w/]+/\w+\.py", span):
            assert (ROOT / span).exists() or (ROOT / "roguelike" / span).exists()


def test_the_changelog_has_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert f"\n## {version}\n" in PAGES["CHANGELOG.md"]
