"""The vaults in the player's own folder."""

import logging

from roguelike.base.errors import InputError
from roguelike.base.files import read_text
from roguelike.content.catalogue import Content
from roguelike.maps.check import map_faults
from roguelike.maps.vaults import OwnVaults, parse_vault
from roguelike.storage.home import Home
from roguelike.storage.names import readable


def own_vaults(home: Home | None, content: Content) -> OwnVaults:
    """One that could spoil a game is reported, and left out."""
    vaults = []
    paths = home.vaults.glob("*") if home else ()
    for path in sorted(path for path in paths if path.suffix.lower() == ".map"):
        try:
            text = read_text(path)
            vault = parse_vault(text, str(path), content)
            # The generator checks each level as well, so one seed is enough here.
            for fault in map_faults(vault, seeds=range(1, 2))[:1]:
                raise vault.row(fault.y).error(f"at {fault.x},{fault.y}: {fault.cause}")
            vaults.append((f"your {readable(path.stem)}", text))
        except InputError as error:
            logging.getLogger(__name__).warning("%s; this vault is left out", error)
    return tuple(vaults)
