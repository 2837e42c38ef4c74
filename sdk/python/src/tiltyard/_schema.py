"""Annotations as JSON Schema. Where one is not understood, the schema allows anything."""

from collections.abc import Mapping, Sequence, Set
from enum import Enum, Flag
from typing import Any, Literal, get_args, get_origin

from ._http import Json
from ._values import alternatives, sketch

SCALARS = {str: "string", bool: "boolean", int: "integer", float: "number", type(None): "null"}


def schema_of(hint: Any) -> dict[str, Json]:
    schemas = [_one(alternative) for alternative in alternatives(hint)]
    if len(schemas) == 1:
        return schemas[0]
    return {"anyOf": schemas} if all(schemas) else {}


def _one(hint: Any) -> dict[str, Json]:
    kind, inner = get_origin(hint) or hint, get_args(hint)
    if kind is Literal:
        return {"enum": sketch(inner)}
    if not isinstance(kind, type):
        return {}
    if kind in SCALARS:
        return {"type": SCALARS[kind]}
    # A flag's values can be combined, so they are more than its members.
    if issubclass(kind, Enum) and not issubclass(kind, Flag):
        return {"enum": sketch(list(kind))}
    if kind in (list, set, frozenset, Sequence, Set):
        return {"type": "array", "items": schema_of(inner[0]) if inner else {}}
    return {"type": "object"} if kind in (dict, Mapping) else {}
