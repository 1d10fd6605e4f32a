"""Saves outlive changes to the content and to the screens."""

import re

import pytest
from msgspec import Raw, msgpack

from roguelike.content.loading import load_content
from roguelike.loop.new_game import new_world, world_of_map
from roguelike.maps.reading import parse_map
from roguelike.model.item import Item
from roguelike.storage.saves import from_bytes, to_bytes

NEW_POTION = '\n[brine_potion]\nlike = "healing_potion"\nname = "potion of brine"\n'


@pytest.fixture
def upgrade(data_copy, monkeypatch):
    """Edits the data files that match, and makes the result the game's content."""

    def upgrade(files, edit):
        paths = list(data_copy.glob(files))
        before = [path.read_text("utf-8") for path in paths]
        assert list(map(edit, before)) != before
        for path, text in zip(paths, before, strict=True):
            path.write_text(edit(text), "utf-8")
        content = load_content(data_copy)
        monkeypatch.setattr("roguelike.storage.mods.standard_content", lambda: content)
        return content

    return upgrade


def test_reordered_items_change_nothing(content, save_run, continued, upgrade):
    def seen(world):
        piles = [world.hero.pack, *world.level.items.values()]
        return [(item.name, world.apparent(item).name) for pile in piles for item in pile]

    save_run(world := new_world(content, 1, depth=3))
    new = upgrade("items/*.toml", lambda t: "\n".join(re.split(r"(?m)^(?=\[\w+\])", t)[::-1]))
    assert list(new.items) != list(content.items)
    assert seen(continued().world) == seen(world)


def test_fewer_charges_and_less_fuel(content, room, save_run, continued, upgrade, show):
    wand = next(kind for kind in content.items.values() if kind.charges > 1)
    letter = room.hero.receive(Item.new(wand)).letter
    save_run(room)
    upgrade("items/*.toml", lambda t: re.sub(r"(?m)^fuel = \d+", "fuel = 9", t))
    upgrade("items/*.toml", lambda t: re.sub(r"(?m)^charges = \d+", "charges = 1", t))
    app = continued()
    assert (app.world.hero.item(letter).charges, app.world.hero.flame.fuel) == (1, 9)
    assert "burns out" in show(app, ". " * 10)


def test_a_lit_torch_that_no_longer_burns(room, save_run, continued, upgrade, show):
    save_run(room)
    upgrade("items/supplies.toml", lambda t: re.sub(r"(?m)^fuel = \d+", "fuel = 0", t))
    show(app := continued(), ". i")
    assert app.world.hero.flame is None
    assert any(item.kind.id == "torch" for item in app.world.hero.pack)


def test_a_boss_in_a_phase_that_has_gone(content, save_run, continued, upgrade, show):
    boss = next(kind for kind in content.monsters.values() if len(kind.phases) > 1)
    text = f"-- map --\n@B..\n-- legend --\n@ = hero invulnerable\nB = {boss.id} hunting"
    world = world_of_map(parse_map(text, "lair", content), 1)
    world.level.monsters[0].phase = len(boss.phases)
    save_run(world)
    upgrade("monsters/*.toml", lambda t: re.sub(r"(?s)\[\[\w+\.phases\]\].*?(\n\n|\Z)", "", t))
    app = continued()
    assert app.world.level.monsters[0].phase == 0
    show(app, "l . . .")
    assert app.world.hero.actions >= 4


@pytest.mark.parametrize("added", [1, 60])
def test_a_new_potion_is_as_unknown_as_the_rest(content, save_run, continued, upgrade, added):
    def looks(world):
        return {kind.id: look.name for kind, look in (world.unknown | world.discovered).items()}

    world = new_world(content, 1, hero_class=content.classes["warden"])
    known = next(kind for kind in world.unknown if kind.family.id == "potion")
    world.discovered[known] = world.unknown.pop(known)
    save_run(world)
    more = "".join(NEW_POTION.replace("brine", f"brine{n}") for n in range(added))
    new = upgrade("items/potions.toml", lambda text: text + more)
    app = continued()
    now = looks(app.world)
    assert now.items() >= looks(world).items()
    assert len(set(now.values())) == len(now) == len(looks(world)) + added
    assert new.items[known.id] not in app.world.unknown
    assert app.world.unknown[new.items["brine0_potion"]] in new.families["potion"].looks
    app.autosave(closing=True)
    assert looks(continued().world) == now


def test_a_game_with_nothing_unknown_stays_so(room, save_run, continued, upgrade):
    save_run(room)
    upgrade("items/potions.toml", lambda text: text + NEW_POTION)
    assert not continued().world.unknown


@pytest.mark.parametrize(
    ("change", "screens"),
    [
        (lambda screen: screen.pop("cursor"), "title play inventory"),  # It has gained that field.
        (lambda screen: screen.update(gone=1), "title play inventory"),
        (lambda screen: screen.update(cursor="top"), "title play"),
        (lambda screen: screen.update(type="satchel"), "title play"),
    ],
)
def test_a_changed_screen_never_costs_the_run(
    start_app, room, show, continued, home, change, screens
):
    show(app := start_app(room), ". i")
    app.autosave(closing=True)
    path = home.save_of(app.run.name)
    save = from_bytes(path.read_bytes())
    change((snapshot := msgpack.decode(save.game))["screens"]["states"][-1])
    save.game = Raw(msgpack.encode(snapshot))
    path.write_bytes(to_bytes(save))
    again = continued()
    assert [state.name for state in again.stack.states] == screens.split()
    assert again.world.hero.actions == 1
