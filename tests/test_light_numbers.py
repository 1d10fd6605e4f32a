"""The table in docs/light.md agrees with the code. Run this file to rewrite it."""

from pathlib import Path

from roguelike.content.loading import standard_content
from roguelike.control import flames
from roguelike.rules import ember, gloom, recharging, recovery
from roguelike.storage.migration import LAMPS_GRANTED

PAGE = Path(__file__).parents[1] / "docs" / "light.md"
HEAD = "| Rule | Number |\n|---|---|\n"


def table(content):
    items, point = content.items, gloom.POINT
    prowler = next(gift for gift in content.classes["prowler"].gifts if gift.gloom_rate)
    lamps = [region.lamps for region in content.regions.values() if region.depths.low]
    fewest, most = min(each.low for each in lamps), max(each.high for each in lamps)
    lights = ("torch", "candle", "lantern", "porters_lamp")
    jar, per_turn = items["glowworm_jar"], recharging.CELLS_PER_TURN
    rows = {
        "Gloom gained in a turn of darkness": (
            f"{gloom.RISE / point:g}, and {gloom.RISE_PER_DEPTH / point:g} for each depth"
        ),
        "Gloom gained in any turn of the climb": f"{gloom.RISE_ON_CLIMB / point:g}",
        "The dark is heard, and seen, at": f"{gloom.HEARD} and {gloom.SEEN}",
        "Chores treat the Gloom as nearly full at": flames.WARY,
        "A new level lowers the Gloom by": gloom.NEW_DEPTH_EASES,
        "Turns between the Gloom's creatures": (
            f"{gloom.COMES_EVERY_IN_DARK} in the dark, {gloom.COMES_EVERY_IN_LIGHT} in light"
        ),
        "The most of them at once": (
            f"{gloom.FEWEST_AT_ONCE}, and one for every {gloom.DEPTHS_PER_MORE} depths reached"
        ),
        "The Prowler's Gloom": (
            f"{prowler.gloom_rate:+}% rise, and up to {prowler.gloom_might:+}% damage"
        ),
        "Cold lamps on a depth": most if fewest == most else f"{fewest} to {most}",
        "Fuel to light a lamp": content.terrain["cold_lamp"].fuel,
        "Turns of fuel": ", ".join(f"{items[name].name} {items[name].fuel:,}" for name in lights),
        "The jar of glow-worms": (
            f"{jar.effects[0].turns} turns, for {per_turn * jar.recharges:,} cells of new ground"
        ),
        "Food used by healing from nothing to full": f"{recovery.FOOD_FOR_FULL_HEALTH:,} turns",
        "Cells of new ground for a turn of recharging": per_turn,
        "The Ember's life": f"{items['first_ember'].fuel:,} turns, with a warning at {ember.LOW}",
        "Fuel for one turn of its life": ember.FUEL_PER_TURN_FED,
        "A waiting lamp gives": (
            f"{ember.LAMP_FEEDS} turns of life and {ember.LAMP_EASES} off the Gloom,"
            f" from {ember.LAMP_REACH} cells"
        ),
        "Ember's breath costs": f"{content.abilities['ember_breath'].fuel} turns",
        "With no life left, the Ember burns": f"{ember.EATS_PERCENT}% of your full health a turn",
        "Lamps counted as lit on a level saved by 0.1.0": LAMPS_GRANTED,
    }
    return "".join(f"| {rule} | {number} |\n" for rule, number in rows.items())


def test_the_table_agrees_with_the_code(content):
    written = PAGE.read_text("utf-8").partition(HEAD)[2].partition("\n\n")[0]
    assert written.strip() == table(content).strip(), f"run python tests/{Path(__file__).name}"


if __name__ == "__main__":
    before, _, rest = PAGE.read_text("utf-8").partition(HEAD)
    after = rest.partition("\n\n")[2]
    PAGE.write_bytes(
        (before + HEAD + table(standard_content()) + (after and f"\n{after}")).encode()
    )
