"""A screen is saved under its name, so a namesake would be loaded in its place."""

import importlib
import pkgutil
from collections import Counter

import roguelike.ui
import roguelike_editor.screens
from roguelike.engine.state import SavedState


def descendants(base):
    return {each for child in base.__subclasses__() for each in (child, *descendants(child))}


def test_no_two_screens_share_a_name():
    for package in (roguelike.ui, roguelike_editor.screens):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    shipped = [each for each in descendants(SavedState) if each.__module__.startswith("roguelike")]
    names = Counter(each.__struct_config__.tag for each in shipped)
    assert {"death", "shop", "palette", "details", "look", "targeting"} <= set(names)
    assert [name for name, count in names.items() if count > 1] == []
