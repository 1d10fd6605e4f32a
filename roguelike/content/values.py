"""Turning a TOML value into its field's type, or saying how it should have been written."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect as types

from roguelike.base.errors import in_plain_words, unknown
from roguelike.base.rng import Dice
from roguelike.content.effects import BaseEffect
from roguelike.content.kind import Kind

Finder = Callable[[Any, Any], object]  # Gives the definition of a type that has an id.
DICE = re.compile(r"(\d{0,3})\s*d\s*(\d{1,4})\s*([+-]\s*\d{1,4})?", re.IGNORECASE)
SPAN = re.compile(r"(\d{1,7})(?:\s*(?:-|\.\.|to)\s*(\d{1,7}))?")
HEX_COLOUR = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})", re.IGNORECASE)


def convert(key: str, value: object, hint: Any, find: Finder | None = None) -> Any:
    """The value as its type. Raises `ValueError`, with an example of the right form."""
    try:
        return msgspec.convert({"value": value}, _holder(hint), dec_hook=find).value
    except msgspec.ValidationError as error:
        cause = str(error).replace(" - at `$.value`", "").replace("`$.value", "`$")
        advice = _advice(cause, key, value, types.type_info(hint))
        raise ValueError(f"{key}: {in_plain_words(advice)}") from error


@cache
def _holder(hint: Any) -> Any:
    """A Struct of one field. msgspec studies a Struct once, and a bare type at every call."""
    return msgspec.defstruct("Holder", [("value", hint)])


def required(key: str, hint: Any) -> str:
    """What to say of a key that is missing."""
    example = '"x"' if key == "glyph" else _example(types.type_info(hint))
    return f"this key is required; write it like {key} = {example}"


def _advice(cause: str, key: str, value: Any, wanted: types.Type) -> str:
    """Follow msgspec's path, such as `$[0].amount`, to the value at fault and its type."""
    said, _, path = cause.partition(" - at `$")
    place, in_list = f" - at `${path}" if path else "", False
    for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
        outer = _narrowed(wanted, value)
        if name and isinstance(outer, types.StructType) and name == outer.tag_field:
            return unknown("effect", str(value[name]), _tags(wanted)) + place
        if name and isinstance(outer, types.StructType):
            wanted = next(f.type for f in outer.fields if f.encode_name == name)
            key, value, in_list = name, value[name], False
        elif index and isinstance(outer, types.VarTupleType):
            wanted, value, in_list = outer.item_type, value[int(index)], True
        else:
            break
    inner = _narrowed(wanted, value)
    stray = re.search(r"unknown field `(.*)`", said)
    if stray and isinstance(inner, types.StructType):
        return unknown("key", stray[1], [field.encode_name for field in inner.fields]) + place
    if isinstance(inner, types.LiteralType) and isinstance(value, str):
        return unknown("value", value, map(str, inner.values)) + place
    if isinstance(inner, types.CustomType) and isinstance(value, str):
        return cause  # An unknown id, which has its own hint.
    if re.match(r"Expected `(int|str)` (of length )?[<>]", said):
        return cause
    example = _example(inner, value)
    return f"{cause}; write it like {key} = {f'[{example}]' if in_list else example}"


def _narrowed(wanted: types.Type, value: object) -> types.Type:
    """The member of a union that the value was most likely meant to be."""
    if isinstance(wanted, types.UnionType):
        tag = value.get("do") if isinstance(value, dict) else None
        tagged = [t for t in wanted.types if tag and getattr(t, "tag", None) == tag]
        return (tagged or wanted.types)[0]
    return wanted


def _tags(wanted: types.Type) -> list[str]:
    members = wanted.types if isinstance(wanted, types.UnionType) else (wanted,)
    return [str(member.tag) for member in members if isinstance(member, types.StructType)]


def _example(wanted: types.Type, value: object = None) -> str:
    """TOML of that type, as near as may be to what `value` meant."""
    text = str(value).strip() if isinstance(value, str | int) else ""
    match wanted := _narrowed(wanted, value):
        case types.StructType(cls=cls) if cls is Dice:
            return _dice(text)
        case types.StructType(cls=cls) if issubclass(cls, BaseEffect) and not isinstance(
            value, dict
        ):
            return '{ do = "harm", amount = [2, 5] }'
        case types.StructType(fields=fields, array_like=True):
            return f"[{', '.join(_example(field.type) for field in fields)}]"
        case types.StructType(fields=fields, tag=tag):
            keys = [f"{f.encode_name} = {_example(f.type)}" for f in fields if f.required]
            return "{ " + ", ".join([f'do = "{tag}"'] * bool(tag) + keys) + " }"
        case types.TupleType():
            return _colour(text)
        case types.VarTupleType(item_type=item):
            return f"[{_example(item, value)}]"
        case types.IntType(ge=low, le=high):
            number = int(text) if re.fullmatch(r"\d{1,7}", text) else 10
            return str(min(max(number, low or 0), high or number))
        case types.BoolType():
            return "false" if text.lower() in ("false", "no", "0") else "true"
        case types.LiteralType(values=values):
            return msgspec.json.encode(values[0]).decode()
        case types.CustomType(cls=cls) if issubclass(cls, Kind):
            return f'"{text[:40] if isinstance(value, str) else "ID"}"'
    return f'"{str(value)[:40] if isinstance(value, str | int | float) else "text"}"'


def _dice(text: str) -> str:
    if found := DICE.fullmatch(text):
        count, bonus = int(found[1] or 1), int((found[3] or "0").replace(" ", ""))
        return f"[{max(count + bonus, 0)}, {max(count * int(found[2]) + bonus, 0)}]"
    found = SPAN.fullmatch(text)
    return f"[{found[1]}, {found[2] or found[1]}]" if found else "[1, 6]"


def _colour(text: str) -> str:
    if not (found := HEX_COLOUR.fullmatch(text)):
        return "[255, 160, 40]"
    digits = found[1] if len(found[1]) == 6 else "".join(digit * 2 for digit in found[1])
    return str(list(bytes.fromhex(digits)))
