"""The vaults in the player's own folder."""

import logging

from roguelike.base.errors import InputError
from roguelike.base.files import files_under, read_text
from roguelike.base.text import readable
from roguelike.content.catalogue import Content
from roguelike.maps.check import map_faults
from roguelike.maps.vaults import OwnVaults, parse_vault
from roguelike.storage.home import Home


def own_vaults(home: Home | None, content: Content) -> OwnVaults:
    """The player's vaults. One that could spoil a game is reported, and left out."""
    if not home:
        return ()
    log = logging.getLogger(__name__)
    try:
        paths = list(files_under(home.vaults, ".map"))
    except InputError as error:
        log.warning("%s; your vaults are left out", error)
        return ()
    vaults = []
    for path in paths:
        try:
            text = read_text(path)
            vault = parse_vault(text, str(path), content)
            # The generator checks each level as well, so one seed is enough here.
            for fault in map_faults(vault, seeds=range(1, 2), bypasses=False)[:1]:
                raise vault.row(fault.y).error(f"at {fault.x},{fault.y}: {fault.cause}")
            name = path.relative_to(home.vaults).with_suffix("").as_posix()
            vaults.append((f"your {readable(name)}", text))
        except InputError as error:
            log.warning("%s; this vault is left out", error)
    return tuple(vaults)
