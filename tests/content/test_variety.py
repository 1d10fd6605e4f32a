"""There is enough content, none of it is a copy, and none of it goes to waste."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations
from typing import get_args, get_type_hints

import pytest
from msgspec import Struct, structs

from roguelike.base.rng import Dice
from roguelike.content.abilities import Ability
from roguelike.content.checks import REQUIRED_IDS
from roguelike.content.effects import Effect, unfolded
from roguelike.content.kind import Kind
from roguelike.content.kinds import ActorKind
from roguelike.maps.people import story_maps

LOOKS_AND_WORDS = {
    "id", "name", "about", "glyph", "colour", "sprite", "verb", "warning", "says", "sound",
}  # fmt: skip
# Every monster or ability has these, so it is only their size that could differ.
PLAIN_NUMBERS = {
    "hp", "damage", "accuracy", "dodge", "armour", "depths", "weight", "group", "cooldown", "range",
}  # fmt: skip
SAME_COLOUR_WITHIN = 40

keys_of = cache(get_type_hints)


@pytest.fixture(scope="module")
def monsters(content):
    return [kind for kind in content.monsters.values() if kind.id != "hero" and not kind.peaceful]


def parts(thing):
    """The keys and values of a definition, an effect or a phase."""
    if isinstance(thing, Struct):
        return structs.asdict(thing)
    return {key: getattr(thing, key) for key in keys_of(type(thing)) if key != "table"}


def outline(value):
    """What is left of a value without its numbers, looks and words. Abilities are looked into."""
    if isinstance(value, int | Dice):
        return bool(value)
    if isinstance(value, Ability | Struct):
        return type(value), behaviour(value)
    return frozenset(map(outline, value)) if isinstance(value, tuple) else value


def behaviour(thing):
    ignored = LOOKS_AND_WORDS | PLAIN_NUMBERS
    return frozenset((k, outline(v)) for k, v in parts(thing).items() if k not in ignored)


def pace(monster):
    """In a game of timing, being faster or slower than the hero is a difference of kind."""
    return (monster.speed > 120) - (monster.speed < 80), monster.time > 120


def twins(monsters):
    alike = defaultdict(list)
    for monster in monsters:
        alike[behaviour(monster), pace(monster)].append(monster.id)
    return [ids for ids in alike.values() if len(ids) > 1]


def tags(effects):
    return {effect.__struct_config__.tag for effect in unfolded(effects)}


def escape(ability):
    """What it takes to get off an ability's marks, from the worst place that it is begun at."""
    if ability.follows:
        return "no step"
    steps = {"burst": ability.radius + 1, "ring": ability.radius}.get(ability.shape, 1)
    if steps == 1:
        return "one step"
    return "a run" if steps <= ability.windup // 100 else "no step"


def aftermath(ability):
    """What is left to deal with even by one who dodged."""
    done = tags(ability.effects + ability.after)
    if done & {"summon", "transform", "noise"}:
        return "company"
    if done & {"spill", "ignite", "release"}:
        return "ground"
    return "nothing"


def is_a_free_sidestep(ability):
    """Whether one step answers it in full, so that it asks nothing else of the player."""
    harmless = not any(effect.harmful for effect in unfolded(ability.effects))
    return (
        not (harmless and ability.aim == "self")
        and escape(ability) == "one step"
        and aftermath(ability) == "nothing"
    )


def occasion(ability):
    """What it turns on besides the marks, and so what the player can deny it beforehand."""
    if ability.punishes:
        return "your habits"
    if ability.shape == "beam" or (ability.needs and ability.needs.id == "spotlit"):
        return "beams"
    laid = (getattr(each, "terrain", None) for each in unfolded(ability.effects))
    return "the beat" if any(kind and kind.moves_actors for kind in laid) else None


def template(monster):
    """The main thing that it asks of the player. This is far coarser than `behaviour`."""
    for ability in monster.abilities:
        if ability.windup:
            spoiler = "a wound" if ability.fragile else "a shove"
            holds = any(
                getattr(each, "status", None) and each.status.holds
                for each in unfolded(ability.effects)
            )
            moves = holds or tags(ability.effects) & {"pull", "swap"}
            if escape(ability) == "no step":
                result = "places you" if moves else aftermath(ability)
                return escape(ability), spoiler, result, occasion(ability)
            return escape(ability), aftermath(ability), occasion(ability)
    for ability in monster.abilities:
        return ("bolt" if "bolt" in tags(ability.effects) else f"at once, on {ability.aim}",)
    keys = (
        "windward",
        "keeps_time",
        "to_beams",
        "on_death",
        "on_struck",
        "on_turn",
        "on_beat",
        "on_step",
        "styles",
        "on_hit",
        "surrounds",
    )
    key = next((key for key in keys if getattr(monster, key)), "plain")
    if key == "on_hit" and "snuff" in tags(monster.on_hit):
        return key, "your flame"
    return (key,)


def named_by(value, found):
    """Adds each definition and each type of effect that the value leads to."""
    if isinstance(value, tuple):
        for each in value:
            named_by(each, found)
    elif isinstance(value, Struct | Kind) and value not in found:
        found |= {value, type(value)}
        # To resist, cure or ask after a status is not to give it to anyone.
        passive = {"immune", "cancels", "cures", "statuses", "needs"}
        passive |= {"status"} if hasattr(value, "target") else set()
        named_by(tuple(v for key, v in parts(value).items() if key not in passive), found)


def test_there_is_enough_of_everything(content, monsters):
    assert len(monsters) >= 80
    assert len([kind for kind in monsters if kind.boss and kind.phases]) >= 5
    assert len(content.items) >= 120
    assert len(content.runes) >= 24
    assert len(content.statuses) >= 28
    assert len(content.classes) >= 4


def test_no_two_monsters_differ_only_in_numbers(monsters):
    assert twins(monsters) == []


def test_no_few_templates_cover_most_monsters(monsters):
    ordinary = [kind for kind in monsters if not (kind.boss or kind.named)]
    counts = Counter(map(template, ordinary))
    assert len(counts) >= 20
    assert max(counts.values()) <= 9
    assert sum(count for _, count in counts.most_common(9)) <= 0.66 * len(ordinary)


def test_few_monsters_are_answered_by_one_free_step(monsters):
    windups = {
        kind.id: [a for a in kind.abilities if a.windup] for kind in monsters if not kind.boss
    }
    free = [name for name, each in windups.items() if each and all(map(is_a_free_sidestep, each))]
    # The pendulum's rows are marked nearly all the time. The others teach marks.
    assert sorted(free) == ["goblin_cooper", "mouser", "pendulum", "sump_boar"]


def test_the_three_heavy_swingers_ask_different_things(content):
    names = ("barkhide", "pallbearer", "kiln_knight")
    assert len({template(content.monsters[name]) for name in names}) == 3


def test_a_mark_that_no_step_escapes_can_be_spoiled(monsters):
    assert [
        (kind.id, ability.id)
        for kind in monsters
        for ability in kind.abilities
        if ability.windup and escape(ability) == "no step"
        if kind.steadfast and not (ability.fragile or kind.boss)
    ] == []


def test_each_depth_has_squads_whose_members_differ(content):
    for depth in range(1, content.deepest + 1):
        here = [s for s in content.squads.values() if s.depths.low <= depth <= s.depths.high]
        assert len(here) >= 4, depth
    for squad in content.squads.values():
        assert len({template(member) for member in squad.members}) >= 2, squad


def test_a_bigger_monster_in_another_colour_is_a_twin(content):
    slinger, copy = content.monsters["goblin_slinger"], ActorKind()
    vars(copy).update(vars(slinger), id="copy", hp=999, colour=(1, 2, 3), keeps_away=9)
    assert twins([slinger, copy, content.monsters["goblin"]]) == [["goblin_slinger", "copy"]]


@pytest.mark.parametrize(
    "table", ["monsters", "items", "abilities", "runes", "statuses", "talents", "squads"]
)
def test_everything_is_described(content, table):
    kinds = content.tables[table].values()
    assert [kind.id for kind in kinds if not kind.about and kind.id != "hero"] == []


def test_monsters_that_share_a_depth_can_be_told_apart(content, monsters):
    met_at = defaultdict(set)
    for squad in content.squads.values():
        for member in squad.members:
            met_at[member] |= set(range(squad.depths.low, squad.depths.high + 1))
    for _ in range(2):  # The second time, for those that come with a companion.
        for kind in monsters:
            met_at[kind] |= set(range(kind.depths.low, kind.depths.high + 1)) - {0}
            named_by(kind, companions := set())
            for companion in companions.intersection(monsters):
                met_at[companion] |= met_at[kind]
    assert [
        (a.id, b.id)
        for a, b in combinations(monsters, 2)
        if met_at[a] & met_at[b] and a.glyph == b.glyph
        if max(abs(x - y) for x, y in zip(a.colour, b.colour, strict=True)) < SAME_COLOUR_WITHIN
    ] == []


def test_every_ability_status_talent_and_effect_is_used(content):
    used = {content.statuses[name] for name in REQUIRED_IDS["statuses"]}
    for table in ("monsters", "items", "runes", "terrain", "classes"):
        named_by(tuple(content.tables[table].values()), used)
    lines = (line for each in story_maps(content) for line in each.events)
    used |= {clause.status for line in lines for _, clause in line.clauses}
    tables = (content.abilities, content.statuses, content.talents)
    wanted = [*get_args(Effect), *(kind for table in tables for kind in table.values())]
    assert [each for each in wanted if each not in used] == []
