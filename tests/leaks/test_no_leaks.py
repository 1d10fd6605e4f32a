"""Change what the hero cannot know in real games, and all that the player gets must not change."""

import random
from functools import cache
from itertools import islice

import pytest
from leaks import unknowns
from tcod.console import Console

from roguelike import api
from roguelike.base.geometry import DIRECTIONS
from roguelike.bot import games
from roguelike.bot.player import Bot
from roguelike.content.loading import standard_content
from roguelike.control import (
    exploring,
    forecast,
    knowledge,
    known_world,
    pathfinding,
    walking,
)
from roguelike.control.activities import next_step
from roguelike.control.destinations import destinations
from roguelike.control.fighting import fight_step
from roguelike.control.intents import Explore, Rest, RunAhead, Travel
from roguelike.control.knowledge import Knowledge
from roguelike.control.pickup import pick_up
from roguelike.control.plans import plan_at, usual_plan
from roguelike.control.shots import repeat, shot_of
from roguelike.control.travel import take_stairs
from roguelike.control.warnings import peril_of_step
from roguelike.gym import controls, sensors
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world
from roguelike.model.codec import decode, encode
from roguelike.model.commands import Give, Throw
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules.perception import can_see, visible_foes
from roguelike.rules.sight import survey
from roguelike.storage.settings import Settings
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.states.inventory import Inventory
from roguelike.ui.states.places import Places
from roguelike.ui.states.targeting import LookMode, Targeting

CONTENT = standard_content()
DEPTHS = (1, 3, 6, 9, 11, 14, 17, 19)
COMMANDS, CALM_EVERY, FIGHTS = 160, 70, 2


@cache
def moments(depth):
    """Saved worlds from the bot's play on one depth: some in fights, and some at intervals."""
    classes = list(CONTENT.classes.values())
    hero_class = classes[DEPTHS.index(depth) % len(classes)]
    game = Game(new_world(CONTENT, 40 + depth, hero_class=hero_class, depth=depth))
    world, saved, fights, last = game.world, [], 0, 0
    world.hero.hp = world.hero.max_hp = 400
    for index, command in enumerate(islice(games.commands(game), COMMANDS), 1):
        game.play(command)
        fight = fights < FIGHTS and index > last + 15 and bool(visible_foes(world))
        if not world.ending and (fight or index % CALM_EVERY == 0):
            saved.append(with_mysteries(encode(world), random.Random(index)))
            fights, last = fights + fight, index
    return saved


def with_mysteries(saved, rng):
    """The bot tries what it finds, so its pack holds little that is unknown."""
    game = Game(decode(saved, World, CONTENT))
    for family in CONTENT.families.values():
        if kinds := [kind for kind in game.world.unknown if kind.family is family]:
            game.play(Give(Item.new(rng.choice(kinds))))
    game.play(Give(Item(CONTENT.items["sword"], rune=CONTENT.runes["embers"], veiled=True)))
    game.play(Give(Item.new(CONTENT.items["dart"])))
    return encode(game.world)


def changed(saved, changes):
    world, rng = Game(decode(saved, World, CONTENT)).world, random.Random(len(saved))
    for change in changes:
        change(world, rng)
    return decode(encode(world), World, CONTENT)  # So that nothing cached can hide a change.


def observed(world):
    app = App(settings=Settings(animation="off"))
    launch.start(app, world)
    app.stack.settle()
    level, grid, here = world.level, world.level.grid, world.hero.cell
    cells = random.Random(here).sample(grid.cells_where(level.known), 3)
    cells += [list(islice(grid.ray(here, here + step), 7))[-1] for step in (1, -1, grid.width)]
    return {**decisions(world, cells), **screens(app, cells), **from_python(app.control, cells)}


def decisions(world, cells):
    activities = [Explore(), Rest(), *map(RunAhead, DIRECTIONS), *map(Travel, cells)]
    steps = [(next_step(world, activity), activity.route) for activity in activities]
    plans = [usual_plan(world), *(plan_at(world, cell) for cell in cells)]
    plans += [plan_at(world, cell) for cell in world.level.grid.neighbours(world.hero.cell)]
    acts = [foretold(world, plan) for plan in plans]
    shots = [shot_of(world, Throw(item.letter, cells[0])) for item in world.hero.pack]
    return {
        "activities": (steps, fight_step(world), pick_up(world), take_stairs(world, 1)),
        "repeats": [repeat(world, shot) for shot in shots],
        "perils": [peril_of_step(world, way) for way in DIRECTIONS],
        "places": [(goal.name, goal.cell) for goal in destinations(world)],
        "forecast": (plans, acts),
    }


def from_python(control, cells):
    game, world = api.Game.around(control), control.world
    seen, cursor = game.observe(), cells[-1]
    view, terrain = seen.world.level.view, seen.world.level.terrain
    arrays = seen.layers, view.in_line, view.light, view.lamp_light, view.glow, terrain.clear
    flags = terrain.draughty, terrain.warmable, terrain.has_machinery, terrain.has_beams
    sensed = sensors.sense(world, cursor, 20).values()
    unseen = [api.Fight(each.id) for each in world.level.monsters if not can_see(world, each)]
    return {
        "observation": (seen.hero, seen.monsters, seen.pack, seen.items, seen.wares, seen.text),
        "known world": (encode(seen.world), [each.tobytes() for each in arrays], flags),
        "actions": game.actions(),
        "bot": Bot()(game),
        "errors": {error_of(game, each).partition("): ")[2] for each in (api.Fight(0), *unseen)},
        "gym": [each.tobytes() for each in (*sensed, controls.mask_of(world, cursor, False))],
    }


def error_of(game, action):
    with pytest.raises(api.IllegalActionError) as caught:
        game.act(action)
    return str(caught.value)


def foretold(world, plan):
    coming = forecast.forecast(world, plan)
    acts = [(act.actor.id, *act[1:]) for act in coming.acts]
    return acts, coming.loss, coming.fatal, coming.bounded


def screens(app, cells):
    def picture(*above):
        console = Console(*app.size)
        app.stack.states += above
        app.stack.draw(console)
        del app.stack.states[len(app.stack.states) - len(above) :]
        return console.rgb.tobytes()

    world, pack = app.world, app.world.hero.pack
    odd = [item for item in pack if item.kind in world.unknown or item.veiled]
    aims = [("zap" if world.apparent(i).kind.aimed else "throw", i.letter) for i in odd]
    inventory = Inventory("pack")
    pages = [(e.label, e.note, e.glyph, e.description, e.data) for e in inventory.entries(app)]
    return {
        "play": picture(),
        "look": [picture(LookMode(cell)) for cell in cells[2:]],
        "pack": (picture(inventory), pages),
        "aiming": [picture(Targeting(c, *aim)) for c, aim in zip(cells, aims, strict=False)],
        "travel list": picture(Places()),
    }


def leaks(saved, changes):
    before, after = observed(changed(saved, ())), observed(changed(saved, changes))
    return [name for name in before if before[name] != after[name]]


@pytest.mark.parametrize("depth", DEPTHS)
def test_what_the_hero_cannot_know_changes_nothing(depth):
    assert moments(depth)
    for index, saved in enumerate(moments(depth)):
        if leaks(saved, unknowns.CHANGES):
            blame = {change.__name__: leaks(saved, [change]) for change in unknowns.CHANGES}
            pytest.fail(f"moment {index} leaks: {blame}")


def _true_ground(world):
    return pathfinding.safe_ground(world) & world.level.terrain.where("passable")


def mapped(saved):
    """With the ground known, there is a way to what lies on it unseen."""
    world = Game(decode(saved, World, CONTENT)).world
    survey(world.level)
    return encode(world)


def _true_piles(world, gather):
    return list(world.level.items)


@pytest.mark.parametrize(
    ("owner", "name", "leaky", "change", "shows_in"),
    [
        (World, "apparent", lambda world, item: item, unknowns.identities, "pack"),
        (known_world, "can_see", lambda world, actor: True, unknowns.monsters, "forecast"),
        (known_world, "can_see", lambda world, actor: True, unknowns.monsters, "play"),
        (Knowledge, "of", lambda self, world: world, unknowns.monsters, "known world"),
        (knowledge, "can_see", lambda world, actor: True, unknowns.monsters, "known world"),
        (World, "apparent", lambda world, item: item, unknowns.identities, "observation"),
        (walking, "safe_ground", _true_ground, unknowns.secrets, "activities"),
        (walking, "safe_ground", _true_ground, unknowns.terrain, "activities"),
        (exploring, "_piles", _true_piles, unknowns.items, "activities"),
    ],
)
def test_a_deliberate_leak_is_caught(monkeypatch, owner, name, leaky, change, shows_in):
    saves = [saved for depth in DEPTHS for saved in moments(depth)]
    saves += [mapped(saved) for saved in saves[::3]]
    monkeypatch.setattr(owner, name, leaky)
    assert any(shows_in in leaks(saved, [change]) for saved in saves)
