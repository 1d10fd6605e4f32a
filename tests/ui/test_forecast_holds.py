"""Against every monster, on varied ground: the first intent shown is what happens, and the hero
never loses more than the most shown. `python tests/ui/test_forecast_holds.py 20` says how tight.
"""

import random
import sys
from typing import NamedTuple
from unittest import mock

import pytest

from roguelike.base.geometry import DIRECTIONS
from roguelike.content.loading import standard_content
from roguelike.content.mutations import mutated, mutation_of
from roguelike.control import forecast, plans
from roguelike.loop import scheduler
from roguelike.model import events
from roguelike.model.actor import HERO_ID
from roguelike.model.codec import encode
from roguelike.model.commands import Invoke, Shove, Step, Unleash
from roguelike.rules.abilities import why_unusable
from roguelike.rules.challenges import take_on
from roguelike.rules.effects.footprint import aim_ability
from roguelike.rules.perception import can_see, visible_foes
from roguelike.rules.trajectory import Surroundings
from roguelike.scenario import Playtest

CONTENT = standard_content()
MONSTERS = [kind for kind in CONTENT.monsters.values() if kind.id != "hero"]
GROUND = (
    "pillar", "shallow_water", "deep_water", "mud", "grass", "brambles", "oil", "fire", "web",
    "lava", "chasm", "ice", "powder_keg", "oil_barrel", "brazier", "bog", "bars", "poison_gas",
    "open_door",
)  # fmt: skip
STATUSES = ("", "", "", "poisoned:5", "burning:3", "bleeding:5", "slowed:4", "hasted:4", "doomed:3")
WEAPONS = ("dagger", "maul", "sword", "halberd", "rapier")
WIDTH, HEIGHT, TURNS = 9, 7, 10


def arena(kind, seed, floor="floor"):
    """A small, lit room with the monster, perhaps others of its depth, and two sorts of ground."""
    rng = random.Random(f"{kind.id} {seed}")
    cells = rng.choices(".12", [8, 1, 1], k=WIDTH * HEIGHT)
    peers = [k for k in MONSTERS if not k.boss and abs(k.depths.low - kind.depths.low) <= 2]
    foes = [kind, *rng.choices(peers, k=rng.choice([0, 1, 2]))]
    for glyph, place in zip(
        "@abc"[: len(foes) + 1], rng.sample(range(len(cells)), 4), strict=False
    ):
        cells[place] = glyph
    rows = ["".join(cells[y * WIDTH : (y + 1) * WIDTH]) for y in range(HEIGHT)]
    status = "far_minded:99" if any(foe.unseen for foe in foes) else rng.choice(STATUSES)
    hero_class = rng.choice(list(CONTENT.classes))
    legend = [f"@ = hero class={hero_class} hp=400 {'status=' + status if status else ''}"]
    legend += [f"{glyph} = {rng.choice(GROUND)}" for glyph in "12" if glyph in cells]
    legend += [f"{glyph} = {foe.id} hunting" for glyph, foe in zip("abc", foes, strict=False)]
    if mutation := mutation_of(kind):
        legend[-len(foes)] += f" mutation={mutation.id}"
    if floor != "floor":
        legend = [
            f". = {floor}",
            *(x if x[0] in "12" else x.replace("= ", f"= {floor}, ") for x in legend),
        ]
    text = "\n".join(["-- map --", *rows, "-- legend --", *legend])
    game = Playtest(text, seed)
    game.run(f"give {rng.choice(WEAPONS)}")
    for monster in game.world.level.monsters:
        if rng.random() < 0.5:
            monster.hp = rng.randint(1, monster.max_hp)
    return game.driver.control.game, rng


def some_plan(world, rng):
    hero, grid, roll = world.hero, world.level.grid, rng.random()
    ready = [each for each in hero.abilities if not why_unusable(world, hero, each)]
    foes = visible_foes(world)
    if roll < 0.3:
        cell = rng.choice(grid.neighbours(hero.cell))
        if not world.level.memory.at(cell).swallows:
            return plans.plan_at(world, cell)
    elif roll < 0.4:
        ways = [w for w in DIRECTIONS if any(f.cell == hero.cell + grid.offsets[w] for f in foes)]
        if ways:
            return plans.plan_to_shove(rng.choice(ways))
    elif roll < 0.5 and ready and foes:
        return plans.plan_to_invoke(rng.choice(ready), foes[0].cell)
    elif roll < 0.55:
        return plans.plan_to_use(world, rng.choice([i for i in hero.pack if i.kind.slot]))
    elif roll < 0.7:
        return plans.plan_at(world, hero.cell)
    return plans.usual_plan(world)


class Turn(NamedTuple):
    coming: forecast.Forecast
    lost: int
    died: bool
    firsts: dict  # What each monster first did.
    about: str


def intents_of(world, monster, command):
    """What a command could fairly be called, worked out apart from the forecast."""
    if isinstance(command, Invoke):
        ability = CONTENT.abilities[command.ability]
        at = monster.cell if command.target is None else command.target
        if not aim_ability(Surroundings(world), monster, ability, at):
            return {("wait", None)}
        return {("wind up" if ability.windup else "use", ability)}
    if isinstance(command, Unleash):
        return {("land", monster.windup.ability), ("hold", None)}
    names = ["shove"] if isinstance(command, Shove) else ["wait"]
    if isinstance(command, Step):
        cell = monster.cell + world.level.grid.offsets[command.direction]
        if other := world.level.occupants.get(cell):
            names = ["strike" if monster.opposes(other) else "wait"]
        elif not world.level.is_open(cell):
            names = ["open", "break", "wait"]
        else:
            names = ["flee" if monster.fleeing else "step"]
            names += ["lunge", "strike"] if monster.traits.styles else []
    return {(name, None) for name in names}


def turns(kind, seed, floor="floor", rung=0):
    """The turns of one fight in which the hero could see everyone and everything."""
    (game, rng), decide, firsts = arena(kind, seed, floor), scheduler.decide, {}
    world = game.world
    level = world.level
    take_on(world, rung)
    if rung < 0:  # Or no reprieve would be needed.
        world.hero.hp = 8

    def spy(world, monster):
        idle, command = monster.traits.helpless, decide(world, monster)
        if not idle:
            firsts.setdefault(monster, intents_of(world, monster, command))
        return command

    for turn in range(TURNS):
        if world.ending or world.level is not level or not level.monsters:
            return
        level.known[:], level.memory.indexes[:] = True, level.terrain.indexes
        busy = level.terrain.where("fades_to")
        for density in level.terrain.gases.values():
            busy |= density > 0
        hidden = (busy & ~level.view.visible).any()
        all_seen = not hidden and all(can_see(world, monster) for monster in level.monsters)
        plan, before = some_plan(world, rng), encode(world) if turn % 3 == 0 else None
        coming, actions = forecast.forecast(world, plan), world.hero.actions
        assert before is None or encode(world) == before
        firsts.clear()
        with mock.patch.object(scheduler, "decide", spy):
            game.play(plan.command)
        wounds = [x for x in game.events if isinstance(x, events.Damaged) and x.actor.id == HERO_ID]
        if all_seen and world.hero.actions > actions:
            about = f"{kind.id}, seed {seed}, turn {turn}: {plan}"
            yield Turn(
                coming, sum(x.amount for x in wounds), bool(world.ending), dict(firsts), about
            )


def faults(turn):
    coming = turn.coming
    if coming.bounded and turn.lost > coming.loss and not coming.fatal:
        yield f"lost {turn.lost}, of at most {coming.loss}"
    if coming.bounded and turn.died and not coming.fatal:
        yield "died unwarned"
    for monster, acts in () if turn.died else coming.intents.items():
        if not acts[0].may and (acts[0].intent, acts[0].ability) not in turn.firsts.get(
            monster, ()
        ):
            yield f"{monster.kind.id} was to {acts[0].intent}, not {turn.firsts.get(monster)}"


@pytest.mark.parametrize("kind", MONSTERS, ids=lambda kind: kind.id)
def test_the_forecast_holds(kind):
    played = [turn for seed in range(8 if kind.boss else 3) for turn in turns(kind, seed)]
    assert not [f"{turn.about}: {fault}" for turn in played for fault in faults(turn)]
    assert any(turn.coming.bounded for turn in played)


@pytest.mark.parametrize("mutation", CONTENT.mutations.values(), ids=lambda each: each.id)
def test_it_holds_for_a_mutant(mutation):
    kind = next(kind for kind in MONSTERS if kind.weight and not mutation.misfit(kind))
    played = [turn for seed in range(2) for turn in turns(mutated(kind, mutation), seed)]
    assert not [f"{turn.about}: {fault}" for turn in played for fault in faults(turn)]
    assert any(turn.coming.bounded for turn in played)


@pytest.mark.parametrize("name", ["taper", "cinder_fly", "comb_worm", "tallow_sow", "wickwife"])
def test_it_holds_on_wax(name, monkeypatch):
    wax = ("wax_floor", "soft_wax", "molten_wax", "banked_wax", "cast_figure", "dipping_vat")
    monkeypatch.setitem(globals(), "GROUND", wax)
    played = [turn for seed in range(3) for turn in turns(CONTENT.monsters[name], seed)]
    assert not [f"{turn.about}: {fault}" for turn in played for fault in faults(turn)]
    assert any(turn.coming.bounded for turn in played)


@pytest.mark.parametrize("name", ["smut", "gas_fitter", "stoker", "smoke_reeve"])
def test_it_holds_in_a_draught(name):
    played = [t for seed in (2, 3) for t in turns(CONTENT.monsters[name], seed, "draught_e")]
    assert not [f"{turn.about}: {fault}" for turn in played for fault in faults(turn)]
    assert any(turn.coming.bounded for turn in played)


@pytest.mark.parametrize("rung", [-1, 10])
def test_it_holds_on_the_ladder(rung):
    played = [turn for kind in MONSTERS[:6] for turn in turns(kind, 1, rung=rung)]
    assert not [f"{turn.about}: {fault}" for turn in played for fault in faults(turn)]
    assert any(turn.coming.bounded for turn in played)


def report(seeds):
    played = [turn for kind in MONSTERS for seed in seeds for turn in turns(kind, seed)]
    for turn in played:
        for fault in faults(turn):
            print(f"{turn.about}: {fault}")
    bounded = [turn for turn in played if turn.coming.bounded]
    risky = [turn for turn in bounded if turn.coming.loss]
    hurt = [turn for turn in risky if turn.lost]
    firsts = [acts[0] for turn in played for acts in turn.coming.intents.values()]
    print(f"{len(played)} turns, {len(bounded) / len(played):.1%} with a bound")
    print(f"{len(risky)} with a risk, of which {len(hurt) / len(risky):.0%} cost something")
    for name, some in (("with a risk", risky), ("that cost something", hurt)):
        share = sum(turn.lost for turn in some) / sum(turn.coming.loss for turn in some)
        print(f"Of turns {name}, the loss was {share:.0%} of the most shown")
    print(f"{sum(not act.may for act in firsts) / len(firsts):.0%} of first intents were certain")


if __name__ == "__main__":
    report(range(int(sys.argv[1])))
