"""Keys as the screen writes them, and back again."""

from roguelike.engine.input import KEY_NAMES, is_key

SHORT_NAMES = {
    "escape": "Esc", "backspace": "Bksp", "delete": "Del", "pageup": "PgUp", "pagedown": "PgDn",
    "up": "↑", "down": "↓", "left": "←", "right": "→", " ": "Space",
    **{f"kp{n}": f"Num{n}" for n in range(10)},
}  # fmt: skip
HELD = ("ctrl+", "shift+")
PAIRS = {"↑↓": ("up", "down"), "←→": ("left", "right"), "PgUp/Dn": ("pageup", "pagedown")}


def key_label(key: str) -> str:
    for held in HELD:
        if key.startswith(held):
            return held.capitalize() + key_label(key.removeprefix(held))
    return SHORT_NAMES.get(key) or (key if len(key) == 1 else key.capitalize())


_LABELLED = {key_label(key): key for key in (*KEY_NAMES, " ")}


def keys_labelled(label: str) -> tuple[str, ...]:
    """One key, a pair of them, or none for a label such as "Type"."""
    held = next((held for held in HELD if label.lower().startswith(held)), "")
    plain = label[len(held) :]
    key = held + _LABELLED.get(plain, plain.lower() if held else plain)
    return PAIRS.get(label) or ((key,) if is_key(key) else ())
