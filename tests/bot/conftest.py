import pytest

# Monsters of the tests' own, so that the game's can be redesigned freely.
MONSTERS = """
[dummy]
name = "dummy"
about = "It is for hitting."
glyph = "d"
colour = [200, 200, 200]
hp = 5
damage = [1, 1]

[post]
like = "dummy"
name = "post"
hp = 60
holds = true

[lobber]
like = "post"
name = "lobber"
abilities = ["lob"]
"""
ABILITIES = """
[lob]
name = "lob"
verb = "lob"
warning = "take aim"
windup = 100
range = 6
cooldown = 50
effects = [{ do = "harm", amount = [4, 4] }, { do = "spill", terrain = "brambles" },
    { do = "inflict", status = "poisoned", turns = 3 }]
"""


@pytest.fixture
def sparring(home):
    """Installs the monsters above. Call it with any more TOML for monsters and abilities."""

    def install(monsters="", abilities=""):
        folder = home.mods / "sparring"
        folder.mkdir(parents=True)
        (folder / "monsters.toml").write_text(MONSTERS + monsters, "utf-8")
        (folder / "abilities.toml").write_text(ABILITIES + abilities, "utf-8")

    return install
